import type { ArchiveAccess, User } from "../../model/api";
import type { Hosting } from "../../model/hosting";
import { INDEX_FORMAT, type Manifest, OLDEST_SERVED_FORMAT } from "../../model/manifest";
import { randomId } from "../ids";
import type { ArchiveRow, Catalogue, UploadRow } from "./schema";

/** What lists show of an index, so that they need not open it. */
export type IndexSummary = Pick<Manifest, "cluster" | "counts" | "collectedAt" | "problems" | "incomplete"> & {
  hosting?: Hosting;
};

/** The columns of an archive that waits for a job. Writing them revokes any job that is running. */
export const AWAITING_JOB = {
  state: "indexing",
  error: null,
  lease_id: null,
  lease_until: 0,
  attempts: 0,
  progress: null,
  renewal: null,
} as const satisfies Partial<ArchiveRow>;

export const NO_INDEX = {
  revision: null,
  index_format: null,
  analysis_version: 0,
  analysis_rules: "",
  renew_after: 0,
  summary: null,
} as const satisfies Partial<ArchiveRow>;

/** The index that answers for an archive, whatever its state: one is served until its successor is ready. */
export function servedRevision({
  revision,
  index_format,
}: Pick<ArchiveRow, "revision" | "index_format">): string | null {
  const format = index_format ?? 0;
  return format >= OLDEST_SERVED_FORMAT && format <= INDEX_FORMAT ? revision : null;
}

const DAY_MS = 86_400_000;

export function expiryFromNow(retentionDays: number | null): number | null {
  return retentionDays === null ? null : Date.now() + Math.round(retentionDays * DAY_MS);
}

export function newArchiveRow(owner: User, columns: Partial<ArchiveRow> & { name: string }): ArchiveRow {
  const id = randomId();
  return {
    ...AWAITING_JOB,
    id,
    case_number: null,
    created_at: Date.now(),
    expires_at: null,
    owner_id: owner.id,
    owner_name: owner.name,
    access: JSON.stringify({ visibility: "team", users: [], groups: [] } satisfies ArchiveAccess),
    example: null,
    family: id,
    cluster_key: null,
    known_clusters: "[]",
    digest: null,
    zones: "[]",
    arriving: 1,
    ...NO_INDEX,
    ...columns,
  };
}

export function newUploadRow(owner: User, columns: Partial<UploadRow> & { name: string }): UploadRow {
  return {
    id: randomId(),
    owner_id: owner.id,
    size: null,
    received: 0,
    bytes_per_second: null,
    complete: 0,
    resumable: 0,
    metadata: null,
    sha256: null,
    local_path: null,
    local_stamp: null,
    at_top: 1,
    updated_at: Date.now(),
    ...columns,
  };
}

export function findArchive(catalogue: Catalogue, id: string): Promise<ArchiveRow | undefined> {
  return catalogue.selectFrom("archives").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function updateArchive(catalogue: Catalogue, id: string, columns: Partial<ArchiveRow>): Promise<void> {
  await catalogue.updateTable("archives").set(columns).where("id", "=", id).execute();
}

/** Records an upload, and with it the archive unless `archive` is the id of an existing one. */
export async function insertUpload(
  catalogue: Catalogue,
  archive: ArchiveRow | string,
  upload: UploadRow,
): Promise<void> {
  await catalogue.transaction().execute(async (transaction) => {
    if (typeof archive !== "string") await transaction.insertInto("archives").values(archive).execute();
    await transaction.insertInto("uploads").values(upload).execute();
    const archiveId = typeof archive === "string" ? archive : archive.id;
    await transaction
      .insertInto("archive_uploads")
      .values({ archive_id: archiveId, upload_id: upload.id, added_at: Date.now(), indexed: 0 })
      .execute();
  });
}

export type AttachedUpload = UploadRow & { archive_id: string; added_at: number; indexed: 0 | 1 };

/** In the order in which they were added. */
export async function uploadsOf(catalogue: Catalogue, ...archiveIds: string[]): Promise<AttachedUpload[]> {
  if (archiveIds.length === 0) return [];
  return catalogue
    .selectFrom("archive_uploads")
    .innerJoin("uploads", "uploads.id", "upload_id")
    .selectAll("uploads")
    .select(["archive_id", "added_at", "indexed"])
    .where("archive_id", "in", archiveIds)
    .orderBy("added_at")
    .orderBy("uploads.id")
    .execute();
}

/** Garbage collection then removes those that no other archive shares. */
export async function detachUploads(catalogue: Catalogue, archiveId: string, uploads: UploadRow[]): Promise<void> {
  for (const { id } of uploads) {
    await catalogue
      .deleteFrom("archive_uploads")
      .where("archive_id", "=", archiveId)
      .where("upload_id", "=", id)
      .execute();
  }
}
