import type { DuckDBConnection } from "@duckdb/node-api";
import { QueryError } from "../../model/errors";
import { listAt, textAt } from "../../model/json";
import { SQL_VIEWS } from "../../model/sql";

/** Those that only compute. Of the others some read files, some run further SQL, and some change settings. */
const TABLE_FUNCTIONS = ["unnest", "range", "generate_series", "json_each", "json_tree"];
export const VIEW_NAMES = Object.keys(SQL_VIEWS).join(", ");

/** Asks DuckDB's own parser, since its sandbox still lets COPY write wherever it may read. */
export async function checkOneSelect(connection: DuckDBConnection, query: string): Promise<void> {
  const reader = await connection.runAndReadAll("SELECT json_serialize_sql($1::VARCHAR)", [query]);
  const functions: string[] = [];
  const parsed: unknown = JSON.parse(String(reader.getRows()[0]?.[0]), (_, node) => {
    if (node?.type === "TABLE_FUNCTION") functions.push(textAt(node, "function", "function_name") ?? "that function");
    return node;
  });
  if (textAt(parsed, "error_type") === "parser") throw new QueryError(`Syntax: ${textAt(parsed, "error_message")}`);
  if (listAt(parsed, "statements").length !== 1) {
    throw new QueryError(`Give exactly one SELECT. An archive is read-only, and its views are ${VIEW_NAMES}.`);
  }
  const foreign = functions.find((name) => !TABLE_FUNCTIONS.includes(name.toLowerCase()));
  if (foreign) {
    throw new QueryError(
      `A query cannot read from ${foreign}. Use the views ${VIEW_NAMES}, or ${TABLE_FUNCTIONS.join(", ")}.`,
    );
  }
}
