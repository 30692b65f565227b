import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { OutdatedIndexError } from "../model/errors";
import type { LogSource } from "../model/logs";
import type { Manifest } from "../model/manifest";
import type { Database } from "./database";
import { sqlText } from "./sql-text";
import { noRowsSql } from "./table-writer";
import { LineFlag, LOG_COLUMNS } from "./tables";

export const MANIFEST_FILE = "manifest.json";
export const SOURCES_FILE = "sources.json";

/** An index folder, open for reading. The folder never changes, so whatever is derived from it may be cached. */
export class ArchiveIndex {
  readonly sourceById: ReadonlyMap<number, LogSource>;
  private readonly present = new Set<string>();
  private readonly memos = new Map<string, Promise<unknown>>();

  constructor(
    readonly database: Database,
    readonly dir: string,
    readonly manifest: Manifest,
    readonly sources: readonly LogSource[],
  ) {
    this.sourceById = new Map(sources.map((source) => [source.id, source]));
  }

  /** A folder that is still being written has no manifest of its own. */
  static async open(database: Database, dir: string, manifest?: Manifest): Promise<ArchiveIndex> {
    const [known, sources] = await Promise.all([
      manifest ?? readManifest(dir),
      readJson<LogSource[]>(join(dir, SOURCES_FILE)),
    ]);
    return new ArchiveIndex(database, dir, known, sources);
  }

  /** An index is served until its successor is ready, so it may lack a file that today's have. */
  has(file: string): boolean {
    if (!this.present.has(file) && existsSync(join(this.dir, file))) this.present.add(file);
    return this.present.has(file);
  }

  /** For a reader of columns or fields that came with this format. */
  requireFormat(format: number): void {
    if (this.manifest.format < format) throw new OutdatedIndexError();
  }

  /** Computes a value once per open index. A failure is not remembered. */
  memo<Value>(key: string, compute: () => Promise<Value>): Promise<Value> {
    let value = this.memos.get(key);
    if (!value) {
      value = compute();
      this.memos.set(key, value);
      value.catch(() => this.memos.delete(key));
    }
    return value as Promise<Value>;
  }

  /** A JSON file that an index step wrote. */
  json<Value>(name: string): Promise<Value> {
    return this.memo(`${name}.json`, async () => readJson<Value>(this.pathOf(`${name}.json`)));
  }

  /** SQL for a table such as "resources". */
  table(name: string): string {
    return readParquet([this.pathOf(`${name}.parquet`)]);
  }

  /** SQL for some parts of a table that is stored in parts. */
  parts(table: "logs" | "documents", parts: Iterable<number>): string {
    const rows = readParquet([...parts].map((part) => partFile(this.dir, table, part)));
    return table === "logs" ? `(SELECT *, coalesce(firstText, laterText) AS text FROM ${rows})` : rows;
  }

  /** SQL for the rows of these sources as their files hold them, with markers and duplicates; from all parts or some. */
  fileRows(sources: readonly LogSource[], within?: ReadonlySet<number>): string {
    const parts = new Set<number>();
    for (const source of sources) for (const part of source.parts) if (!within || within.has(part)) parts.add(part);
    if (parts.size === 0) return NO_LOG_ROWS;
    const chosen = new Set(sources.map((source) => source.id));
    const others =
      chosen.size === this.sources.length
        ? []
        : this.sources.filter((source) => !chosen.has(source.id) && source.parts.some((part) => parts.has(part)));
    // The shorter list makes the cheaper filter.
    const filter =
      others.length < chosen.size
        ? `NOT ${amongIds(
            "source",
            others.map((source) => source.id),
          )}`
        : amongIds("source", [...chosen]);
    return `(FROM ${this.parts("logs", parts)} WHERE ${filter})`;
  }

  /** SQL for the log lines of these sources, each line once. */
  logRows(sources: readonly LogSource[], within?: ReadonlySet<number>): string {
    return this.withoutRepeats(this.fileRows(sources, within));
  }

  /** Leaves markers and duplicates out of any SQL that gives log rows. */
  withoutRepeats(rows: string): string {
    return `(FROM ${this.withoutDuplicates(rows)} WHERE flags < ${LineFlag.fileOnly})`;
  }

  /** The same for duplicates alone, as the body of a FROM clause. */
  withoutDuplicates(rows: string): string {
    if (this.manifest.duplicateLines === 0) return rows;
    return `${rows} ANTI JOIN ${this.table("duplicates")} AS repeats USING (source, line)`;
  }

  private pathOf(file: string): string {
    // A folder that has lost its sources too is damaged or deleted, not old.
    if (!this.has(file) && existsSync(join(this.dir, SOURCES_FILE))) throw new OutdatedIndexError();
    return join(this.dir, file);
  }
}

const NO_LOG_ROWS = `(${noRowsSql({ ...LOG_COLUMNS, text: "VARCHAR" })})`;

/** A SQL condition, in a form that DuckDB tests within a scan. With a bare IN list it reads every row's text first. */
export function amongIds(column: string, ids: readonly number[]): string {
  if (ids.length === 0) return "false";
  if (ids.length === 1) return `(${column} = ${ids[0]})`;
  if (ids.length <= 32) return `((${column} IN (${ids.join(",")})) IS TRUE)`;
  // One long string is parsed far faster than thousands of literals.
  return `(${column} IN (SELECT unnest(string_split('${ids.join(",")}', ','))::BIGINT))`;
}

export function partFile(dir: string, table: "logs" | "documents", part: number): string {
  return join(dir, table, `${part}.parquet`);
}

export function readParquet(files: readonly string[]): string {
  return `read_parquet([${files.map(sqlText).join(", ")}], hive_partitioning = false)`;
}

export function readManifest(dir: string): Promise<Manifest> {
  return readJson<Manifest>(join(dir, MANIFEST_FILE));
}

async function readJson<Value>(file: string): Promise<Value> {
  return JSON.parse(await readFile(file, "utf8")) as Value;
}
