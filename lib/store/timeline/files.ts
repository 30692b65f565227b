import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Evidence, ObjectRef } from "../../model/contract";
import type { Micros } from "../../model/time";
import type { TimeRange, Tone } from "../../model/timeline";
import type { Columns } from "../table-writer";

// The timeline is stored in three files. Filtering, sorting and aggregating need only numbers, which are held in
// memory at 52 bytes an item; texts stay in Parquet, and are read for one page of items at a time.
//
//   timeline.parquet     every item whole, in the order in which they were built
//   timeline-items.gz    ItemColumns, in time order
//   timeline.json        TimelineCatalogue: what the numbers in the columns stand for

export const TIMELINE = "timeline";
const COLUMNS_FILE = "timeline-items.gz";

/** In format 1 it has `row`, `summary` and `evidence` alone. */
export const TIMELINE_COLUMNS = {
  row: "INTEGER",
  id: "VARCHAR",
  start: "BIGINT",
  /** Null for a state that still held at collection. */
  end: "BIGINT",
  kind: "VARCHAR",
  namespace: "VARCHAR",
  name: "VARCHAR",
  node: "VARCHAR",
  track: "VARCHAR",
  label: "VARCHAR",
  tone: "VARCHAR",
  count: "INTEGER",
  summary: "VARCHAR",
  /** JSON list. */
  evidence: "VARCHAR",
} as const satisfies Columns;

/** An item as a builder states it; the index gives it an id and a lane. */
export interface Draft {
  object: ObjectRef;
  node: string | null;
  track: string;
  label: string;
  tone: Tone;
  start: Micros;
  /** Equal to `start` for a moment; null when it still held at collection. */
  end: Micros | null;
  summary: string;
  evidence: Evidence[];
  count?: number;
  /** Tells apart items of one track that start together. Without it, only the first of them is kept. */
  key?: string;
  /** What would have recorded more items on this track. By default nothing: it is known only where it has items. */
  basis?: "events" | "logs";
}

export interface StoredLane {
  object: ObjectRef;
  node: string | null;
  /** A pod's workload. */
  owner: ObjectRef | null;
  /** The cluster operator that it belongs to. */
  operator: string | null;
  /** The stretches that its logs span. */
  logs: TimeRange[];
  /** Its namespace's events were collected. */
  events: boolean;
}

export interface TimelineCatalogue {
  collectedAt: Micros | null;
  eventCoverage: TimeRange | null;
  lanes: StoredLane[];
  tracks: { name: string; basis: NonNullable<Draft["basis"]> | null }[];
  labels: string[];
  nodes: string[];
}

/** `end` is Infinity for a state that still held at collection. */
export const WIDE_COLUMNS = ["id", "start", "end"] as const;
/** `row` is the row of the texts; `tone` is a position in TONES, the others but `count` in the catalogue's lists. */
export const NARROW_COLUMNS = ["row", "lane", "track", "label", "node", "tone", "count"] as const;
/** In the `node` column. */
export const NO_NODE = -1;

export type ItemColumns = Record<(typeof WIDE_COLUMNS)[number], Float64Array> &
  Record<(typeof NARROW_COLUMNS)[number], Int32Array>;

export const ITEM_BYTES = 8 * WIDE_COLUMNS.length + 4 * NARROW_COLUMNS.length;

/** The columns as views of one buffer, which is how they are stored. */
export function columnsIn(buffer: ArrayBuffer): ItemColumns {
  const items = buffer.byteLength / ITEM_BYTES;
  const narrowStart = 8 * items * WIDE_COLUMNS.length;
  return Object.fromEntries([
    ...WIDE_COLUMNS.map((name, position) => [name, new Float64Array(buffer, 8 * items * position, items)]),
    ...NARROW_COLUMNS.map((name, position) => [
      name,
      new Int32Array(buffer, narrowStart + 4 * items * position, items),
    ]),
  ]);
}

export async function writeColumns(dir: string, columns: ItemColumns): Promise<void> {
  await writeFile(join(dir, COLUMNS_FILE), await promisify(gzip)(new Uint8Array(columns.id.buffer), { level: 1 }));
}

export async function readColumns(dir: string): Promise<ItemColumns> {
  const bytes = await promisify(gunzip)(await readFile(join(dir, COLUMNS_FILE)), { chunkSize: 1 << 20 });
  // The copy is aligned, which a pooled Buffer need not be.
  return columnsIn(new Uint8Array(bytes).buffer);
}
