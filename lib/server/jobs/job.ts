import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../model/errors";
import { isUnavailable } from "../api-error";
import { type AttachedUpload, uploadsOf } from "../catalogue/archives";
import type { Lease } from "../catalogue/leases";
import { DISK_FULL_MESSAGE, isDiskFull } from "../disk-full";
import { errorCode } from "../log";
import { type HandOver, prepareHandOver } from "../marks/hand-over";
import { indexKey, uploadKey } from "../storage/archive-store";
import { removeTree } from "../storage/files";
import { discard } from "../storage/garbage";
import type { Stores } from "../stores";
import type { JobProcess } from "./job-process";
import type { JobPart, JobProgress, JobResult, Uploads } from "./protocol";
import { checkOriginal, ownRules } from "./renewals";

const TICK_MS = 250;
/** A job does not hold its memory for an upload that has stopped arriving. It starts anew when that is complete. */
const STALLED_MS = 120_000;

export interface JobOutcome {
  type: JobResult["type"];
  /** Archives that now wait for a job because of this one. */
  followUps: string[];
}

/** One attempt at indexing an archive, from its lease to the catalogue's record of how it ended. */
export class Job {
  private readonly dir: string;
  private readonly startedAt = Date.now();
  private readonly stopped = new AbortController();
  private uploads: AttachedUpload[] = [];
  private arriving: boolean;
  private handOver: HandOver = async () => {};
  private ticking: Promise<void> = Promise.resolve();
  private wakeOnArrival = (): void => {};

  constructor(
    private readonly stores: Stores,
    private readonly lease: Lease,
    private readonly child: JobProcess,
  ) {
    this.dir = join(stores.workDir, lease.id);
    this.arriving = lease.archive.arriving === 1;
    child.progress = null;
  }

  async run(): Promise<JobOutcome> {
    let timer: NodeJS.Timeout | undefined;
    let ended = false;
    const beat = async (): Promise<void> => {
      await this.tick();
      if (!ended) timer = setTimeout(beat, TICK_MS);
    };
    timer = setTimeout(beat, TICK_MS);
    try {
      const result = await this.build().catch((error: unknown) => this.resultOf(error));
      // First, since recording a full disk needs space.
      if (!this.child.idle) await this.child.stop();
      await removeTree(this.dir);
      return await this.record(result);
    } finally {
      ended = true;
      clearTimeout(timer);
      await this.ticking;
    }
  }

  stop(): void {
    this.stopped.abort();
    this.wakeOnArrival();
    void this.child.stop();
  }

  /** Renews the lease, stores the progress, and looks whether the upload has ended. */
  tick(): Promise<void> {
    this.ticking = this.ticking
      .then(async () => {
        if (!(await this.lease.renew(this.progress()))) return this.stop();
        if (this.arriving && this.uploads.length > 0) await this.watchUpload();
      })
      // The work goes on through an outage; whether the lease survived it shows afterwards.
      .catch((error: unknown) => this.stores.log.debug({ error }, "lease not renewed"));
    return this.ticking;
  }

  private async watchUpload(): Promise<void> {
    const [upload] = await uploadsOf(this.stores.catalogue, this.lease.archive.id);
    if (!upload || (!upload.complete && Date.now() - upload.updated_at > STALLED_MS)) return this.stop();
    this.uploads = [upload];
    if (!upload.complete) return;
    this.arriving = false;
    this.child.uploadCompleted();
    this.wakeOnArrival();
  }

  private async build(): Promise<JobResult> {
    const { archive } = this.lease;
    const { catalogue, store } = this.stores;
    await mkdir(this.dir);
    const outDir = join(this.dir, "index");
    await mkdir(outDir);
    const held =
      archive.renewal === "analysis" ? await store.holdIndex(indexKey(archive.id, archive.revision as string)) : null;
    let result: JobResult;
    try {
      const input = held ? { indexDir: held.dir } : await this.fetchUploads();
      const ended = this.child.run({ ...input, outDir, rules: await ownRules(this.stores) });
      // The last byte may have come meanwhile, and the process takes word of it for its latest job.
      if (!this.arriving) this.child.uploadCompleted();
      result = await ended;
    } finally {
      held?.release();
    }
    if (result.type !== "indexed") return result;
    // A tar's end marker can come before the upload's last byte.
    if (this.arriving && !this.stopped.signal.aborted) {
      await new Promise<void>((resolve) => {
        this.wakeOnArrival = resolve;
      });
    }
    this.stopped.signal.throwIfAborted();
    this.handOver = await prepareHandOver(this.stores, this.lease, outDir);
    const key = indexKey(archive.id, this.lease.id);
    await discard(catalogue, key);
    try {
      await store.publishIndex(key, outDir);
    } finally {
      // Again, in case the lease was lost and the first entry collected while files were still being written.
      await discard(catalogue, key);
    }
    return result;
  }

