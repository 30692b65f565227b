import { type DuckDBConnection, DuckDBInstance, type DuckDBValue } from "@duckdb/node-api";

export interface DatabaseOptions {
  threads?: number;
  memoryLimitMb?: number;
  /** Where DuckDB may spill; without it a query past the memory limit fails. */
  spillDir?: string;
}

/** Values for a statement's `$name` placeholders. Text from an archive or a user goes here, never into the SQL. */
export type Parameters = Record<string, string | number | boolean | null>;

/** An in-memory DuckDB that only ever reads and writes files. BIGINT columns come back as numbers. */
export class Database {
  private constructor(private readonly instance: DuckDBInstance) {}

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
    const database = new Database(instance);
    await database.run("SET GLOBAL parquet_metadata_cache = true");
    return database;
  }

  async run(sql: string, parameters?: Parameters, signal?: AbortSignal): Promise<void> {
    await this.all(sql, parameters, signal);
  }

  /** Aborting the signal interrupts the query. */
  async all<Row>(sql: string, parameters?: Parameters, signal?: AbortSignal): Promise<Row[]> {
    signal?.throwIfAborted();
    const connection = await this.instance.connect();
    const interrupt = (): void => connection.interrupt();
    signal?.addEventListener("abort", interrupt);
    try {
      signal?.throwIfAborted();
      const reader = await connection.runAndReadAll(sql, bindable(sql, parameters));
      return toRows<Row>(reader.columnNames(), reader.getRowsJS());
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener("abort", interrupt);
      connection.closeSync();
    }
  }

  /** The rows in batches, for results too large to hold. */
  async *batches<Row>(sql: string, parameters?: Parameters): AsyncGenerator<Row[]> {
    const connection: DuckDBConnection = await this.instance.connect();
    try {
      const result = await connection.stream(sql, bindable(sql, parameters));
      for await (const rows of result.yieldRowsJs()) yield toRows<Row>(result.columnNames(), rows);
    } finally {
      connection.closeSync();
    }
  }

  close(): void {
    this.instance.closeSync();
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

function toRows<Row>(names: string[], rows: unknown[][]): Row[] {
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
