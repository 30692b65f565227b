import { setTimeout } from "node:timers/promises";
import { sql } from "kysely";
import PgBoss from "pg-boss";
import { POSTGRES_TIMEOUTS } from "../catalogue/connect";
import { waitingArchives } from "../catalogue/leases";
import type { Stores } from "../stores";
import { type JobQueue, SEARCH_EVERY_MS } from "./job-queue";
import type { JobRunner } from "./job-runner";

const QUEUE = "index-archive";
const POLL_MS = 500;

/**
 * For any number of processes on one PostgreSQL. pg-boss hands each message to one free worker. It cannot tell a long
 * job from a dead worker, so the catalogue's lease does: when one lapses, the archive is queued again.
 */
export class SharedQueue implements JobQueue {
  private readonly boss: PgBoss;
  private slots: Promise<void>[] = [];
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
    // pg-boss makes a queue's table without a lock, and two processes that do so together deadlock.
    await this.stores.catalogue.transaction().execute(async (transaction) => {
      await sql`SELECT pg_advisory_xact_lock(hashtext(${QUEUE}))`.execute(transaction);
      await this.boss.start();
      // "short" keeps at most one waiting message per archive.
      await this.boss.createQueue(QUEUE, { name: QUEUE, policy: "short", retryLimit: 0 });
    });
    this.timer = setInterval(() => this.search(), SEARCH_EVERY_MS).unref();
    this.slots = Array.from({ length: this.stores.settings.jobs }, () => this.work());
    this.search();
  }

  notify(archiveId?: string): void {
    if (archiveId) this.runner.nudge(archiveId);
    this.search();
  }

  async close(): Promise<void> {
    if (this.timer) clearInterval(this.timer);
    this.timer = null;
    await this.searching;
    await this.runner.close();
    await Promise.all(this.slots);
    await this.boss.stop({ timeout: 2000 });
  }

  /** Not pg-boss's own loop, which ends the process if the database is down when a job finishes. */
  private async work(): Promise<void> {
    while (this.timer) {
      const archiveId = await this.take().catch((error: unknown) => this.stores.log.debug({ error }, "queue not read"));
      await (archiveId ? this.run(archiveId) : setTimeout(POLL_MS));
    }
  }

  /** The message is done with once it is taken: from then on the lease speaks for the job. */
  private async take(): Promise<string | undefined> {
    const [message] = await this.boss.fetch<{ archiveId: string }>(QUEUE);
    if (message) await this.boss.deleteJob(QUEUE, message.id);
    return message?.data.archiveId;
  }

  private async run(archiveId: string): Promise<void> {
    try {
      if ((await this.runner.run(archiveId)).length > 0) this.search();
    } catch (error) {
      this.stores.log.error({ archive: archiveId, error }, "job not recorded");
    }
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
    for (const { id, revision, renewal } of waiting.slice(0, 100)) {
      await this.boss.send(QUEUE, { archiveId: id }, { singletonKey: id, priority: renewal ? 0 : revision ? 1 : 2 });
    }
  }
}
