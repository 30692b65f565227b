import { Lease } from "../catalogue/leases";
import { collectGarbage } from "../storage/garbage";
import type { Stores } from "../stores";
import { Job } from "./job";
import { JobProcess } from "./job-process";

/** An archive that takes its whole machine down must not do so to one worker after another for ever. */
const MOST_ATTEMPTS = 5;

/** Runs this process's jobs. How many at once, and which, is the queue's business. */
export class JobRunner {
  private readonly running = new Map<Job, { archiveId: string; ended: Promise<unknown> }>();
  private spare: JobProcess | null = null;
  private keepsSpare = false;
  private closed = false;

  constructor(
    private readonly stores: Stores,
    private readonly script: string,
  ) {}

  /** From now on a process waits with its code loaded, so that indexing starts with an upload's first byte. */
  keepWarm(): void {
    this.keepsSpare = true;
    if (!this.closed && !this.spare?.idle) this.keep(new JobProcess(this.script));
  }

  /** Does nothing unless the archive waits for a job. Returns the archives that wait because of this one. */
  async run(archiveId: string): Promise<string[]> {
    const { catalogue, store, settings, log, metrics } = this.stores;
    const lease = this.closed ? null : await Lease.claim(catalogue, archiveId, settings.jobLeaseSeconds);
    if (!lease) return [];
    if (this.closed) return lease.release().then(() => []);
    if (lease.archive.attempts > MOST_ATTEMPTS) {
      await lease.fail(`${MOST_ATTEMPTS} workers died while indexing this. Give them more memory, then retry.`);
      return [];
    }
    const child = this.takeSpare() ?? new JobProcess(this.script);
    const job = new Job(this.stores, lease, child);
    const stopTimer = metrics.jobs.startTimer();
    log.info({ archive: archiveId, jobPid: child.pid }, "job started");
    const ended = job.run();
    this.running.set(job, { archiveId, ended: ended.catch(() => {}) });
    try {
      const { type: outcome, followUps } = await ended;
      log.info({ archive: archiveId, outcome, seconds: stopTimer({ outcome }) }, "job ended");
      await collectGarbage(catalogue, store).catch((error: unknown) => log.warn({ error }, "garbage not collected"));
      return followUps;
    } finally {
      this.running.delete(job);
      this.offerSpare(child);
      if (this.keepsSpare) this.keepWarm();
    }
  }

  /** Has the archive's job, if it runs here, look at the catalogue now rather than at its next tick. */
  nudge(archiveId: string): void {
    for (const [job, run] of this.running) if (run.archiveId === archiveId) void job.tick();
  }

  /** Ends the archive's job, if it runs here, and waits until its files are gone. */
  async stop(archiveId?: string): Promise<void> {
    const chosen = [...this.running].filter(([, run]) => archiveId === undefined || run.archiveId === archiveId);
    for (const [job] of chosen) job.stop();
    await Promise.all(chosen.map(([, run]) => run.ended));
  }

  /** Unfinished jobs are handed back, for another worker or the next start. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.stop(), this.spare?.stop()]);
  }

  takeSpare(): JobProcess | null {
    const { spare } = this;
    this.spare = null;
    return spare?.idle ? spare : null;
  }

  /** Starting a process costs more than a small job, and new rules bring one job for every archive. */
  offerSpare(child: JobProcess): void {
    if (child.idle && !this.closed && !this.spare?.idle) this.keep(child);
    else void child.stop();
  }

  private keep(spare: JobProcess): void {
    this.spare = spare;
    this.stores.log.debug({ jobPid: spare.pid }, "job process waiting");
  }
}
