import { createHash } from "node:crypto";
import type { ArchiveIndex } from "../archive-index";
import type { Parameters } from "../database";
import { Recent } from "../recent";
import type { Slice } from "../slices";
import { STORED_SQL, type StoredResource } from "./rows";

export interface SortedRows {
  /** The body of a FROM clause, with its WHERE. It has `file_row_number`. */
  rows: string;
  order: string;
  parameters: Parameters;
}

/** Sorting half a million names takes seconds, so it is done once for this many rows of a table. */
const STRETCH = 2000;

const stretches = new Recent<{ total: number; places: number[] }>(100);

export async function pageOf(
  index: ArchiveIndex,
  sorted: SortedRows,
  { offset, limit }: Slice,
  signal?: AbortSignal,
): Promise<{ total: number; rows: StoredResource[] }> {
  const { rows, order, parameters } = sorted;
  const ask = <Row>(sql: string): Promise<Row[]> => index.database.all<Row>(sql, parameters, signal);
  const start = offset - (offset % STRETCH);
  const length = Math.ceil((offset + limit - start) / STRETCH) * STRETCH;
  // The parameters may hold every cell of a table.
  const key = createHash("sha256")
    .update(JSON.stringify([sorted, start, length]))
    .digest("base64");
  let stretch = stretches.get(index, key);
  if (!stretch) {
    const [[counted], found] = await Promise.all([
      ask<{ total: number }>(`SELECT count(*) AS total FROM ${rows}`),
      ask<{ place: number }>(
        `SELECT file_row_number AS place FROM ${rows} ORDER BY ${order} LIMIT ${length} OFFSET ${start}`,
      ),
    ]);
    stretch = { total: counted?.total ?? 0, places: found.map(({ place }) => place) };
    stretches.set(index, key, stretch);
  }
  const places = stretch.places.slice(offset - start, offset - start + limit);
  const page = `SELECT ${STORED_SQL} FROM ${rows} AND file_row_number IN (${places}) ORDER BY ${order}`;
  return { total: stretch.total, rows: places.length > 0 ? await ask<StoredResource>(page) : [] };
}
