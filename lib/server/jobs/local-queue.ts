import { waitingArchives } from "../catalogue/leases";
import type { Stores } from "../stores";
import { type JobQueue, SEARCH_EVERY_MS } from "./job-queue";
import type { JobRunner } from "./job-runner";

/**
 * For a process that is alone with its catalogue. When nothing else runs, a job starts on an upload that is still
 * arriving. Until that upload is complete its job takes no slot, so a slow line holds nobody up.
 */
export class LocalQueue implements JobQueue {
  private readonly running = new Map<string, Promise<void>>();
  /** Each upload gets one early start: if that job ends first, the next waits for the last byte. */
  private startedEarly = new Set<string>();
  private searching: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | null = null;

  constructor(
    private readonly stores: Stores,
    private readonly runner: JobRunner,
  ) {}

  async start(): Promise<void> {
    this.timer = setInterval(() => this.search(), SEARCH_EVERY_MS).unref();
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
    await Promise.all(this.running.values());
  }

  private search(): void {
    this.searching = this.searching
      .then(() => (this.timer ? this.startJobs() : undefined))
      .catch((error: unknown) => this.stores.log.error({ error }, "queue not searched"));
  }

  private async startJobs(): Promise<void> {
    const { catalogue, store, settings } = this.stores;
    const arrivingRows = await catalogue.selectFrom("archives").select("id").where("arriving", "=", 1).execute();
    const arriving = new Set(arrivingRows.map(({ id }) => id));
    this.startedEarly = new Set([...this.startedEarly].filter((id) => arriving.has(id)));
    const waiting = (await waitingArchives(catalogue)).filter(({ id }) => !this.running.has(id));
    const free = settings.jobs - [...this.running.keys()].filter((id) => !arriving.has(id)).length;
    for (const { id } of waiting.filter((archive) => !archive.arriving).slice(0, Math.max(0, free))) this.begin(id);
    const early = waiting.findLast(({ id }) => arriving.has(id) && !this.startedEarly.has(id));
    if (early && this.running.size === 0 && store.fileOf("") !== null) {
      this.startedEarly.add(early.id);
      this.begin(early.id);
    }
  }

  private begin(archiveId: string): void {
    const ended = this.runner.run(archiveId).then(
      () => {
        this.running.delete(archiveId);
        this.search();
      },
      // Left to the timer: searching at once would spin for as long as the catalogue cannot be written.
      (error: unknown) => {
        this.running.delete(archiveId);
        this.stores.log.error({ archive: archiveId, error }, "job not recorded");
      },
    );
    this.running.set(archiveId, ended);
  }
}
