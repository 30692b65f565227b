import PgBoss from "pg-boss";
import { POSTGRES_TIMEOUTS } from "../catalogue/connect";
import { waitingArchives } from "../catalogue/leases";
import type { Stores } from "../services";
import { type JobQueue, SEARCH_EVERY_MS } from "./job-queue";
import type { JobRunner } from "./job-runner";

const QUEUE = "index-archive";

/**
 * For any number of processes on one PostgreSQL. pg-boss hands each message to one free worker. It cannot tell a long
 * job from a dead worker, so the catalogue's lease does: when one lapses, the archive is queued again.
 */
export class SharedQueue implements JobQueue {
  private readonly boss: PgBoss;
  private readonly running = new Set<Promise<unknown>>();
  private timer: NodeJS.Timeout | null = null;
  private searching: Promise<void> | null = null;

  constructor(
    private readonly stores: Stores,
    private readonly runner: JobRunner,
    connectionString: string,
  ) {
    this.boss = new PgBoss({ connectionString, ...POSTGRES_TIMEOUTS, max: 3, schedule: false, deleteAfterDays: 1 });
    this.boss.on("error", (error) => stores.log.debug({ error }, "queue unavailable"));
  }

  async start(): Promise<void> {
    await this.boss.start();
    // "short" keeps at most one waiting message per archive.
    await this.boss.createQueue(QUEUE, { name: QUEUE, policy: "short", retryLimit: 0, expireInHours: 23 });
    for (let slot = 0; slot < this.stores.settings.jobs; slot++) {
      await this.boss.work<{ archiveId: string }>(QUEUE, { pollingIntervalSeconds: 0.5 }, async (messages) => {
        for (const { data } of messages) await this.run(data.archiveId);
      });
    }
    this.timer = setInterval(() => this.search(), SEARCH_EVERY_MS).unref();
    this.search();
  }

  notify(archiveId: string): void {
    this.runner.nudge(archiveId);
    this.search();
  }

  async close(): Promise<void> {
    if (this.timer) clearInterval(this.timer);
    this.timer = null;
    await this.searching;
    await this.runner.close();
    await Promise.all(this.running);
    await this.boss.stop({ timeout: 2000 });
  }

  private async run(archiveId: string): Promise<void> {
    const ended = this.runner.run(archiveId).then(
      (followUps) => followUps.length > 0 && this.search(),
      (error: unknown) => this.stores.log.error({ archive: archiveId, error }, "job not recorded"),
    );
    this.running.add(ended);
    await ended;
    this.running.delete(ended);
  }

  private search(): void {
    if (!this.timer) return;
    const searching: Promise<void> = (this.searching ?? Promise.resolve())
      .then(() => this.sendWaiting())
      .catch((error: unknown) => this.stores.log.debug({ error }, "queue not searched"))
      .finally(() => {
        if (this.searching === searching) this.searching = null;
      });
    this.searching = searching;
  }

  private async sendWaiting(): Promise<void> {
    if (!this.timer) return;
    const waiting = (await waitingArchives(this.stores.catalogue)).filter((archive) => !archive.arriving);
    // After an upgrade thousands may wait. The first few keep every worker busy until the next search.
    for (const { id, revision } of waiting.slice(0, 100)) {
      await this.boss.send(QUEUE, { archiveId: id }, { singletonKey: id, priority: revision ? 0 : 1 });
    }
  }
}
