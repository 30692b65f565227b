// The process that runs one user's query, and ends.
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import type { SqlResult } from "../../model/api/sql";
import { messageOf, QueryError } from "../../model/errors";
import { SQL_VIEWS, type SqlView } from "../../model/sql";
import { ArchiveIndex } from "../../store/archive-index";
import { Database } from "../../store/database";
import { sqlText } from "../../store/sql-text";
import { createViewSql } from "../../store/sql-views";
import { checkOneSelect, VIEW_NAMES } from "./check";
import { ObjectFunction } from "./object-function";
import type { SqlAnswer, SqlOrder } from "./protocol";
import { readResult } from "./results";

async function run({ dir, query, rows, memoryBytes }: SqlOrder): Promise<SqlResult> {
  const instance = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    memory_limit: `${Math.ceil(memoryBytes / 1e6)}MB`,
    temp_directory: "",
    threads: "2",
  });
  const connection = await instance.connect();
  await checkOneSelect(connection, query);
  const index = await ArchiveIndex.open(await Database.open({ threads: 1 }), dir);
  const objects = new ObjectFunction(connection);
  const views = Object.keys(SQL_VIEWS) as SqlView[];
  const named = views.filter((view) => query.toLowerCase().includes(view));
  for (const view of named.length > 0 ? named : views) await connection.run(await createViewSql(index, view));
  await connection.run(`SET allowed_directories = [${sqlText(join(dir, "/"))}];
    SET enable_external_access = false; SET lock_configuration = true`);
  for (;;) {
    const outcome = await readResult(connection, query, rows).catch(
      (error: unknown) => new QueryError(explain(error, dir)),
    );
    if (await objects.fetchMissed(index)) continue;
    if (outcome instanceof QueryError) throw outcome;
    return outcome;
  }
}

function explain(error: unknown, dir: string): string {
  const message = messageOf(error)
    .replaceAll(dir, "")
    .replace(/\s*LINE 1: FROM query\(.*/s, "");
  if (message.startsWith("Permission Error")) return `A query reads no files. Use the views ${VIEW_NAMES}.`;
  return /Table with name .* does not exist/.test(message)
    ? `${message.split("\n")[0]} The views are ${VIEW_NAMES}.`
    : message;
}

/** An exit would wait for a query that is still running. */
function end(): void {
  process.kill(process.pid, "SIGKILL");
}

function answer(message: SqlAnswer): void {
  process.send?.(message);
}

process.once("disconnect", end);
process.once("message", (order: SqlOrder) => {
  // DuckDB's limit leaves out what its functions allocate.
  const ceiling = process.memoryUsage.rss() + order.memoryBytes * 1.25 + 100e6;
  setInterval(() => process.memoryUsage.rss() > ceiling && answer({ outOfMemory: true }), 25);
  run(order).then(
    (result) => answer({ result }),
    (error: unknown) => {
      const message = messageOf(error);
      if (message.includes("Out of Memory")) answer({ outOfMemory: true });
      else answer(error instanceof QueryError ? { refusal: message } : { fault: message });
    },
  );
});
