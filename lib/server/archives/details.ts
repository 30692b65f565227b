import type { ArchiveDetails, Progress, User } from "../../model/api";
import { canManage, canView } from "../auth/access";
import { type AttachedUpload, type IndexSummary, servedRevision, uploadsOf } from "../catalogue/archives";
import { type ArchiveRow, type Catalogue, isoTime } from "../catalogue/schema";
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

/** Archives as one viewer sees them: siblings and duplicates that are closed to the viewer go unmentioned. */
export async function describeArchives(
  catalogue: Catalogue,
  rows: readonly ArchiveRow[],
  viewer: User,
): Promise<ArchiveDetails[]> {
  if (rows.length === 0) return [];
  const families = rows.map((row) => row.family);
  const digests = rows.map((row) => row.digest ?? "");
  const [uploads, relatives] = await Promise.all([
    uploadsOf(catalogue, ...rows.map((row) => row.id)),
    catalogue
      .selectFrom("archives")
      .select(["id", "family", "digest", "state", "created_at", "owner_id", "access"])
      .where((sql) => sql.or([sql("family", "in", families), sql("digest", "in", digests)]))
      .orderBy("created_at")
      .execute(),
  ]);
  const visible = relatives.filter((relative) => canView(viewer, relative));
  return rows.map((row) => {
    const own = uploads.filter((upload) => upload.archive_id === row.id);
    return describe(row, own, visible, viewer);
  });
}

export async function describeArchive(catalogue: Catalogue, row: ArchiveRow, viewer: User): Promise<ArchiveDetails> {
  return (await describeArchives(catalogue, [row], viewer))[0] as ArchiveDetails;
}

function describe(row: ArchiveRow, uploads: AttachedUpload[], relatives: Relative[], viewer: User): ArchiveDetails {
  const duplicate = relatives.find(
    ({ digest, state, created_at }) =>
      digest && digest === row.digest && state !== "failed" && created_at < row.created_at,
  );
  return {
    id: row.id,
    name: row.name,
    state: row.state,
    error: row.state === "failed" ? row.error : null,
    ...(row.summary ? (JSON.parse(row.summary) as IndexSummary) : NOT_INDEXED),
    siblings: relatives.filter(({ id, family }) => family === row.family && id !== row.id).map(({ id }) => id),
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
    uploads: uploads.map(({ id, name, size, received, sha256, complete, local_path }) => ({
      id,
      name,
      bytes: local_path ? null : (size ?? received),
      sha256,
      complete: complete === 1,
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
