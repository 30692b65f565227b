import { join } from "node:path";
import { partFile } from "../../store/archive-index";
import type { PartColumns } from "../../store/parquet/file";
import { DOCUMENT_COLUMNS, LOG_COLUMNS } from "../../store/tables";

export type PartTable = "logs" | "documents";

export interface PartKind {
  table: PartTable;
  /** Some rows lack a year or a zone, which only the whole upload can give. Until then the part lies in a spool. */
  unsettled: boolean;
}

/** One Parquet file of a large table. */
export interface Part extends PartKind {
  number: number;
}

export interface PartFolders {
  outDir: string;
  scratchDir: string;
}

export interface PartPlace extends PartFolders {
  /** The next part number of each table, shared by all threads. */
  counters: Int32Array;
  /** How much text makes one part. */
  partBytes: number;
}

/** Row groups are small, because fetching one line decompresses much of its group. */
export const PART_TABLES: Record<PartTable, { columns: PartColumns; groupRows: number; counter: number }> = {
  logs: { columns: LOG_COLUMNS, groupRows: 8192, counter: 0 },
  documents: { columns: DOCUMENT_COLUMNS, groupRows: 2048, counter: 1 },
};

export function newPartCounters(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * Object.keys(PART_TABLES).length));
}

export function fileOfPart({ outDir }: PartFolders, { table, number }: Part): string {
  return partFile(outDir, table, number);
}

export function spoolOfPart({ scratchDir }: PartFolders, { table, number }: Part): string {
  return join(scratchDir, `${table}-${number}.spool`);
}
