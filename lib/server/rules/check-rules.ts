import { type ReadRules, readRules } from "../../analysis/rules/custom/read-rules";
import { forLogSearch } from "../../analysis/rules/custom/schema";
import { QueryError } from "../../model/errors";
import type { RuleFile } from "../../model/manifest";
import { Database } from "../../store/database";
import { checkPatterns } from "../../store/logs/text-match";

const MOST_REMEMBERED = 10_000;
/** A server reads its folder every few seconds. */
const accepted = new Set<string>();

/** Logs are searched by DuckDB's build of RE2, which refuses a few patterns that ours takes. It would fail a whole analysis. */
export async function checkRules(files: readonly RuleFile[]): Promise<ReadRules> {
  const { rules, problems } = readRules(files);
  const good: ReadRules["rules"] = [];
  let database: Database | undefined;
  if (accepted.size > MOST_REMEMBERED) accepted.clear();
  try {
    for (const read of rules) {
      const q = read.rule.match.log && forLogSearch(read.rule.match.log.message);
      try {
        if (q && !accepted.has(q)) {
          database ??= await Database.open({ threads: 1 });
          await checkPatterns(database, { q, regex: true });
          accepted.add(q);
        }
        good.push(read);
      } catch (error) {
        if (!(error instanceof QueryError)) throw error;
        const reason = / \((.*)\)\. Patterns use/.exec(error.message)?.[1] ?? error.message;
        problems.push({
          file: read.file,
          line: read.logLine,
          message: `match.log: logs cannot be searched for this (${reason}).`,
        });
      }
    }
  } finally {
    database?.close();
  }
  return { rules: good, problems };
}
