import { dirname, join } from "node:path";
import { describeRuleProblem } from "../model/api/rules";
import { IndexPool } from "./archives/index-pool";
import { Uploads } from "./archives/uploads";
import { Sessions } from "./auth/sessions";
import { AccessRecorder } from "./catalogue/access-log";
import { openCatalogue } from "./catalogue/connect";
import { Housekeeper, recoverAfterRestart } from "./housekeeping";
import { JobRunner } from "./jobs/job-runner";
import { LocalQueue } from "./jobs/local-queue";
import type { Log } from "./log";
import { Metrics } from "./metrics";
import { teamRules } from "./rules/team-rules";
import type { Services } from "./services";
import type { Settings } from "./settings";
import { SqlRunner } from "./sql/runner";
import type { ArchiveStore } from "./storage/archive-store";
import { FolderStore } from "./storage/folder-store";
import { SpareRoom } from "./storage/spare-room";
import { claimWorkFolder } from "./storage/work-folder";
import type { Stores } from "./stores";

export interface ServiceOptions {
  log: Log;
  /** The bundle of jobs/index-job.ts. That of sql/sql-job.ts lies beside it. */
  jobScript: string;
  /** A worker leaves retention and the like to the servers, whose settings for them it need not have. */
  role: "server" | "worker";
}

/** Picks the back ends by the settings alone, brings the catalogue up to date, and starts taking jobs. */
export async function openServices(settings: Settings, { log, jobScript, role }: ServiceOptions): Promise<Services> {
  const closers: (() => Promise<void> | void)[] = [];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) {
      try {
        await closer();
      } catch (error) {
        log.warn({ error }, "not closed cleanly");
      }
    }
  };
  try {
    const alone = !settings.databaseUrl;
    const spareRoom = alone ? new SpareRoom(join(settings.dataDir, "work")) : null;
    await spareRoom?.makeRoomToStart();
    const work = await claimWorkFolder(settings.dataDir, alone);
    closers.push(work.release);
    const catalogue = await openCatalogue(settings);
    closers.push(() => catalogue.destroy());
    const store = await openStore(settings, work.dir);
    closers.push(() => store.close());
    await store.check();
    const [metrics, accessLog] = [new Metrics(catalogue), new AccessRecorder(catalogue)];
    const stores: Stores = { settings, log, metrics, catalogue, store, accessLog, workDir: work.dir };
    for (const problem of (await teamRules(stores)).problems)
      log.warn({ rule: describeRuleProblem(problem) }, "rule not used");
    if (alone) await recoverAfterRestart(stores);

    const runner = new JobRunner(stores, jobScript);
    const queue = settings.databaseUrl
      ? new (await import("./jobs/shared-queue")).SharedQueue(stores, runner, settings.databaseUrl)
      : new LocalQueue(stores, runner);
    const [uploads, indexes] = [new Uploads(stores, queue), new IndexPool(stores)];
    const sessions = new Sessions(catalogue, settings);
    const sql = new SqlRunner(join(dirname(jobScript), "sql-job.js"), settings.sql);
    const services: Services = { ...stores, runner, queue, uploads, indexes, sessions, sql, spareRoom, close };
    closers.push(
      () => indexes.close(),
      () => queue.close(),
      () => uploads.interruptAll(),
    );
    await queue.start();
    if (role === "server") {
      const housekeeper = new Housekeeper(services);
      closers.push(() => housekeeper.stop());
      await housekeeper.start();
    }
    return services;
  } catch (error) {
    await close();
    throw error;
  }
}

export async function openStore(settings: Settings, workDir: string): Promise<ArchiveStore> {
  if (!settings.bucket) return new FolderStore(settings.dataDir);
  const { BucketStore } = await import("./storage/bucket-store");
  return new BucketStore(settings.bucket, join(workDir, "cache"));
}
