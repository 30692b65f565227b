import { createHash } from "node:crypto";
import type { AnalysisVersion, RuleFile } from "../model/manifest";

/** Raised whenever analysis gives another result for the same index. Servers then analyse their archives again. */
export const ANALYSIS_VERSION = 1;

export function analysisVersion(rules: readonly RuleFile[]): AnalysisVersion {
  const texts = rules.map(({ name, text }) => JSON.stringify([name, text])).sort();
  const digest = createHash("sha256").update(texts.join("\n")).digest("hex").slice(0, 16);
  return { version: ANALYSIS_VERSION, ownRules: rules.length > 0 ? digest : "" };
}
