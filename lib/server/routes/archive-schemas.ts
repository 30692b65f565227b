import { z } from "zod";
import { nextSchema, timeSchema } from "../schemas";

const unknownText = z.string().nullable();

/** A name or title that a person typed, or that a file had. */
export function lineOfText(longest: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .refine((text) => !/\p{Cc}/u.test(text), "leave out line breaks and other control characters");
}

export const nameSchema = lineOfText(500);
export const caseNumberSchema = lineOfText(100);

export const accessSchema = z.object({
  visibility: z.enum(["team", "restricted"]),
  users: z.array(lineOfText(320)).max(500).default([]),
  groups: z.array(lineOfText(320)).max(500).default([]),
});

export const zonesSchema = z
  .array(z.object({ path: z.string().max(4096), offsetMinutes: z.number().int().min(-720).max(840) }))
  .max(1000);

export const archiveSchema = z.object({
  id: z.string(),
  name: z.string(),
  state: z.enum(["indexing", "ready", "failed"]),
  error: unknownText,
  collectedAt: timeSchema.nullable(),
  cluster: z.object({ id: unknownText, version: unknownText, platform: unknownText, networkType: unknownText }),
  counts: z.object({
    nodes: z.number(),
    pods: z.number(),
    operators: z.number(),
    events: z.number(),
    logLines: z.number(),
  }),
  problems: z.array(z.object({ path: z.string(), reason: z.string() })),
  siblings: z.array(z.string()).describe("Archives of the other clusters in the same upload"),
  caseNumber: unknownText,
  createdAt: timeSchema,
  uploadedBy: z.string(),
  expiresAt: timeSchema.nullable(),
  synthetic: z.boolean(),
  incomplete: z.boolean(),
  progress: z
    .object({
      phase: z.enum(["uploading", "queued", "reading", "storing", "analysing"]),
      receivedBytes: z.number(),
      totalBytes: z.number().nullable(),
      readBytes: z.number(),
      unpackedBytes: z.number(),
      files: z.number(),
      secondsLeft: z.number().nullable(),
    })
    .nullable(),
  revision: unknownText.describe("Changes whenever a new index is served"),
  reindexError: unknownText,
  duplicateOf: unknownText.describe("An earlier archive with the same bytes"),
  uploads: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      bytes: z.number().nullable(),
      sha256: unknownText,
      complete: z.boolean(),
    }),
  ),
  zones: zonesSchema,
  access: accessSchema,
  canManage: z.boolean(),
  canRetry: z.boolean(),
});

export const archiveListSchema = z.object({ archives: z.array(archiveSchema), next: nextSchema });
