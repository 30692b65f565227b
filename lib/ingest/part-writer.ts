import { rm } from "node:fs/promises";
import { join } from "node:path";
import { partFile, readParquet } from "../store/archive-index";
import type { Database } from "../store/database";
import { copyToParquet, readDelimited } from "../store/table-writer";
import { DOCUMENT_COLUMNS } from "../store/tables";
import type { Batch } from "./batch-writer";
import { STAGED_LOG_COLUMNS, storedLogRows } from "./logs/row-format";

/** Small, because fetching one line decompresses its whole row group. */
const ROW_GROUP_ROWS = { logs: 8192, matches: 32_768, documents: 2048 };
/** Unsettled batches wait as they are up to this size, which spares compressing them twice; beyond it, compressed. */
const MOST_WAITING_BYTES = 1 << 30;

/** Turns batches into Parquet parts while reading goes on. */
export class PartWriter {
  private readonly queue: (() => Promise<void>)[] = [];
  private readonly running = new Set<Promise<void>>();
  private readonly waiting: { batch: Batch; rows: string; file: string }[] = [];
  private waitingBytes = 0;
  private failure: { error: unknown } | null = null;

  constructor(
    private readonly database: Database,
    private readonly dirs: { outDir: string; scratchDir: string },
    private readonly concurrency: number,
  ) {}

  add(batch: Batch): void {
    const staged = readDelimited(
      batch.file,
      batch.table === "documents" ? DOCUMENT_COLUMNS : STAGED_LOG_COLUMNS,
      batch.longestRow,
    );
    const rows = `FROM ${staged}`;
    if (!batch.unsettled) {
      this.store(rows, batch, batch.file);
    } else if (this.waitingBytes + batch.bytes <= MOST_WAITING_BYTES) {
      this.waitingBytes += batch.bytes;
      this.waiting.push({ batch, rows, file: batch.file });
    } else {
      const spool = `${batch.file}.parquet`;
      this.convert(rows, batch, spool, batch.file);
      this.waiting.push({ batch, rows: `FROM ${readParquet([spool])}`, file: spool });
    }
  }

  /** Undefined while the backlog is short, so that the common case costs no promise. */
  backlog(): Promise<void> | undefined {
    if (this.failure) throw this.failure.error;
    return this.queue.length > this.concurrency ? Promise.race(this.running) : undefined;
  }

  /** Writes the batches that waited. `settle` turns SQL for staged rows into SQL for final ones. */
  async finish(settle: (rows: string, batch: Batch) => string): Promise<void> {
    await this.drain();
    for (const { batch, rows, file } of this.waiting.splice(0)) this.store(settle(rows, batch), batch, file);
    await this.drain();
  }

  /** Waits for the conversions under way, and starts no more. */
  async stop(): Promise<void> {
    this.queue.length = 0;
    await Promise.all(this.running);
  }

  private async drain(): Promise<void> {
    while (this.running.size > 0) await Promise.race(this.running);
    if (this.failure) throw this.failure.error;
  }

  private store(rows: string, batch: Batch, spent: string): void {
    const { table, part } = batch;
    const file =
      table === "matches" ? matchesFile(this.dirs.scratchDir, part) : partFile(this.dirs.outDir, table, part);
    this.convert(table === "logs" ? storedLogRows(rows, part) : rows, batch, file, spent);
  }

  private convert(rows: string, batch: Batch, target: string, spent: string): void {
    this.queue.push(async () => {
      await this.database.run(copyToParquet(rows, target, ROW_GROUP_ROWS[batch.table]));
      await rm(spent);
    });
    this.startNext();
  }

  private startNext(): void {
    const task = this.running.size < this.concurrency && !this.failure ? this.queue.shift() : undefined;
    if (!task) return;
    const run: Promise<void> = task()
      .catch((error: unknown) => {
        this.failure ??= { error };
      })
      .then(() => {
        this.running.delete(run);
        this.startNext();
      });
    this.running.add(run);
  }
}

export function matchesFile(scratchDir: string, part: number): string {
  return join(scratchDir, `matches-${part}.parquet`);
}
