import type { RuleFile } from "../model/manifest";
import type { Snapshot } from "../model/snapshot";
import type { ArchiveIndex } from "../store/archive-index";
import type { Columns, Rows, TableOptions } from "../store/table-writer";

export interface StepContext {
  snapshot: Snapshot;
  /** Ingest's tables. No step may count on what another writes. */
  index: ArchiveIndex;
  /** The operator's own. */
  rules: readonly RuleFile[];
  writeJson(name: string, value: unknown): Promise<void>;
  writeTable(name: string, columns: Columns, rows: Rows, options?: TableOptions): Promise<void>;
}

/** One analysis of an index, which stores its result there. */
export interface IndexStep {
  run(context: StepContext): Promise<void>;
}
