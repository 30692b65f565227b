import type { AccessRecorder } from "./catalogue/access-log";
import type { Catalogue } from "./catalogue/schema";
import type { Log } from "./log";
import type { Metrics } from "./metrics";
import type { Settings } from "./settings";
import type { ArchiveStore } from "./storage/archive-store";

/** The two stores that hold all state, and what is needed to use them. */
export interface Stores {
  settings: Settings;
  log: Log;
  metrics: Metrics;
  catalogue: Catalogue;
  store: ArchiveStore;
  accessLog: AccessRecorder;
  /** This process's own folder, for what need not survive it. */
  workDir: string;
}
