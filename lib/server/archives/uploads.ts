import { createHash, type Hash } from "node:crypto";
import type { User } from "../../model/api";
import { LIMIT_SETTINGS } from "../../model/limits";
import { ApiError, badRequest, conflict, notFound } from "../api-error";
import {
  AWAITING_JOB,
  expiryFromNow,
  findArchive,
  insertUpload,
  newArchiveRow,
  newUploadRow,
  updateArchive,
  uploadsOf,
} from "../catalogue/archives";
import { flushCatalogue } from "../catalogue/connect";
import type { ArchiveRow, UploadRow } from "../catalogue/schema";
import type { JobQueue } from "../jobs/job-queue";
import { uploadKey } from "../storage/archive-store";
import { discard } from "../storage/garbage";
import type { Stores } from "../stores";
import { Transfer } from "./transfer";

const MOST_KEPT_HASHES = 1000;

export interface NewUpload {
  fileName: string;
  size: number | null;
  resumable: boolean;
  metadata?: string | null;
  /** An archive to add to, or the columns of a new one. */
  target: { existing: ArchiveRow } | Partial<ArchiveRow>;
}

export interface StartedUpload {
  archiveId: string;
  upload: UploadRow;
}

/** The upload was cancelled, deleted, refused or continued elsewhere while bytes were still being written. */
export class UploadSuperseded extends Error {
  constructor(readonly sawLastByte: boolean) {
    super("The upload is no longer where this request left it.");
  }
}

/** Takes in the bytes of plain and resumable uploads alike. The catalogue's `received` is the only offset there is. */
export class Uploads {
  private readonly active = new Map<string, { archiveId: string; transfer: Transfer; ended: Promise<unknown> }>();
  /** Digests so far, which save reading an upload back if all its chunks come to this process. */
  private readonly hashes = new Map<string, { hash: Hash; offset: number }>();

  constructor(
    private readonly stores: Stores,
    private readonly queue: JobQueue,
  ) {}

  async begin(user: User, { fileName, size, resumable, metadata = null, target }: NewUpload): Promise<StartedUpload> {
    const { catalogue, settings } = this.stores;
    const existing = "existing" in target ? target.existing : null;
    if (existing?.arriving) throw conflict("This archive's first upload is not complete. Add files once it is.");
    const earlier = existing ? await uploadsOf(catalogue, existing.id) : [];
    if (size === 0) throw emptyUpload();
    const earlierBytes = earlier.reduce((sum, upload) => sum + (upload.size ?? upload.received), 0);
    if (earlierBytes + (size ?? 0) > settings.limits.maxUploadBytes) throw this.tooLarge();
    // A part's name begins its entries' paths, which must stay distinct.
    let name = fileName;
    for (let number = earlier.length + 1; earlier.some((upload) => upload.name === name); number++) {
      name = `added-${number}/${fileName}`;
    }
    const upload = newUploadRow(user, {
      name,
      size,
      metadata,
      resumable: resumable ? 1 : 0,
      at_top: earlier.length ? 0 : 1,
    });
    const archive =
      existing ?? newArchiveRow(user, { name: fileName, expires_at: expiryFromNow(settings.retentionDays), ...target });
    await insertUpload(catalogue, existing ? existing.id : archive, upload);
    this.queue.notify(archive.id);
    return { archiveId: archive.id, upload };
  }

  /** Appends a body at the upload's offset, and returns the new one. With the last byte the archive is queued. */
  async receive(user: User, started: StartedUpload, body: ReadableStream<Uint8Array> | null): Promise<number> {
    const { archiveId, upload } = started;
    if (this.active.has(upload.id)) throw conflict("Another request is writing to this upload. Ask for its offset.");
    const transfer = new Transfer(body, (upload.size ?? this.stores.settings.limits.maxUploadBytes) - upload.received);
    const received = this.write(user, started, transfer);
    this.active.set(upload.id, { archiveId, transfer, ended: received.catch(() => {}) });
    try {
      return await received;
    } finally {
      this.active.delete(upload.id);
    }
  }

  /** A client that resumes has given up its earlier request, though that connection may look alive for minutes. */
  async interrupt(uploadId: string): Promise<void> {
    const active = this.active.get(uploadId);
    active?.transfer.interrupt();
    await active?.ended;
  }

  async interruptFor(archiveId: string): Promise<void> {
    for (const [id, active] of this.active) if (active.archiveId === archiveId) await this.interrupt(id);
  }

  async interruptAll(): Promise<void> {
    await Promise.all([...this.active.keys()].map((id) => this.interrupt(id)));
  }

