import {
  type DuckDBConnection,
  DuckDBDecimalValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";
import type { SqlResult } from "../../model/api/sql";
import { QueryError } from "../../model/errors";
import { formatTime } from "../../model/time";

const MOST_CHARACTERS = 32e6;

const toJson: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof DuckDBDecimalValue) return value.toDouble();
  if (value instanceof DuckDBTimestampValue || value instanceof DuckDBTimestampTZValue) {
    return Number.isSafeInteger(Number(value.micros)) ? formatTime(Number(value.micros)) : String(value);
  }
  if (typeof value === "string" && type.alias === "JSON") return JSON.parse(value);
  if (value !== null && typeof value === "object" && "months" in value) return String(value);
  return JsonDuckDBValueConverter(value, type, converter);
};

export async function readResult(connection: DuckDBConnection, query: string, most: number): Promise<SqlResult> {
  // Not streamed: a stream that fails part-way just ends, as if that were all. The query is one SELECT, so it nests.
  const result = await connection.run(`FROM query($query) LIMIT ${most + 1}`, { query });
  const columns = result.columnNames();
  const rows: unknown[][] = [];
  let characters = 0;
  for await (const chunk of result) {
    for (let at = 0; at < chunk.rowCount; at++) {
      if (rows.length === most) return { columns, rows, truncated: true };
      const row = chunk.convertRowValues(at, toJson);
      characters += JSON.stringify(row).length;
      if (characters <= MOST_CHARACTERS) rows.push(row);
      else if (rows.length > 0) return { columns, rows, truncated: true };
      else throw new QueryError("The first row alone is larger than 32 MB. Select less.");
    }
  }
  return { columns, rows, truncated: false };
}
