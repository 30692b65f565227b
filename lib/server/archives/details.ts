import type { ArchiveDetails, Progress, User } from "../../model/api";
import { groupBy } from "../../model/collections";
import { canManage, canView } from "../auth/access";
import { type AttachedUpload, type IndexSummary, servedRevision, uploadsOf } from "../catalogue/archives";
import { type ArchiveRow, type Catalogue, type DigestRow, isoTime } from "../catalogue/schema";
import type { JobProgress } from "../jobs/protocol";

const NOT_INDEXED: IndexSummary = {
  cluster: { id: null, version: null, platform: null, networkType: null },
  counts: { nodes: 0, pods: 0, operators: 0, events: 0, logLines: 0 },
  collectedAt: null,
  problems: [],
  incomplete: false,
};
/** An upload that has stored nothing for this long is not moving at its last known rate. */
const RATE_GOOD_FOR_MS = 15_000;

type Relative = Pick<ArchiveRow, "id" | "family" | "digest" | "state" | "created_at" | "owner_id" | "access">;

/** What the catalogue holds about some archives beside their rows, less all that is closed to the viewer. */
interface Surroundings {
  uploads: Map<string, AttachedUpload[]>;
  /** By upload. */
  holders: Map<string, AttachedUpload[]>;
  families: Map<string, Relative[]>;
  copies: Map<string | null, Relative[]>;
  digests: Map<string, Pick<DigestRow, "cluster_id" | "cluster_name" | "verdict" | "headline">>;
  /** By cluster id. */
  gathers: Map<string | null, unknown[]>;
}

async function surroundingsOf(catalogue: Catalogue, rows: readonly ArchiveRow[], viewer: User): Promise<Surroundings> {
  const among = (values: (string | null)[]): string[] => [...new Set(values.map((value) => value ?? ""))];
  const ids = rows.map(({ id }) => id);
  const [families, hashes] = [among(rows.map((row) => row.family)), among(rows.map((row) => row.digest))];
  const [relatives, digests] = await Promise.all([
    catalogue
      .selectFrom("archives")
      .select(["id", "family", "digest", "state", "created_at", "owner_id", "access"])
      .where((sql) => sql.or([sql("family", "in", families), sql("digest", "in", hashes)]))
      .orderBy("created_at")
      .execute(),
    catalogue
      .selectFrom("digests")
      .select(["archive_id", "cluster_id", "cluster_name", "verdict", "headline"])
      .where("archive_id", "in", ids)
      .execute(),
  ]);
  const visible = relatives.filter((relative) => canView(viewer, relative));
  const [uploads, gathers] = await Promise.all([
    uploadsOf(catalogue, ...among([...ids, ...visible.map(({ id }) => id)])),
    catalogue
      .selectFrom("digests")
      .innerJoin("archives", "id", "archive_id")
      .select(["cluster_id", "owner_id", "access"])
      .where("cluster_id", "in", among([null, ...digests.map((digest) => digest.cluster_id)]))
      .execute(),
  ]);
  return {
    uploads: groupBy(uploads, ({ archive_id }) => archive_id),
    holders: groupBy(uploads, ({ id }) => id),
    families: groupBy(visible, ({ family }) => family),
    copies: groupBy(visible, ({ digest }) => digest),
    digests: new Map(digests.map((digest) => [digest.archive_id, digest])),
    gathers: groupBy(
      gathers.filter((gather) => canView(viewer, gather)),
      ({ cluster_id }) => cluster_id,
    ),
  };
}

/** Archives as one viewer sees them: siblings, duplicates and gathers that are closed to the viewer go unmentioned. */
export async function describeArchives(
  catalogue: Catalogue,
  rows: readonly ArchiveRow[],
  viewer: User,
): Promise<ArchiveDetails[]> {
  if (rows.length === 0) return [];
  const surroundings = await surroundingsOf(catalogue, rows, viewer);
  return rows.map((row) => describe(row, surroundings, viewer));
}

export async function describeArchive(catalogue: Catalogue, row: ArchiveRow, viewer: User): Promise<ArchiveDetails> {
  return (await describeArchives(catalogue, [row], viewer))[0] as ArchiveDetails;
}

function describe(row: ArchiveRow, around: Surroundings, viewer: User): ArchiveDetails {
  const [uploads, digest] = [around.uploads.get(row.id) ?? [], around.digests.get(row.id)];
  const copies = row.digest ? around.copies.get(row.digest) : undefined;
  const summary = row.summary ? (JSON.parse(row.summary) as IndexSummary) : NOT_INDEXED;
  const duplicate = copies?.find(({ state, created_at }) => state !== "failed" && created_at < row.created_at);
  const others = (ids: string[] = []): string[] => ids.filter((id) => id !== row.id);
  return {
    id: row.id,
    name: row.name,
    state: row.state,
    error: row.state === "failed" ? row.error : null,
    ...summary,
    problemCount: summary.problems.length,
    siblings: others(around.families.get(row.family)?.map(({ id }) => id)),
    health: digest ? { verdict: digest.verdict, headline: digest.headline } : null,
    clusterName: digest?.cluster_name ?? null,
    gathers: around.gathers.get(digest?.cluster_id ?? null)?.length ?? 1,
    caseNumber: row.case_number,
    createdAt: isoTime(row.created_at),
    uploadedBy: row.owner_name,
    expiresAt: row.expires_at === null ? null : isoTime(row.expires_at),
    synthetic: row.example !== null,
    progress: row.state === "indexing" ? progressOf(row, uploads) : null,
    revision: row.revision,
    updating: row.state === "indexing" && servedRevision(row) ? (row.renewal ?? "index") : null,
    reindexError: row.state === "ready" ? row.error : null,
    duplicateOf: duplicate?.id ?? null,
    uploads: uploads.map(({ id, name, size, received, sha256, complete, local_path, owner_id }) => ({
      id,
      name,
      bytes: local_path ? null : (size ?? received),
      sha256,
      complete: complete === 1,
      receivedBytes: received,
      sharedWith: others(around.holders.get(id)?.map(({ archive_id }) => archive_id)),
      canRemove: canManage(viewer, row) || canManage(viewer, { owner_id }),
    })),
    zones: JSON.parse(row.zones),
    access: JSON.parse(row.access),
    canManage: canManage(viewer, row),
    canRetry: row.error !== null && uploads.some((upload) => upload.complete),
  };
}

function progressOf(row: ArchiveRow, attached: AttachedUpload[]): Progress {
  const uploads = attached.filter((upload) => upload.complete || row.arriving);
  const job: JobProgress | null = row.progress ? JSON.parse(row.progress) : null;
  const receivedBytes = uploads.reduce((sum, upload) => sum + upload.received, 0);
  const total = uploads.reduce((sum, upload) => sum + (upload.size ?? Number.NaN), 0);
  const progress: Progress = {
    phase: row.lease_until > Date.now() ? "reading" : "queued",
    receivedBytes,
    totalBytes: Number.isNaN(total) ? null : total,
    readBytes: 0,
    unpackedBytes: 0,
    files: 0,
    secondsLeft: null,
    ...job,
  };
  const [upload] = uploads;
  if (!row.arriving || !upload) return progress;
  const rate = Date.now() - upload.updated_at < RATE_GOOD_FOR_MS ? upload.bytes_per_second : null;
  const toArrive = rate && upload.size ? Math.ceil((upload.size - receivedBytes) / rate) : null;
  return { ...progress, phase: "uploading", secondsLeft: toArrive && Math.max(toArrive, progress.secondsLeft ?? 0) };
}
