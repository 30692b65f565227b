// The contract's types as schemas, for the OpenAPI description.
import { z } from "zod";
import { LOG_LEVELS } from "../model/contract";

export const timeSchema = z.string().meta({ format: "date-time" });
export const nextSchema = z.string().nullable().describe("The following page's cursor, or null");
const unknownText = z.string().nullable();

export const objectRefSchema = z.object({ kind: z.string(), namespace: unknownText, name: z.string() });

export const evidenceSchema = z.object({ path: z.string(), line: z.number(), text: z.string() });

export const timelineItemSchema = z.object({
  start: timeSchema,
  end: timeSchema.nullable(),
  severity: z.string(),
  object: objectRefSchema,
  node: unknownText,
  summary: z.string(),
  evidence: z.array(evidenceSchema),
});

export const logLineSchema = evidenceSchema.extend({
  time: timeSchema.nullable(),
  level: z.enum(LOG_LEVELS),
  node: unknownText,
});

export const linkSchema = z.object({
  summary: z.string(),
  start: timeSchema.nullable(),
  end: timeSchema.nullable(),
  node: unknownText,
  object: objectRefSchema.nullable(),
  causedBy: z.number().nullable(),
  evidence: z.array(evidenceSchema),
});

export const findingSchema = z.object({
  id: z.string(),
  title: z.string(),
  severity: z.enum(["critical", "warning", "info"]),
  status: z.enum(["active", "resolved"]),
  confidence: z.enum(["high", "medium", "low"]),
  explanation: z.string(),
  nextSteps: z.array(z.string()),
  chain: z.array(linkSchema),
  context: z.array(evidenceSchema),
});

export const differenceSchema = z.object({
  area: z.string(),
  subject: z.string(),
  summary: z.string(),
  a: unknownText,
  b: unknownText,
});

export const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
