import type { Lookup, ResourceKind } from "../model/api/explore";
import { namesKind } from "../model/short-names";
import type { ArchiveIndex } from "./archive-index";
import { listKinds } from "./resources/table";
import { allWordsSql } from "./word-filter";

const LIKELIEST_KINDS = ["ClusterOperator", "Node", "Pod", "ClusterVersion", "Deployment", "DaemonSet", "Namespace"];

/** "co/etcd", "pods etcd" and "deployment.apps/console" mean what they do to `oc get`. */
async function withKindSpelledOut(index: ArchiveIndex, search: string): Promise<string> {
  const [first = "", ...rest] = search.trim().split(/[\s/]+/);
  const [word = "", ...suffix] = first.toLowerCase().split(".");
  const named = ({ kind, group }: ResourceKind): boolean =>
    namesKind(word, kind) && (suffix.length === 0 || group.startsWith(suffix.join(".").replace(/^v\d\w*\.?/, "")));
  const type = rest.length > 0 ? (await listKinds(index)).find(named) : undefined;
  return [type?.kind ?? first, ...rest].join(" ");
}

/** Objects and files whose names hold all the words, the closest match first. */
export async function lookUp(
  index: ArchiveIndex,
  search: string,
  limit: number,
  signal?: AbortSignal,
): Promise<Pick<Lookup, "resources" | "files">> {
  const objectWords = await withKindSpelledOut(index, search);
  const inObject = allWordsSql("concat_ws('/', kind, namespace, name)", objectWords);
  const inPath = allWordsSql("path", search);
  const words = objectWords.toLowerCase();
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
