import { type DuckDBConnection, DuckDBScalarFunction, VARCHAR } from "@duckdb/node-api";
import type { ArchiveIndex } from "../../store/archive-index";
import { ownBody, readBodies } from "../../store/resources/bodies";
import type { StoredResource } from "../../store/resources/rows";
import { OBJECT_FUNCTION } from "../../store/sql-views";

/** DuckDB asks again for each mention of `object`, a chunk of rows at a time. */
const MOST_KEPT = 4096;

/** Parses objects as a query reaches them, so that one about nodes does not pay for every pod. */
export class ObjectFunction {
  private readonly recent = new Map<string, string>();
  private readonly fetched = new Map<string, string>();
  private readonly missed = new Set<string>();

  constructor(connection: DuckDBConnection) {
    const scalar = DuckDBScalarFunction.create({
      name: OBJECT_FUNCTION,
      parameterTypes: [VARCHAR, VARCHAR],
      returnType: VARCHAR,
      mainFunction: (_, input, output) => {
        const [texts, rows] = [input.getColumnVector(0), input.getColumnVector(1)];
        for (let at = 0; at < input.rowCount; at++) {
          const row = rows.getItem(at);
          output.setItem(at, row === null ? null : this.jsonOf(String(row), () => String(texts.getItem(at))));
        }
        output.flush();
      },
    });
    connection.registerScalarFunction(scalar);
  }

  /** The function cannot wait for the rare object that its text alone does not give. If true, run the query again. */
  async fetchMissed(index: ArchiveIndex): Promise<boolean> {
    const keys = [...this.missed];
    this.missed.clear();
    const found = await readBodies(
      index,
      keys.map((key): StoredResource => JSON.parse(key)),
    );
    for (const [position, key] of keys.entries()) this.fetched.set(key, JSON.stringify(found[position]?.body));
    return keys.length > 0;
  }

  private jsonOf(row: string, text: () => string): string | null {
    const known = this.fetched.get(row) ?? this.recent.get(row);
    if (known !== undefined) return known;
    const body = ownBody(JSON.parse(row), text());
    if (!body) {
      this.missed.add(row);
      return null;
    }
    if (this.recent.size >= MOST_KEPT) this.recent.clear();
    const json = JSON.stringify(body);
    this.recent.set(row, json);
    return json;
  }
}
