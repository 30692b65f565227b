// What a comparison of two archives answers. Sides are "a" and "b" throughout, as in the URL.
import { z } from "zod";
import { type Both, DIFFERENCE_AREAS, LANE_SECTIONS, LOG_LEVELS, RESOURCE_CHANGES, SIDES } from "./choices";
import { clusterIdentitySchema, differenceSchema, evidenceSchema, objectRefSchema, severitySchema } from "./contract";
import { count, flag, text, time } from "./fields";

function both<Schema extends z.ZodType>(schema: Schema): z.ZodObject<Both<Schema>> {
  return z.object({ a: schema, b: schema });
}

/** Where one archive shows what a row says about it. */
export const sideSourceSchema = z.object({
  evidence: z.array(evidenceSchema),
  object: objectRefSchema.nullable(),
  findingId: text.nullable(),
  time: time.nullable(),
});
export type SideSource = z.infer<typeof sideSourceSchema>;

const differenceRow = differenceSchema.extend({
  id: text.describe("The same whichever archive is on which side"),
  area: z.enum(DIFFERENCE_AREAS),
  severity: severitySchema,
  worse: z.enum(SIDES).nullable().describe("The side that is worse off; null when they merely differ"),
  sources: both(sideSourceSchema),
  partOf: text
    .nullable()
    .describe("The title of a finding, active on one side only, whose chain holds this row's object"),
  seconds: count.nullable().describe("For a duration, the longer side's"),
});
export type DetailedDifference = z.infer<typeof differenceRow> & { members: DetailedDifference[] };
export const detailedDifferenceSchema: z.ZodType<DetailedDifference> = differenceRow.extend({
  members: z.array(z.any()).describe("The differences folded into this one, in the same shape"),
});

export const comparedArchiveSchema = z.object({
  cluster: clusterIdentitySchema,
  collectedAt: time.nullable(),
  installStartedAt: time.nullable(),
  upgradeStartedAt: time.nullable().describe("Of the latest upgrade"),
});
export type ComparedArchive = z.infer<typeof comparedArchiveSchema>;

export const relationSchema = z.object({
  sameCluster: flag.nullable().describe("Null when the archives do not tell"),
  later: z.enum(SIDES).nullable().describe("The side collected later, when both are one cluster"),
  summary: text,
});
export type Relation = z.infer<typeof relationSchema>;

export const comparisonSchema = z.object({
  differences: z.array(detailedDifferenceSchema).describe("Most telling first"),
  relation: relationSchema,
  archives: both(comparedArchiveSchema),
  dismissed: both(z.array(text)).describe("The ids of the findings that are left out, having been dismissed"),
});
export type Comparison = z.infer<typeof comparisonSchema>;

/** One row of the two timelines: the objects that play the same part on each side. */
export const lanePairSchema = z.object({
  id: text,
  section: z.enum(LANE_SECTIONS),
  label: text,
  objects: both(objectRefSchema.nullable()),
  nodes: both(text.nullable()).describe("Where a pod ran"),
  failing: both(z.enum(["warning", "critical"]).nullable()),
  collected: both(flag).describe(
    "For a side without an object: whether the archive would hold it if the cluster had one",
  ),
});
export type LanePair = z.infer<typeof lanePairSchema>;

export const lanePairsSchema = z.object({
  total: count.describe("Pairs that match, listed or not"),
  pairs: z.array(lanePairSchema),
});
export type LanePairs = z.infer<typeof lanePairsSchema>;

/** One side's logs of a component. */
export const logCoverageSchema = z.object({
  hours: count.describe("Summed over the component's containers or hosts"),
  excerpt: flag.describe("Only chosen lines were collected, so neither a silence nor a rate means anything"),
});
export type LogCoverage = z.infer<typeof logCoverageSchema>;

export const logComponentSchema = z.object({
  name: text.describe('"openshift-sdn/sdn/sdn" (namespace, workload, container) or "journal/master/kubelet"'),
  coverage: both(logCoverageSchema.nullable()).describe("Null for a side that did not collect it"),
  templates: both(count).describe("Templates that only this side has, or has far more often"),
});
export type LogComponent = z.infer<typeof logComponentSchema>;

export const templateUseSchema = z.object({
  count,
  perHour: count.nullable().describe("Null for an excerpt, and for lines without times"),
  sample: evidenceSchema.nullable(),
  patterns: z.array(count).describe("Its ids in this archive's own log patterns"),
});
export type TemplateUse = z.infer<typeof templateUseSchema>;

export const templateDifferenceSchema = z.object({
  id: text,
  component: text,
  template: text,
  level: z.enum(LOG_LEVELS),
  side: z.enum(SIDES).describe("The side that has it alone, or far more often"),
  uses: both(templateUseSchema),
});
export type TemplateDifference = z.infer<typeof templateDifferenceSchema>;

export const logComparisonSchema = z.object({
  components: z.array(logComponentSchema),
  total: count.describe("Templates that match, listed or not"),
  templates: z.array(templateDifferenceSchema),
});
export type LogComparison = z.infer<typeof logComparisonSchema>;

export const resourcePairSchema = z.object({
  id: text.describe('"group/kind/namespace/name", with what is particular to a cluster taken out of the name'),
  group: text,
  kind: text,
  namespace: text.nullable(),
  name: text,
  names: both(text.nullable()).describe("Each side's own name for it"),
  change: z.enum(RESOURCE_CHANGES),
  fields: z.array(text).describe("The first few fields that differ, and how many do"),
  fieldCount: count,
});
export type ResourcePair = z.infer<typeof resourcePairSchema>;

export const resourcePairsSchema = z.object({
  total: count.describe("Pairs that match, listed or not"),
  pairs: z.array(resourcePairSchema),
  counts: z.record(z.enum(RESOURCE_CHANGES), count).describe("Of the pairs that match the text, whatever their change"),
});
export type ResourcePairs = z.infer<typeof resourcePairsSchema>;

export const diffLineSchema = z.object({
  line: count.describe("Raw: the line in the archive's file. Normalised: the line in the text shown"),
  text,
});
export type DiffLine = z.infer<typeof diffLineSchema>;

export const diffRowSchema = both(diffLineSchema.nullable()).extend({ changed: flag });
export type DiffRow = z.infer<typeof diffRowSchema>;

export const resourceDiffSchema = z.object({
  id: text,
  group: text,
  sides: both(z.object({ object: objectRefSchema, path: text, line: count }).nullable()).describe(
    "Null for a side that does not hold it",
  ),
  rows: z.array(diffRowSchema),
  notes: z.array(text).describe("What the reader should know about this view, in sentences"),
});
export type ResourceDiff = z.infer<typeof resourceDiffSchema>;
