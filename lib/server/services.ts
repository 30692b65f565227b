import type { IndexPool } from "./archives/index-pool";
import type { Uploads } from "./archives/uploads";
import type { Sessions } from "./auth/sessions";
import type { JobQueue } from "./jobs/job-queue";
import type { JobRunner } from "./jobs/job-runner";
import type { SqlRunner } from "./sql/runner";
import type { SpareRoom } from "./storage/spare-room";
import type { Stores } from "./stores";

export interface Services extends Stores {
  runner: JobRunner;
  queue: JobQueue;
  uploads: Uploads;
  indexes: IndexPool;
  sessions: Sessions;
  sql: SqlRunner;
  /** Null where the catalogue is not on this disk. */
  spareRoom: SpareRoom | null;
  close(): Promise<void>;
}
