// The answers of the comparison routes, for the OpenAPI description.
import { z } from "zod";
import {
  type Both,
  type DetailedDifference,
  DIFFERENCE_AREAS,
  LANE_SECTIONS,
  RESOURCE_CHANGES,
  SIDES,
} from "../../model/compare";
import { LOG_LEVELS } from "../../model/contract";
import { differenceSchema, evidenceSchema, objectRefSchema, timeSchema } from "../schemas";

const text = z.string().nullable();
const time = timeSchema.nullable();
const side = z.enum(SIDES);

function both<Schema extends z.ZodType>(schema: Schema): z.ZodObject<Both<Schema>> {
  return z.object({ a: schema, b: schema });
}

const rowSchema = differenceSchema.extend({
  id: z.string(),
  area: z.enum(DIFFERENCE_AREAS),
  severity: z.enum(["critical", "warning", "info"]),
  worse: side.nullable(),
  sources: both(
    z.object({ evidence: z.array(evidenceSchema), object: objectRefSchema.nullable(), findingId: text, time }),
  ),
  partOf: text.describe("The title of a one-sided finding whose chain holds this row's object"),
  seconds: z.number().nullable().describe("For a duration, the longer side's"),
});
const members = z.array(z.any()).describe("The differences folded into this one, in the same shape");
const detailedDifferenceSchema: z.ZodType<DetailedDifference> = rowSchema.extend({ members });

export const comparisonSchema = z.object({
  differences: z.array(detailedDifferenceSchema),
  relation: z.object({ sameCluster: z.boolean().nullable(), later: side.nullable(), summary: z.string() }),
  archives: both(
    z.object({
      cluster: z.object({ id: text, version: text, platform: text, networkType: text }),
      collectedAt: time,
      installStartedAt: time,
      upgradeStartedAt: time,
    }),
  ),
});

export const lanePairsSchema = z.object({
  total: z.number(),
  pairs: z.array(
    z.object({
      id: z.string(),
      section: z.enum(LANE_SECTIONS),
      label: z.string(),
      objects: both(objectRefSchema.nullable()),
      nodes: both(text),
      failing: both(z.enum(["warning", "critical"]).nullable()),
      collected: both(z.boolean()),
    }),
  ),
});

export const logComparisonSchema = z.object({
  components: z.array(
    z.object({
      name: z.string(),
      coverage: both(z.object({ hours: z.number(), excerpt: z.boolean() }).nullable()),
      templates: both(z.number()),
    }),
  ),
  total: z.number(),
  templates: z.array(
    z.object({
      id: z.string(),
      component: z.string(),
      template: z.string(),
      level: z.enum(LOG_LEVELS),
      side,
      uses: both(
        z.object({
          count: z.number(),
          perHour: z.number().nullable(),
          sample: evidenceSchema.nullable(),
          patterns: z.array(z.number()),
        }),
      ),
    }),
  ),
});

export const resourcePairsSchema = z.object({
  total: z.number(),
  pairs: z.array(
    z.object({
      id: z.string(),
      group: z.string(),
      kind: z.string(),
      namespace: text,
      name: z.string(),
      names: both(text),
      change: z.enum(RESOURCE_CHANGES),
      fields: z.array(z.string()),
      fieldCount: z.number(),
    }),
  ),
  counts: z.record(z.enum(RESOURCE_CHANGES), z.number()),
});

export const resourceDiffSchema = z.object({
  id: z.string(),
  group: z.string(),
  sides: both(z.object({ object: objectRefSchema, path: z.string(), line: z.number() }).nullable()),
  rows: z.array(both(z.object({ line: z.number(), text: z.string() }).nullable()).extend({ changed: z.boolean() })),
  notes: z.array(z.string()),
});
