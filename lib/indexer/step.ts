import type { Snapshot } from "../model/snapshot";
import type { ArchiveIndex } from "../store/archive-index";
import type { Cell, Columns, TableOptions } from "../store/table-writer";

export interface StepContext {
  snapshot: Snapshot;
  /** Ingest's tables. No step may count on what another writes. */
  index: ArchiveIndex;
  writeJson(name: string, value: unknown): Promise<void>;
  writeTable(name: string, columns: Columns, rows: Iterable<readonly Cell[]>, options?: TableOptions): Promise<void>;
}

/** One analysis that runs while an archive is indexed, and stores its result in the index. */
export interface IndexStep {
  /** Every fragment that the step passes to `logs.matches`. */
  logFragments: readonly string[];
  run(context: StepContext): Promise<void>;
}
