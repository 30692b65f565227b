import { z } from "zod";
import type { LogSource } from "../logs";
import type { Manifest, ZoneCorrection } from "../manifest";
import { archiveSchema } from "./contract";
import { count, flag, micros, nextCursor, text, time } from "./fields";
import { hostingSchema } from "./hosting";
import { assessmentSchema } from "./overview";

export const archiveAccessSchema = z.object({
  visibility: z.enum(["team", "restricted"]),
  users: z.array(text).describe("Logins and groups who may open a restricted archive, besides its uploader and admins"),
  groups: z.array(text),
});
export type ArchiveAccess = z.infer<typeof archiveAccessSchema>;

export const progressSchema = z.object({
  phase: z.enum(["uploading", "queued", "reading", "storing", "analysing"]),
  receivedBytes: count.describe("Bytes that the server has stored, of `totalBytes` (null while unknown)"),
  totalBytes: count.nullable(),
  readBytes: count.describe("Bytes of the upload that indexing has consumed; it starts while they still arrive"),
  unpackedBytes: count,
  files: count,
  secondsLeft: count.nullable(),
});
export type Progress = z.infer<typeof progressSchema>;

export const uploadedFileSchema = z.object({
  id: text,
  name: text,
  bytes: count.nullable().describe("Null for a local path that is read in place"),
  sha256: text.nullable(),
  complete: flag,
  receivedBytes: count,
  sharedWith: z.array(text).describe("Archives of the other clusters in this file, which stays until all are deleted"),
  canRemove: flag,
});
export type UploadedFile = z.infer<typeof uploadedFileSchema>;

export const archiveHealthSchema = z.object({ verdict: assessmentSchema.shape.health, headline: text });

export const archiveDetailsSchema = archiveSchema.extend({
  health: archiveHealthSchema.nullable().describe("As on its overview. Null until it is analysed"),
  clusterName: text.nullable(),
  gathers: count.describe("How many archives of this cluster you may see, this one among them"),
  caseNumber: text.nullable(),
  createdAt: time,
  uploadedBy: text,
  expiresAt: time.nullable().describe("When retention deletes it"),
  synthetic: flag.describe("Made by the scenario builder, not by a real cluster"),
  problemCount: count.describe("The list of archives gives only the first 20 `problems`; the archive's own route, all"),
  incomplete: flag.describe("Something that was collected is absent: see `problems`"),
  hosting: hostingSchema.optional().describe("Set when a sibling is its management cluster, or its guest"),
  progress: progressSchema.nullable().describe('Set while the state is "indexing"'),
  revision: text
    .nullable()
    .describe("Changes whenever a new index is served, so cached answers are then stale. Null before the first"),
  updating: z
    .enum(["index", "upgrade", "analysis"])
    .nullable()
    .describe(
      'Set while the state is "indexing" and the earlier index answers: someone added files or asked for a new index, the format is being upgraded, or newer rules are being applied',
    ),
  reindexError: text.nullable().describe("Why the last re-index failed; the index from before it is still served"),
  duplicateOf: text
    .nullable()
    .describe("An earlier archive with the very same bytes, which the viewer may open instead"),
  uploads: z.array(uploadedFileSchema),
  zones: z.array(z.object({ path: text, offsetMinutes: z.int() })),
  access: archiveAccessSchema,
  canManage: flag.describe(
    "The viewer is the uploader or an admin: may delete it, cancel, restrict it and download the original",
  ),
  canRetry: flag.describe("It failed, and its upload is still stored"),
});
export type ArchiveDetails = z.infer<typeof archiveDetailsSchema>;

/** Whether its pages and routes answer now. */
export function isReadable(archive: ArchiveDetails | undefined): archive is ArchiveDetails & { revision: string } {
  return archive?.state === "ready" || Boolean(archive?.updating);
}

export const archiveListSchema = z.object({ archives: z.array(archiveDetailsSchema), next: nextCursor });
export type ArchiveList = z.infer<typeof archiveListSchema>;

export const archiveFacetsSchema = z.object({ versions: z.array(text), platforms: z.array(text) });
export type ArchiveFacets = z.infer<typeof archiveFacetsSchema>;

export const exampleArchivesSchema = z.object({ broken: archiveDetailsSchema, healthy: archiveDetailsSchema });
export type ExampleArchives = z.infer<typeof exampleArchivesSchema>;

export interface ArchiveChanges {
  name?: string;
  caseNumber?: string | null;
  access?: ArchiveAccess;
  /** Replaces all corrections, and indexes the archive again. */
  zones?: ZoneCorrection[];
  /** Starts the retention time anew from now. */
  renew?: true;
}

export const ARCHIVE_ID_HEADER = "Gatherline-Archive-Id";

/** A tus upload's metadata. Several files or a folder go as one upload: see `bundleFiles`. */
export interface UploadMetadata {
  filename: string;
  /** The archive's name, if not the file's. */
  name?: string;
  caseNumber?: string;
  visibility?: ArchiveAccess["visibility"];
  /** Adds the file to this archive, which keeps its id, links and notes. */
  archive?: string;
}

/** What was read, salvaged or skipped, and the time that each source covers. Source times are epoch microseconds. */
export interface Coverage {
  manifest: Manifest;
  sources: Omit<LogSource, "parts">[];
}

/** The API promises these fields of it. The rest follows the index's format. */
export const coverageSchema = z.object({
  manifest: z.object({ format: count, files: count, unpackedBytes: count, assumptions: z.array(text) }),
  sources: z.array(z.object({ path: text, lines: count, first: micros.nullable(), last: micros.nullable() })),
}) as z.ZodType as z.ZodType<Coverage>;
