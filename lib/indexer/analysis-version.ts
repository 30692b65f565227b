import { createHash } from "node:crypto";
import type { AnalysisVersion, RuleFile } from "../model/manifest";
import recorded from "./analysis-results.json" with { type: "json" };

/** Raised, by `npm run analysis:update`, whenever analysis gives another result for the same index. */
export const ANALYSIS_VERSION: number = recorded.version;

export function analysisVersion(rules: readonly RuleFile[]): AnalysisVersion {
  const texts = rules.map(({ name, text }) => JSON.stringify([name, text])).sort();
  const digest = createHash("sha256").update(texts.join("\n")).digest("hex").slice(0, 16);
  return { version: ANALYSIS_VERSION, ownRules: rules.length > 0 ? digest : "" };
}
