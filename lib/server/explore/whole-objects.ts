import type { ResourceKind } from "../../model/api/explore";
import type { Resource } from "../../model/resources";
import type { ArchiveIndex } from "../../store/archive-index";
import { STORED_SQL, type StoredResource, toResourceRow } from "../../store/resources/rows";
import { WholeResources } from "../../store/resources/whole";

/** The table's rows as analysis sees objects, with every field. Each is parsed when it is first read. */
export function wholeOf(index: ArchiveIndex, rows: readonly StoredResource[]): Promise<Resource[]> {
  return new WholeResources(index).fetch(
    rows.map((stored) => ({
      ...toResourceRow(stored),
      created: stored.created,
      resourceVersion: null,
      owners: JSON.parse(stored.owners ?? "[]") as Resource["owners"],
      body: {},
      origin: { path: stored.path, line: stored.line, text: "" },
      stored: { path: stored.path, segment: stored.segment },
      historic: false,
    })),
  );
}

export async function wholeOfType(
  index: ArchiveIndex,
  { group, kind }: Pick<ResourceKind, "group" | "kind">,
): Promise<Resource[]> {
  const sql = `SELECT ${STORED_SQL} FROM ${index.table("resources")} WHERE kind = $kind AND "group" = $group`;
  return wholeOf(index, await index.database.all<StoredResource>(sql, { group, kind }));
}
