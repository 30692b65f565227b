import type { Lookup } from "../model/explore";
import type { ArchiveIndex } from "./archive-index";
import { allWordsSql } from "./word-filter";

const LIKELIEST_KINDS = ["ClusterOperator", "Node", "Pod", "ClusterVersion", "Deployment", "DaemonSet", "Namespace"];

/** Objects and files whose names hold all the words, the closest match first. */
export async function lookUp(
  index: ArchiveIndex,
  search: string,
  limit: number,
  signal?: AbortSignal,
): Promise<Omit<Lookup, "findings">> {
  const inObject = allWordsSql("concat_ws('/', kind, namespace, name)", search);
  const inPath = allWordsSql("path", search);
  const words = search.trim().toLowerCase().replace(/\s+/g, " ");
  const [resources, files] = await Promise.all([
    index.database.all<Lookup["resources"][number]>(
      `SELECT "group", kind, namespace, name FROM ${index.table("resources")}
       WHERE kind <> 'Event' AND ${inObject.condition}
       ORDER BY list_contains(string_split($words, ' '), lower(kind)) DESC, list_contains(string_split($words, ' '), lower(name)) DESC,
         len(list_filter(string_split($words, ' '), lambda word: contains(lower(name), word))) DESC,
         list_position([${LIKELIEST_KINDS.map((kind) => `'${kind}'`).join(", ")}], kind) NULLS LAST,
         length(name), name, namespace, "group"
       LIMIT ${limit}`,
      { ...inObject.parameters, words },
      signal,
    ),
    index.database.all<{ path: string }>(
      `SELECT path FROM ${index.table("files")} WHERE ${inPath.condition} ORDER BY length(path), path LIMIT ${limit}`,
      inPath.parameters,
      signal,
    ),
  ]);
  return { resources, files };
}
