import type { Touches } from "../../model/api/describe";
import type { ResourceRow } from "../../model/api/explore";
import { spellingsOf } from "../../model/short-names";
import { formatTimeOrNull } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";
import { ENDED, hasAuditLogs } from "./load";

const MOST = 200;

/** Who asked for this object by its name. A list or a watch of its kind does not count. */
export async function touchesOf(
  index: ArchiveIndex,
  { group, kind, namespace, name }: Pick<ResourceRow, "group" | "kind" | "namespace" | "name">,
  signal?: AbortSignal,
): Promise<Touches["touches"]> {
  if (!hasAuditLogs(index) || !index.has("audit.parquet")) return null;
  type Row = Omit<NonNullable<Touches["touches"]>[number], "last" | "path" | "line"> & {
    last: number | null;
    place: [number, number];
  };
  const rows = await index.database.all<Row>(
    `SELECT coalesce("user", '') AS user, coalesce(verb, '') AS verb, subresource, code, count(*) AS count, max(time) AS last,
       arg_max([source, line], (coalesce(time, 0), line)) AS place
     FROM ${index.table("audit")}
     WHERE name = $name AND coalesce("group", '') = $group AND list_contains(string_split($plurals, ' '), resource)
       ${namespace === null ? "" : "AND namespace = $namespace"} AND ${ENDED}
     GROUP BY 1, 2, 3, 4 ORDER BY any_value(verb) IN ('get', 'list', 'watch'), last DESC, 1 LIMIT ${MOST}`,
    { name, group, namespace, plurals: spellingsOf(kind).join(" ") },
    signal,
  );
  return rows.map(({ place: [source, line], last, ...touch }) => ({
    ...touch,
    last: formatTimeOrNull(last),
    path: index.sourceById.get(source)?.path ?? "",
    line,
  }));
}
