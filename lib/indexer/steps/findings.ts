import { findFindings } from "../../analysis/diagnosis/findings";
import { RULES } from "../../analysis/rules";
import { compileRules, withTeamAdvice } from "../../analysis/rules/custom/compile";
import { readRules } from "../../analysis/rules/custom/read-rules";
import type { IndexStep } from "../step";

export const findingsStep: IndexStep = {
  async run({ snapshot, index, rules, writeJson }) {
    const own = readRules(rules).rules.map(({ rule }) => rule);
    const findings = await findFindings(snapshot, [...RULES, ...compileRules(own, index)]);
    await writeJson(
      "findings",
      findings.map((finding) => withTeamAdvice(finding, own)),
    );
  },
};
