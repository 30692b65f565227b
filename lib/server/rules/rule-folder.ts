import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { ReadRules } from "../../analysis/rules/custom/read-rules";
import type { RuleProblem } from "../../model/api/rules";
import type { RuleFile } from "../../model/manifest";
import { errorCode } from "../log";
import { checkRules } from "./check-rules";

/** The rules under GATHERLINE_RULES. Links are followed and hidden entries are not, as a mounted ConfigMap needs. */
export async function readRuleFolder(dir: string | null): Promise<ReadRules> {
  const [files, unread]: [RuleFile[], RuleProblem[]] = [[], []];
  const visit = async (name: string): Promise<void> => {
    const path = join(dir as string, name);
    try {
      if ((await stat(path)).isDirectory()) {
        for (const entry of (await readdir(path)).sort()) if (!entry.startsWith(".")) await visit(join(name, entry));
      } else if (/\.ya?ml$/i.test(name)) files.push({ name, text: new TextDecoder().decode(await readFile(path)) });
      else if (/\.ya?ml\.txt$/i.test(name)) unread.push({ file: name, line: 1, message: "Rename it to end in .yaml." });
    } catch (error) {
      unread.push({ file: name || path, line: 1, message: `It cannot be read (${errorCode(error)}).` });
    }
  };
  if (dir !== null) await visit("");
  const { rules, problems } = await checkRules(files);
  return { rules, problems: [...unread, ...problems] };
}

/** As analysis takes them. Named by id, so that moving a rule to another file analyses nothing again. */
export function toRuleFiles({ rules }: Pick<ReadRules, "rules">): RuleFile[] {
  return rules.map(({ rule, text }) => ({ name: rule.id, text }));
}