  /** Why an archive no longer has an upload, for the client that was sending it. */
  async explainLoss(archiveId: string): Promise<ApiError> {
    const archive = await findArchive(this.stores.catalogue, archiveId);
    return archive?.state === "failed" && archive.error
      ? new ApiError(422, "unusable_input", archive.error)
      : notFound("This upload was cancelled or has expired. Start it again.");
  }

  private async write(user: User, { archiveId, upload }: StartedUpload, transfer: Transfer): Promise<number> {
    const { store, catalogue, metrics } = this.stores;
    const kept = this.hashes.get(upload.id);
    this.hashes.delete(upload.id);
    const hash = upload.received === 0 ? createHash("sha256") : kept?.offset === upload.received ? kept.hash : null;
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of transfer.chunks()) {
        hash?.update(chunk);
        yield chunk;
      }
    }
    const startedAt = Date.now();
    let stored = upload.received;
    await store.append(uploadKey(upload.id), stored, hashed(), async (offset) => {
      const rate = ((offset - upload.received) * 1000) / Math.max(1, Date.now() - startedAt);
      const { numUpdatedRows } = await catalogue
        .updateTable("uploads")
        .set({ received: offset, bytes_per_second: rate, updated_at: Date.now() })
        .where(
          "id",
          "in",
          catalogue.selectFrom("archive_uploads").select("upload_id").where("upload_id", "=", upload.id),
        )
        .where("received", "=", stored)
        .executeTakeFirst();
      if (numUpdatedRows === 0n) throw await this.superseded(archiveId, upload.id, transfer);
      metrics.uploadedBytes.inc(offset - stored);
      stored = offset;
    });
    if (transfer.ending === "overflow") {
      throw upload.size === null ? this.tooLarge() : badRequest("The body goes past the length that was declared.");
    }
    if (upload.size === null ? transfer.ending === "complete" : stored === upload.size) {
      if (stored === 0) throw emptyUpload();
      await this.finish(user, { archiveId, upload: { ...upload, received: stored } }, hash);
      return stored;
    }
    if (hash && upload.resumable) this.hashes.set(upload.id, { hash, offset: stored });
    for (const oldest of [...this.hashes.keys()].slice(0, -MOST_KEPT_HASHES)) this.hashes.delete(oldest);
    if (transfer.ending === "complete" && upload.resumable) return stored;
    const advice = upload.resumable ? "Ask for its offset, and continue from there." : "Send it again.";
    throw new ApiError(503, "upload_interrupted", `The upload was interrupted after ${stored} bytes. ${advice}`);
  }

  private async superseded(archiveId: string, uploadId: string, transfer: Transfer): Promise<UploadSuperseded> {
    const { catalogue } = this.stores;
    const attached = (await uploadsOf(catalogue, archiveId)).some(({ id }) => id === uploadId);
    // Its bytes may have been collected before our last ones landed.
    if (!attached) await discard(catalogue, uploadKey(uploadId));
    return new UploadSuperseded(transfer.ending === "complete");
  }

  /** Also for an upload whose last byte was stored just before a crash. */
  async finish(user: User, { archiveId, upload }: StartedUpload, hashed: Hash | null = null): Promise<void> {
    const { catalogue, store, settings, accessLog } = this.stores;
    const hash = hashed ?? createHash("sha256");
    if (!hashed) for await (const chunk of store.read(uploadKey(upload.id), upload.received)) hash.update(chunk);
    const sha256 = hash.digest("hex");
    await catalogue.transaction().execute(async (transaction) => {
      const { numUpdatedRows } = await transaction
        .updateTable("uploads")
        .set({ complete: 1, size: upload.received, sha256 })
        .where("id", "=", upload.id)
        .where("complete", "=", 0)
        .executeTakeFirst();
      const archive = await findArchive(transaction, archiveId);
      const attached = await uploadsOf(transaction, archiveId);
      if (!archive || !attached.some(({ id }) => id === upload.id)) throw new UploadSuperseded(true);
      if (numUpdatedRows === 0n) return;
      // A first upload's job may be running already.
      const columns = archive.arriving ? { arriving: 0 as const, digest: sha256 } : { ...AWAITING_JOB, digest: null };
      await updateArchive(transaction, archiveId, columns);
      await accessLog.record(user.login, "upload", archive, upload.name, transaction);
    });
    this.queue.notify(archiveId);
    await flushCatalogue(settings);
  }

  private tooLarge(): ApiError {
    const limit = this.stores.settings.limits.maxUploadBytes;
    const message = `The upload is past the limit of ${limit} bytes for one archive. Send less, or raise ${LIMIT_SETTINGS.maxUploadBytes}.`;
    return new ApiError(413, "limit_exceeded", message);
  }
}

function emptyUpload(): ApiError {
  const message = "The file is empty. Send the must-gather's archive, such as a .tar.gz, as the body of the request.";
  return new ApiError(400, "unusable_input", message);
}
