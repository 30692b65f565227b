// The JSON that scripts are written against. Fields may be added; none is renamed or removed.
// Times are RFC 3339 in UTC, and unknown values are null.
import { z } from "zod";
import { LOG_LEVELS, SEVERITIES } from "./choices";
import { count, text, time } from "./fields";

export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

export const confidenceSchema = z.enum(["high", "medium", "low"]);
export type Confidence = z.infer<typeof confidenceSchema>;

export const objectRefSchema = z.object({ kind: text, namespace: text.nullable(), name: text });
export type ObjectRef = z.infer<typeof objectRefSchema>;

/** One physical line of one file, or a part of it, secrets masked. `line` counts from 1. */
export const evidenceSchema = z.object({ path: text, line: count, text });
export type Evidence = z.infer<typeof evidenceSchema>;

export const problemSchema = z.object({ path: text, reason: text });
export type Problem = z.infer<typeof problemSchema>;

export const clusterIdentitySchema = z.object({
  id: text.nullable(),
  version: text.nullable().describe("The last completed version, else the target"),
  platform: text.nullable(),
  networkType: text.nullable(),
});
export type ClusterIdentity = z.infer<typeof clusterIdentitySchema>;

export const countsSchema = z.object({ nodes: count, pods: count, operators: count, events: count, logLines: count });
export type Counts = z.infer<typeof countsSchema>;

export const archiveSchema = z.object({
  id: text,
  name: text,
  state: z.enum(["indexing", "ready", "failed"]),
  error: text.nullable(),
  collectedAt: time.nullable(),
  cluster: clusterIdentitySchema,
  counts: countsSchema,
  problems: z.array(problemSchema),
  siblings: z.array(text).describe("Archives of the other clusters in the same upload"),
});
export type Archive = z.infer<typeof archiveSchema>;

export const timelineItemSchema = z.object({
  start: time,
  end: time.nullable(),
  severity: text,
  object: objectRefSchema,
  node: text.nullable(),
  summary: text,
  evidence: z.array(evidenceSchema),
});
export type TimelineItem = z.infer<typeof timelineItemSchema>;

export const logLineSchema = z.object({
  time: time.nullable(),
  level: z.enum(LOG_LEVELS),
  node: text.nullable(),
  path: text,
  line: count,
  text,
});
export type LogLine = z.infer<typeof logLineSchema>;

export const linkSchema = z.object({
  summary: text,
  start: time.nullable(),
  end: time.nullable(),
  node: text.nullable(),
  object: objectRefSchema.nullable(),
  causedBy: count.nullable().describe("Index of this link's cause in the chain; null for the root"),
  evidence: z.array(evidenceSchema),
});
export type Link = z.infer<typeof linkSchema>;

export const findingSchema = z.object({
  id: text,
  title: text,
  severity: severitySchema,
  status: z.enum(["active", "resolved"]),
  confidence: confidenceSchema,
  explanation: text,
  nextSteps: z.array(text),
  chain: z.array(linkSchema),
  context: z.array(evidenceSchema).describe("Nearby, and not claimed as cause or effect"),
});
export type Finding = z.infer<typeof findingSchema>;

export const differenceSchema = z.object({
  area: text,
  subject: text,
  summary: text,
  a: text.nullable(),
  b: text.nullable(),
});
export type Difference = z.infer<typeof differenceSchema>;

export const apiErrorBodySchema = z.object({ error: z.object({ code: text, message: text }) });
export type ApiErrorBody = z.infer<typeof apiErrorBodySchema>;
