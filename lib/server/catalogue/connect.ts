import { join } from "node:path";
import { type Dialect, Kysely, PostgresDialect, type PostgresPoolClient, SqliteDialect, sql } from "kysely";
import type { PoolClient } from "pg";
import { unavailable } from "../api-error";
import { errorCode } from "../log";
import type { Settings } from "../settings";
import { syncPath } from "../storage/files";
import { migrate } from "./migrations";
import type { Catalogue } from "./schema";

const SQLITE_FILE = "catalogue.sqlite";
/** A database that has gone silent must fail a request, not hold it. */
export const POSTGRES_TIMEOUTS = { connectionTimeoutMillis: 5000, query_timeout: 30_000, keepAlive: true };
type Location = Pick<Settings, "databaseUrl" | "dataDir">;

export async function openCatalogue({ databaseUrl, dataDir }: Location): Promise<Catalogue> {
  const dialect = databaseUrl ? await postgres(databaseUrl) : await sqlite(join(dataDir, SQLITE_FILE));
  const catalogue: Catalogue = new Kysely({ dialect });
  try {
    await migrate(catalogue, databaseUrl ? "postgres" : "sqlite");
  } catch (error) {
    await catalogue.destroy();
    throw error;
  }
  return catalogue;
}

/** Makes what was committed survive a power cut. SQLite would do so on the request thread, at every commit. */
export async function flushCatalogue({ databaseUrl, dataDir }: Location): Promise<void> {
  if (!databaseUrl) await syncPath(join(dataDir, `${SQLITE_FILE}-wal`));
}

/** SQLite's write-ahead log keeps deleted rows until it is emptied. */
export async function scrubCatalogue(catalogue: Catalogue, { databaseUrl }: Location): Promise<void> {
  if (!databaseUrl) await sql`PRAGMA wal_checkpoint(TRUNCATE)`.execute(catalogue);
}

async function sqlite(file: string): Promise<Dialect> {
  const { default: Sqlite } = await import("libsql");
  const database = new Sqlite(file);
  for (const pragma of ["journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"]) {
    database.exec(`PRAGMA ${pragma}`);
  }
  return new SqliteDialect({ database });
}

async function postgres(connectionString: string): Promise<Dialect> {
  const { default: pg } = await import("pg");
  const pool = new pg.Pool({ connectionString, ...POSTGRES_TIMEOUTS });
  // A lost connection fails the query that needs it. Unheard, these events would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const connect = async (): Promise<PostgresPoolClient> => {
    try {
      return reportingOutages(await pool.connect());
    } catch (error) {
      throw unavailable("database", error);
    }
  };
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } });
}

function reportingOutages(client: PoolClient): PostgresPoolClient {
  let broken = false;
  const query = async (text: string, values: unknown[]): Promise<unknown> => {
    try {
      return await client.query(text, values);
    } catch (error) {
      // SQLSTATE classes 08, 53 and 57: connection, resources, operator intervention. Without one, it is the socket.
      const state = (error as { severity?: string }).severity ? errorCode(error) : undefined;
      broken = state === undefined || /^(?:08|53|57)/.test(state);
      throw broken ? unavailable("database", error) : error;
    }
  };
  return { query, release: () => client.release(broken) } as PostgresPoolClient;
}