  private async fetchUploads(): Promise<Uploads> {
    const { archive } = this.lease;
    const { catalogue, settings } = this.stores;
    const attached = await uploadsOf(catalogue, archive.id);
    this.uploads = attached.filter((upload) => upload.complete || this.arriving);
    this.arriving = this.uploads.some((upload) => !upload.complete);
    const parts: JobPart[] = [];
    for (const upload of this.uploads) {
      const { name, complete, at_top } = upload;
      parts.push({ name, growing: !complete, atTop: at_top === 1, file: await this.localFile(upload) });
    }
    for (const [position, upload] of this.uploads.entries()) {
      if (archive.renewal === "upgrade") await checkOriginal(upload, (parts[position] as JobPart).file);
    }
    return {
      parts,
      limits: settings.limits,
      cluster: archive.cluster_key ?? undefined,
      zones: JSON.parse(archive.zones),
    };
  }

  private async localFile(upload: AttachedUpload): Promise<string> {
    const key = uploadKey(upload.id);
    const inPlace = upload.local_path ?? this.stores.store.fileOf(key);
    if (inPlace) return inPlace;
    const copy = join(this.dir, upload.id);
    await writeFile(copy, this.stores.store.read(key, upload.received), { signal: this.stopped.signal });
    return copy;
  }

  private resultOf(error: unknown): JobResult {
    if (this.stopped.signal.aborted) return { type: "interrupted" };
    if (error instanceof InputError) return { type: "failed", message: error.message };
    this.stores.log.error({ archive: this.lease.archive.id, error }, "job failed");
    if (isUnavailable(error)) return { type: "interrupted" };
    if (isDiskFull(error)) return { type: "failed", message: DISK_FULL_MESSAGE };
    const cause = errorCode(error) ?? "see the server's log";
    return { type: "failed", message: `The upload could not be read, or its index stored (${cause}). Retry.` };
  }

  private async record(result: JobResult): Promise<JobOutcome> {
    const { lease } = this;
    if (result.type === "indexed") {
      const siblings = await lease.commit(result.manifest, this.uploads, this.handOver);
      return siblings ? { type: "indexed", followUps: siblings } : { type: "interrupted", followUps: [] };
    }
    const knownClusters: string[] = JSON.parse(lease.archive.known_clusters);
    if (result.type === "refused" && result.code === "unknown_cluster" && knownClusters.length === 1) {
      // Added files have told us the id of the cluster that was known by its folder.
      await lease.release({ cluster_key: null });
      return { type: "interrupted", followUps: [lease.archive.id] };
    }
    if (result.type === "refused") {
      await lease.fail(
        result.message,
        this.uploads.filter((upload) => !upload.indexed),
      );
    } else if (result.type === "failed" && !this.arriving) {
      await lease.fail(result.message);
    } else {
      await lease.release();
    }
    return { type: result.type, followUps: [] };
  }

  private progress(): JobProgress | null {
    const { progress } = this.child;
    const phase = this.lease.archive.renewal === "analysis" ? "analysing" : "reading";
    if (!progress) return { phase, readBytes: 0, unpackedBytes: 0, files: 0, secondsLeft: null };
    const total = this.uploads.reduce((sum, upload) => sum + (upload.size ?? Number.NaN), 0);
    const seconds = (Date.now() - this.startedAt) / 1000;
    const predictable = progress.phase === "reading" && progress.readBytes > 0 && total >= progress.readBytes;
    const secondsLeft = predictable ? Math.ceil((seconds * (total - progress.readBytes)) / progress.readBytes) : null;
    return { ...progress, secondsLeft };
  }
}
