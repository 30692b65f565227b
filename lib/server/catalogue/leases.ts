// The catalogue, not the queue, says what must be indexed and who may: a lost or repeated message costs nothing.

import { sql } from "kysely";
import { hostingIn } from "../../model/hosting";
import type { Manifest } from "../../model/manifest";
import { randomId } from "../ids";
import { indexKey } from "../storage/archive-store";
import { discard } from "../storage/garbage";
import {
  type AttachedUpload,
  AWAITING_JOB,
  detachUploads,
  findArchive,
  type IndexSummary,
  NO_INDEX,
  servedRevision,
} from "./archives";
import { type Share, shareOfCluster } from "./cluster-shares";
import type { ArchiveRow, Catalogue } from "./schema";

/** Long enough for the requests that are reading a replaced index to end. */
const REPLACED_INDEX_GRACE_MS = 60_000;
const JOB_OVER = { lease_id: null, lease_until: 0, progress: null } as const;

/** Archives that need a job and have none: first indexes, then those that people asked for, then renewals, the newest first. */
export function waitingArchives(
  catalogue: Catalogue,
): Promise<Pick<ArchiveRow, "id" | "arriving" | "revision" | "renewal">[]> {
  return catalogue
    .selectFrom("archives")
    .select(["id", "arriving", "revision", "renewal"])
    .where("state", "=", "indexing")
    .where("lease_until", "<", Date.now())
    .orderBy(sql`revision is not null`)
    .orderBy(sql`renewal is not null`)
    .orderBy(sql`case when renewal is null then created_at else -created_at end`)
    .execute();
}

/** For a process that is alone with its catalogue: whoever held these leases is gone. */
export async function dropAllLeases(catalogue: Catalogue): Promise<void> {
  await catalogue
    .updateTable("archives")
    .set({ ...JOB_OVER, attempts: 0 })
    .where("state", "=", "indexing")
    .execute();
}

/** The state in which a job that failed or was cancelled leaves an archive: an older index stays in service. */
export function withoutNewIndex(archive: ArchiveRow, error: string): Partial<ArchiveRow> {
  return { ...JOB_OVER, state: servedRevision(archive) ? "ready" : "failed", error };
}

/** The right to index one archive. Every write is conditional on still holding it. */
export class Lease {
  private constructor(
    private readonly catalogue: Catalogue,
    private readonly seconds: number,
    readonly id: string,
    readonly archive: ArchiveRow,
  ) {}

  static async claim(catalogue: Catalogue, archiveId: string, seconds: number): Promise<Lease | null> {
    const id = randomId();
    await catalogue
      .updateTable("archives")
      .set({ lease_id: id, lease_until: Date.now() + seconds * 1000, progress: null, attempts: sql`attempts + 1` })
      .where("id", "=", archiveId)
      .where("state", "=", "indexing")
      .where("lease_until", "<", Date.now())
      .execute();
    const archive = await findArchive(catalogue, archiveId);
    return archive?.lease_id === id ? new Lease(catalogue, seconds, id, archive) : null;
  }

  /** False once the lease is lost. */
  renew(progress: object | null): Promise<boolean> {
    return this.write({
      lease_until: Date.now() + this.seconds * 1000,
      progress: progress && JSON.stringify(progress),
    });
  }

  /** Hands the job back untried. */
  async release(columns: Partial<ArchiveRow> = {}): Promise<void> {
    await this.write({ ...JOB_OVER, attempts: this.archive.attempts - 1, ...columns });
  }

  /** `refused` uploads can never be indexed, so they are not kept. */
  async fail(message: string, refused: AttachedUpload[] = []): Promise<void> {
    await this.catalogue.transaction().execute(async (transaction) => {
      const columns = withoutNewIndex(this.archive, message);
      if (!(await this.write(refused.length > 0 ? { ...columns, arriving: 0 } : columns, transaction))) return;
      await detachUploads(transaction, this.archive.id, refused);
    });
  }

  /** Puts the published index into service, and gives the upload's other clusters archives, whose ids it returns. */
  commit(
    manifest: Manifest,
    uploads: AttachedUpload[],
    handOver: (transaction: Catalogue) => Promise<void>,
  ): Promise<string[] | null> {
    const { cluster, counts, collectedAt, problems, incomplete, clusters, clusterKey } = manifest;
    const summary: IndexSummary = { cluster, counts, collectedAt, problems, incomplete, hosting: hostingIn(manifest) };
    const known = new Set<string>(JSON.parse(this.archive.known_clusters));
    const shareOf = (key: string): Share<AttachedUpload> => shareOfCluster(key, clusters, uploads);
    const own = shareOf(clusterKey);
    const indexed: Partial<ArchiveRow> = {
      ...JOB_OVER,
      state: "ready",
      revision: this.id,
      index_format: manifest.format,
      analysis_version: manifest.analysis?.version ?? 0,
      analysis_rules: manifest.analysis?.ownRules ?? "",
      renewal: null,
      renew_after: 0,
      summary: JSON.stringify(summary),
    };
    // Analysis reads no upload, so all that is known of them and of their clusters stays.
    const readUploads = this.archive.renewal !== "analysis";
    if (readUploads) {
      indexed.cluster_key = clusterKey;
      indexed.known_clusters = JSON.stringify(own.clusterKeys);
    }
    return this.catalogue.transaction().execute(async (transaction) => {
      if (!(await this.write(indexed, transaction))) return null;
      await handOver(transaction);
      const { id, revision } = this.archive;
      if (revision) await discard(transaction, indexKey(id, revision), REPLACED_INDEX_GRACE_MS);
      if (!readUploads) return [];
      const uploadIds = uploads.map((upload) => upload.id);
      await transaction
        .updateTable("archive_uploads")
        .set({ indexed: 1 })
        .where("archive_id", "=", id)
        .where("upload_id", "in", uploadIds)
        .execute();
      // Read again: its name and its access may have changed while it was indexed.
      const archive = (await findArchive(transaction, id)) as ArchiveRow;
      const others = clusters.filter(({ key }) => key !== clusterKey && !known.has(key));
      const siblings: string[] = [];
      for (const { key } of others) siblings.push(await insertSibling(transaction, archive, key, shareOf(key)));
      await detachUploads(
        transaction,
        id,
        uploads.filter((upload) => !own.uploads.includes(upload)),
      );
      return siblings;
    });
  }

  private async write(columns: Partial<ArchiveRow>, catalogue: Catalogue = this.catalogue): Promise<boolean> {
    const result = await catalogue
      .updateTable("archives")
      .set(columns)
      .where("id", "=", this.archive.id)
      .where("lease_id", "=", this.id)
      .executeTakeFirst();
    return result.numUpdatedRows > 0;
  }
}

async function insertSibling(
  catalogue: Catalogue,
  archive: ArchiveRow,
  clusterKey: string,
  { uploads, clusterKeys }: Share<AttachedUpload>,
): Promise<string> {
  const id = randomId();
  await catalogue
    .insertInto("archives")
    .values({
      ...archive,
      ...AWAITING_JOB,
      id,
      name: `${archive.name} (${clusterKey || "top folder"})`,
      created_at: Date.now(),
      cluster_key: clusterKey,
      known_clusters: JSON.stringify(clusterKeys),
      example: null,
      digest: null,
      ...NO_INDEX,
    })
    .execute();
  await catalogue
    .insertInto("archive_uploads")
    .values(uploads.map((upload) => ({ archive_id: id, upload_id: upload.id, added_at: upload.added_at, indexed: 0 })))
    .execute();
  return id;
}
