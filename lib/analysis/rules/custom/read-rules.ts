import { dump, FAILSAFE_SCHEMA, load, YAMLException } from "js-yaml";
import type { z } from "zod";
import type { RuleProblem } from "../../../model/api/rules";
import { messageOf } from "../../../model/errors";
import type { JsonPath } from "../../../model/json";
import type { RuleFile } from "../../../model/manifest";
import { evidenceAt } from "../../../parse/locate";
import { type OwnRule, ownRuleSchema } from "./schema";

export interface ReadRule<Rule = OwnRule> {
  rule: Rule;
  file: string;
  /** Those of its id, and of its log pattern. */
  line: number;
  logLine: number;
  /** This rule's YAML alone. */
  text: string;
}

export interface ReadRules<Rule = OwnRule> {
  rules: ReadRule<Rule>[];
  problems: RuleProblem[];
}

/** Cut before parsing, so that one rule's bad YAML does not take the file's others with it. */
function documentsOf(text: string): { line: number; text: string }[] {
  const documents = [{ line: 1, lines: [] as string[] }];
  for (const [at, line] of text.split(/\r?\n/).entries()) {
    if (/^---\s*(?:#.*)?$/.test(line)) documents.push({ line: at + 2, lines: [] });
    else documents.at(-1)?.lines.push(line);
  }
  return documents
    .filter(({ lines }) => lines.some((line) => /^\s*[^\s#]/.test(line)))
    .map(({ line, lines }) => ({ line, text: `${lines.join("\n").trimEnd()}\n` }));
}

function readDocument<Rule>(
  schema: z.ZodType<Rule>,
  file: string,
  document: { line: number; text: string },
  into: ReadRules<Rule>,
): void {
  const lineOf = (field: JsonPath): number => evidenceAt({ path: file, ...document }, field).line;
  let value: unknown;
  try {
    value = load(document.text, { schema: FAILSAFE_SCHEMA });
  } catch (error) {
    const { mark, reason } = error instanceof YAMLException ? error : { mark: undefined, reason: messageOf(error) };
    const hint = /escape/.test(reason) ? " Put patterns between single quotes." : "";
    into.problems.push({
      file,
      line: document.line + (mark?.line ?? 0),
      message: `This is not valid YAML: ${reason}.${hint}`,
    });
    return;
  }
  const listed = Array.isArray(value);
  for (const [position, item] of (listed ? (value as unknown[]) : [value]).entries()) {
    const at = listed ? [position] : [];
    // Generating a parser takes longer than reading a few rules without one.
    const { data: rule, error } = schema.safeParse(item, { jitless: true });
    if (rule)
      into.rules.push({
        rule,
        file,
        line: lineOf([...at, "id"]),
        logLine: lineOf([...at, "match", "log", "message"]),
        text: listed ? dump(item) : document.text,
      });
    for (const issue of error?.issues ?? []) {
      const field = [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])] as JsonPath;
      const message = `${field.length > 0 ? field.join(".") : "A rule"}: ${issue.message}.`;
      into.problems.push({ file, line: lineOf([...at, ...field]), message });
    }
  }
}

/** A file holds one rule, a list of them, or several between `---` lines. A bad one stops no other. */
export function readRules(files: readonly RuleFile[]): ReadRules {
  return readAs(ownRuleSchema, files);
}

export function readAs<Rule extends { id: string }>(
  schema: z.ZodType<Rule>,
  files: readonly RuleFile[],
): ReadRules<Rule> {
  const read: ReadRules<Rule> = { rules: [], problems: [] };
  for (const { name, text } of files)
    for (const document of documentsOf(text)) readDocument(schema, name, document, read);
  const byId = new Map<string, ReadRule<Rule>>();
  for (const one of read.rules) {
    const first = byId.get(one.rule.id);
    if (!first) byId.set(one.rule.id, one);
    else {
      const message = `id: ${one.rule.id} is taken by the rule at ${first.file}:${first.line}. Give this one another.`;
      read.problems.push({ file: one.file, line: one.line, message });
    }
  }
  return { rules: [...byId.values()], problems: read.problems };
}
