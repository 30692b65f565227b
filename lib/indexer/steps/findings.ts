import { findFindings } from "../../analysis/diagnosis/findings";
import { RULES } from "../../analysis/rules";
import { compileRules, withTeamAdvice } from "../../analysis/rules/custom/compile";
import { readRules } from "../../analysis/rules/custom/read-rules";
import type { OwnRule } from "../../analysis/rules/custom/schema";
import type { IndexStep } from "../step";
import { digestOf, TRIED_RULES, type TriedRules } from "../tried-rules";

export const FINDINGS = "findings";

/** The only step that the operator's rules affect. */
export const findingsStep: IndexStep = {
  async run({ snapshot, index, rules, writeJson }) {
    const read = readRules(rules).rules;
    const own = read.map(({ rule }) => rule);
    const sighted = new Set<OwnRule>();
    const findings = await findFindings(snapshot, [...RULES, ...compileRules(own, index, sighted)]);
    await writeJson(
      FINDINGS,
      findings.map((finding) => withTeamAdvice(finding, own)),
    );
    const tried: TriedRules = read.map((one) => ({ digest: digestOf(one), sighted: sighted.has(one.rule) }));
    if (rules.length > 0) await writeJson(TRIED_RULES, tried);
  },
};
