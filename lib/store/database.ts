import {
  type DuckDBConnection,
  type DuckDBDataChunk,
  DuckDBInstance,
  type DuckDBResult,
  type DuckDBValue,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";
import { QueryQueue, SLOW_TO_STOP } from "./query-queue";

export interface DatabaseOptions {
  threads?: number;
  memoryLimitMb?: number;
  /** Where DuckDB may spill; without it a query past the memory limit fails. */
  spillDir?: string;
  /** For a database that requests share: queries then take turns, and none takes longer than this. */
  limitSeconds?: number;
}

/** Values for a statement's `$name` placeholders. Text from an archive or a user goes here, never into the SQL. */
export type Parameters = Record<string, string | number | boolean | null>;

const INTERRUPT_EVERY_MS = 10;
/** DuckDB would keep what it frees. */
const SETTINGS =
  "SET GLOBAL allocator_flush_threshold = '16MB'; SET GLOBAL allocator_bulk_deallocation_flush_threshold = '16MB'";
/**
 * It would also gather the few rows that pass a filter until it has many, however long they are. The files' footers are
 * worth keeping only for short queries: those of 30 GB take 150 MB.
 */
const FOR_SERVING = "SET GLOBAL enable_caching_operators = false; SET GLOBAL parquet_metadata_cache = true";

/** An in-memory DuckDB that only ever reads and writes files. BIGINT columns come back as numbers. */
export class Database {
  private constructor(
    private readonly instance: DuckDBInstance,
    private readonly queue: QueryQueue | null,
  ) {}

  static async open(options: DatabaseOptions = {}): Promise<Database> {
    const instance = await DuckDBInstance.create(":memory:", {
      // Parquet and JSON are built in; anything else would be a download.
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
      allow_community_extensions: "false",
      memory_limit: `${options.memoryLimitMb ?? 1024}MB`,
      temp_directory: options.spillDir ?? "",
      ...(options.threads ? { threads: String(options.threads) } : {}),
    });
    const database = new Database(instance, options.limitSeconds ? new QueryQueue(options.limitSeconds) : null);
    await database.run(SETTINGS);
    if (options.limitSeconds) await database.run(FOR_SERVING);
    return database;
  }

  async run(sql: string, parameters?: Parameters, signal?: AbortSignal): Promise<void> {
    await this.all(sql, parameters, signal);
  }

  /** Aborting the signal ends the query, whether it runs or waits. */
  all<Row>(sql: string, parameters?: Parameters, signal?: AbortSignal): Promise<Row[]> {
    return this.inTurn(sql, signal, async (stop) => {
      const connection = await this.instance.connect();
      let result: DuckDBResult | undefined;
      try {
        const chunks = await interruptible(connection, stop, async () => {
          result = await connection.run(sql, bindable(sql, parameters));
          return result.fetchAllChunks();
        });
        const names = result?.columnNames() ?? [];
        return chunks.flatMap((chunk) => takeRows<Row>(names, chunk));
      } finally {
        result?.closeSync();
        connection.closeSync();
      }
    });
  }

  /** The rows in batches, for results too large to hold. Only the work before the first takes a turn: sort them. */
  async *batches<Row>(sql: string, parameters?: Parameters, signal?: AbortSignal): AsyncGenerator<Row[]> {
    const connection: DuckDBConnection = await this.instance.connect();
    try {
      const begin = async (): Promise<{ result: DuckDBResult; chunk: DuckDBDataChunk | null }> => {
        const result = await connection.stream(sql, bindable(sql, parameters));
        return { result, chunk: await result.fetchChunk() };
      };
      let { result, chunk } = await this.inTurn(sql, signal, (stop) => interruptible(connection, stop, begin));
      for (; chunk?.rowCount; chunk = await interruptible(connection, signal, () => result.fetchChunk())) {
        yield takeRows<Row>(result.columnNames(), chunk);
      }
    } finally {
      connection.closeSync();
    }
  }

  close(): void {
    this.instance.closeSync();
  }

  private inTurn<Result>(
    sql: string,
    signal: AbortSignal | undefined,
    query: (stop?: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    return this.queue ? this.queue.run(query, signal, sql.includes(SLOW_TO_STOP)) : query(signal);
  }
}

/** An interrupt does nothing to a query that has yet to start, so it is repeated until the query has ended. */
async function interruptible<Result>(
  connection: DuckDBConnection,
  signal: AbortSignal | undefined,
  query: () => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  let timer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    connection.interrupt();
    timer = setTimeout(interrupt, INTERRUPT_EVERY_MS);
  };
  signal?.addEventListener("abort", interrupt);
  try {
    const result = await query();
    // An interrupt that came too late for the query would cut its stream of rows short.
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", interrupt);
    clearTimeout(timer);
  }
}

/** DuckDB refuses values that the statement does not use, and would bind a large integer as a lossy type. */
function bindable(sql: string, parameters: Parameters = {}): Record<string, DuckDBValue> | undefined {
  const used = Object.entries(parameters).filter(([name]) => new RegExp(`\\$${name}\\b`).test(sql));
  if (used.length === 0) return undefined;
  return Object.fromEntries(
    used.map(([name, value]) => [name, Number.isSafeInteger(value) ? BigInt(value as number) : value]),
  );
}

/** Empties the chunk. V8 does not know its size, and would be in no hurry to free it. */
function takeRows<Row>(names: string[], chunk: DuckDBDataChunk): Row[] {
  const rows = chunk.convertRows(JSDuckDBValueConverter);
  chunk.reset();
  return rows.map((values) => {
    const row: Record<string, unknown> = {};
    for (let column = 0; column < names.length; column++) row[names[column] as string] = plain(values[column]);
    return row as Row;
  });
}

function plain(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  return Array.isArray(value) ? value.map(plain) : value;
}
