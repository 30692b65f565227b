import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

/** "matches" holds the log lines that analysis asked for; it lives only while indexing. */
export type BatchTable = "logs" | "documents" | "matches";

/** A file of delimited rows, on its way to becoming one Parquet part. */
export interface Batch {
  table: BatchTable;
  part: number;
  file: string;
  bytes: number;
  rows: number;
  longestRow: number;
  /** Some rows lack a year or a zone, which only the whole upload can give. */
  unsettled: boolean;
}

export interface BatchPlace {
  scratchDir: string;
  /** The next part number of each table, shared by all threads. */
  counters: Int32Array;
  batchBytes: number;
}

const COUNTER: Record<BatchTable, number> = { logs: 0, documents: 1, matches: 2 };
const BUFFER_BYTES = 3 << 20;

export function newPartCounters(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * Object.keys(COUNTER).length));
}

export function partCount(counters: Int32Array, table: BatchTable): number {
  return Atomics.load(counters, COUNTER[table]);
}

/** Callers `reserve`, write a row straight into `bytes` at `length`, and `commit` it. */
export class BatchWriter {
  bytes = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  length = 0;
  private view = viewOf(this.bytes);
  private source = { bytes: this.bytes as Buffer, view: this.view };
  private open: { batch: Batch; descriptor: number } | null = null;

  constructor(
    private readonly table: BatchTable,
    private readonly unsettled: boolean,
    private readonly place: BatchPlace,
    private readonly onBatch: (batch: Batch) => void,
  ) {}

  reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    this.flush();
    if (this.open && this.open.batch.bytes >= this.place.batchBytes) this.close();
    const size = Math.max(room, BUFFER_BYTES);
    if (size === this.bytes.length) return;
    this.bytes = Buffer.allocUnsafeSlow(size);
    this.view = viewOf(this.bytes);
  }

  /**
   * Copies ASCII to the next row's start, eight bytes a step: for a line, that beats the call behind Buffer.copy.
   * Other bytes could spell a NaN, which a copy as a double may alter.
   */
  placeAscii(source: Buffer, start: number, end: number): void {
    if (source !== this.source.bytes) this.source = { bytes: source, view: viewOf(source) };
    const from = this.source.view;
    const { view, bytes } = this;
    const shift = this.length - start;
    let at = start;
    for (; at + 8 <= end; at += 8) view.setFloat64(at + shift, from.getFloat64(at, true), true);
    for (; at < end; at++) bytes[at + shift] = source[at] as number;
  }

  /** After `reserve`: the batch that will hold the next row. */
  current(): Batch {
    return this.open ? this.open.batch : this.start();
  }

  /** Takes the row that ends at `end`, and gives the part that will hold it. */
  commit(end: number): number {
    const batch = this.current();
    batch.rows++;
    if (end - this.length > batch.longestRow) batch.longestRow = end - this.length;
    this.length = end;
    return batch.part;
  }

  close(): void {
    if (!this.open) return;
    this.flush();
    const { batch, descriptor } = this.open;
    this.open = null;
    closeSync(descriptor);
    this.onBatch(batch);
  }

  /** After a failure. */
  abandon(): void {
    if (this.open) closeSync(this.open.descriptor);
    this.open = null;
  }

  private start(): Batch {
    const { table, unsettled } = this;
    const part = Atomics.add(this.place.counters, COUNTER[table], 1);
    const batch = {
      table,
      part,
      file: join(this.place.scratchDir, `${table}-${part}.rows`),
      bytes: 0,
      rows: 0,
      longestRow: 0,
      unsettled,
    };
    this.open = { batch, descriptor: openSync(batch.file, "w") };
    return batch;
  }

  private flush(): void {
    if (!this.open) return;
    for (let at = 0; at < this.length; ) at += writeSync(this.open.descriptor, this.bytes, at, this.length - at);
    this.open.batch.bytes += this.length;
    this.length = 0;
  }
}

function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
