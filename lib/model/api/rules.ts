import { z } from "zod";
import { evidenceSchema, findingSchema, objectRefSchema } from "./contract";
import { count, flag, nextCursor, text, time } from "./fields";

export const ruleProblemSchema = z.object({ file: text, line: count, message: text });
export type RuleProblem = z.infer<typeof ruleProblemSchema>;

export const teamRuleSchema = z.object({
  id: text,
  title: text,
  severity: findingSchema.shape.severity,
  link: text.nullable(),
  text: text.describe("Its YAML"),
  file: text.nullable().describe("Within GATHERLINE_RULES; null for a rule that the catalogue keeps"),
  author: text.nullable(),
  editedBy: text.nullable(),
  updatedAt: time.nullable(),
  canEdit: flag,
});
export type TeamRule = z.infer<typeof teamRuleSchema>;

export const teamRulesSchema = z.object({ rules: z.array(teamRuleSchema), problems: z.array(ruleProblemSchema) });
export type TeamRules = z.infer<typeof teamRulesSchema>;

export const savedRulesSchema = z.object({
  saved: z.array(text).describe("The ids of the rules that were saved"),
  problems: z.array(ruleProblemSchema).describe("Why the others were not"),
});
export type SavedRules = z.infer<typeof savedRulesSchema>;

export const previewedArchiveSchema = z.object({
  id: text,
  name: text,
  caseNumber: text.nullable(),
  skipped: text.nullable().describe("Why the rule was not tried on it"),
  count: count.describe("Matching lines, events, conditions and objects"),
  matches: z
    .array(z.object({ object: objectRefSchema.nullable(), evidence: evidenceSchema }))
    .describe("The first few"),
});
export type PreviewedArchive = z.infer<typeof previewedArchiveSchema>;

export const rulePreviewSchema = z.object({
  problems: z.array(ruleProblemSchema),
  archives: z.array(previewedArchiveSchema),
  next: nextCursor,
});
export type RulePreview = z.infer<typeof rulePreviewSchema>;

export function describeRuleProblem({ file, line, message }: RuleProblem): string {
  return `${file}:${line}: ${message}`;
}
