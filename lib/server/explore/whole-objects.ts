import type { ResourceKind } from "../../model/api/explore";
import type { Resource } from "../../model/resources";
import type { ArchiveIndex } from "../../store/archive-index";
import { readBodies } from "../../store/resources/bodies";
import { STORED_SQL, type StoredResource, toResourceRow } from "../../store/resources/rows";

/** The table's rows as analysis sees objects, with every field but no text to cite. */
export async function wholeOf(index: ArchiveIndex, rows: readonly StoredResource[]): Promise<Resource[]> {
  return (await readBodies(index, rows)).map(({ row, body }) => ({
    ...toResourceRow(row),
    created: row.created,
    resourceVersion: null,
    owners: JSON.parse(row.owners ?? "[]") as Resource["owners"],
    body,
    origin: { path: row.path, line: row.line, text: "" },
    stored: { path: row.path, segment: row.segment },
    historic: false,
  }));
}

export async function wholeOfType(
  index: ArchiveIndex,
  { group, kind }: Pick<ResourceKind, "group" | "kind">,
): Promise<Resource[]> {
  const sql = `SELECT ${STORED_SQL} FROM ${index.table("resources")} WHERE kind = $kind AND "group" = $group`;
  return wholeOf(index, await index.database.all<StoredResource>(sql, { group, kind }));
}
