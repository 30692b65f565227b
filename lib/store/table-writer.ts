import { appendFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { NEWLINE } from "../parse/log/bytes";
import type { Database, Parameters } from "./database";
import { sqlText } from "./sql-text";

// Rows reach DuckDB as one delimited file: a call into native code per value is several times slower.

/** Stands for a newline within a value. */
const INNER_NEWLINE = 0x1e;

export type ColumnType = "BIGINT" | "INTEGER" | "UINTEGER" | "UTINYINT" | "DOUBLE" | "BOOLEAN" | "VARCHAR";
export type Columns = Readonly<Record<string, ColumnType>>;
export type Cell = string | number | boolean | null;
/** Rows that must be waited for come in batches. */
export type Rows = Iterable<readonly Cell[]> | AsyncIterable<Iterable<readonly Cell[]>>;

export interface TableOptions {
  /** A query for more rows, which are in the database already. */
  further?: { sql: string; parameters: Parameters };
  orderBy?: string;
  rowGroupRows?: number;
}

const NULL_MARK = "\x1d";
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the bytes that would break a row
const RESERVED = /[\0\n\r\x1d-\x1f]/g;
const RESERVED_BUT_NEWLINE = [..."\0\r\x1d\x1e\x1f"];
const FLUSH_BYTES = 1 << 20;

/** Keeps a value within its field. Control characters that the format reserves become their visible pictures. */
function encodeText(text: string): string {
  if (text.search(RESERVED) < 0) return text;
  return text.replace(RESERVED, (found) =>
    found === "\n" ? "\x1e" : String.fromCharCode(0x2400 + found.charCodeAt(0)),
  );
}

/** The same pictures for a document's text, in which a search marks its matches with those characters. */
export function showReserved(text: string): string {
  if (!RESERVED_BUT_NEWLINE.some((character) => text.includes(character))) return text;
  return encodeText(text).replaceAll("\x1e", "\n");
}

const USUAL_ROW_BYTES = 1 << 19;

/** SQL that reads a delimited file. `longestRow` is in bytes. */
function readDelimited(file: string, columns: Columns, longestRow: number): string {
  const types = Object.entries(columns).map(([name, type]) => `${sqlText(name)}: '${type}'`);
  const lineSize = Math.max(longestRow + 1024, USUAL_ROW_BYTES);
  // DuckDB's parallel reader gives up on a file when one thread's share of it lies within a single row.
  const parallel = lineSize === USUAL_ROW_BYTES;
  return `read_csv(${sqlText(file)}, columns = {${types.join(", ")}}, delim = '\x1f', quote = '', escape = '',
    new_line = '\\n', nullstr = '${NULL_MARK}', header = false, auto_detect = false, hive_partitioning = false,
    parallel = ${parallel}, max_line_size = ${lineSize}, buffer_size = ${Math.max(2 * lineSize, 1 << 23)})`;
}

/** A query with these columns and no rows. Planning a real one takes longer than indexing a small upload. */
export function noRowsSql(columns: Columns): string {
  return `SELECT ${Object.entries(columns).map(([name, type]) => `NULL::${type} AS "${name}"`)} WHERE false`;
}

/** To keep a large table's rows in order, DuckDB takes all the memory that it may, and can run out. */
export function copyToParquet(query: string, file: string, rowGroupRows: number, { inOrder = true } = {}): string {
  return `COPY (${query}) TO ${sqlText(file)}
    (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE ${rowGroupRows}, PRESERVE_ORDER ${inOrder})`;
}

/** Writes rows, whose cells follow the order of `columns`, to a Parquet file. */
export async function writeTable(
  database: Database,
  file: string,
  columns: Columns,
  rows: Rows,
  options: TableOptions = {},
): Promise<void> {
  const staged = new StagedRows(`${file}.rows`, columns);
  try {
    for await (const batch of Symbol.asyncIterator in rows ? rows : [rows]) for (const row of batch) staged.add(row);
    const order = options.orderBy ? ` ORDER BY ${options.orderBy}` : "";
    const all = options.further ? `FROM (${staged.sql()} UNION ALL ${options.further.sql})` : staged.sql();
    await database.run(copyToParquet(all + order, file, options.rowGroupRows ?? 16_384), options.further?.parameters);
  } finally {
    await staged.remove();
  }
}

/** Rows in a delimited file, on their way to DuckDB. */
export class StagedRows {
  private readonly pending = Buffer.allocUnsafe(FLUSH_BYTES);
  private pendingBytes = 0;
  private longest = 0;

  constructor(
    private readonly file: string,
    private readonly columns: Columns,
  ) {}

  add(row: readonly Cell[]): void {
    const encoded = row.map(encodeCell).join("\x1f");
    this.longest = Math.max(this.longest, encoded.length);
    const mostBytes = 3 * encoded.length + 1;
    if (this.pendingBytes + mostBytes > FLUSH_BYTES) this.flush();
    if (mostBytes > FLUSH_BYTES) appendFileSync(this.file, `${encoded}\n`);
    else {
      this.pendingBytes += this.pending.write(encoded, this.pendingBytes);
      this.pending[this.pendingBytes++] = NEWLINE;
    }
  }

  /** A query for all that were added. */
  sql(): string {
    this.flush();
    const selected = Object.entries(this.columns).map(([name, type]) =>
      type === "VARCHAR" ? `replace("${name}", chr(${INNER_NEWLINE}), chr(10)) AS "${name}"` : `"${name}"`,
    );
    return `SELECT ${selected.join(", ")} FROM ${readDelimited(this.file, this.columns, 3 * this.longest)}`;
  }

  remove(): Promise<void> {
    return rm(this.file, { force: true });
  }

  private flush(): void {
    appendFileSync(this.file, this.pending.subarray(0, this.pendingBytes));
    this.pendingBytes = 0;
  }
}

function encodeCell(cell: Cell): string {
  if (cell === null) return NULL_MARK;
  return typeof cell === "string" ? encodeText(cell) : String(cell);
}
