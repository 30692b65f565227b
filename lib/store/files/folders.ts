import type { Folder, FolderEntry } from "../../model/api/explore";
import type { ArchiveIndex } from "../archive-index";
import { nextOffset, type Slice } from "../slices";
import { allWordsSql } from "../word-filter";

/** A folder's entries, folders first; with `search`, the files at any depth below it whose paths hold those words. */
export async function listFolder(
  index: ArchiveIndex,
  path: string,
  options: Slice & { search?: string },
  signal?: AbortSignal,
): Promise<Folder> {
  const prefix = path === "" || path.endsWith("/") ? path : `${path}/`;
  const words = allWordsSql("rest", options.search ?? "");
  const name = options.search?.trim() ? "rest" : "split_part(rest, '/', 1)";
  const rows = await index.database.all<FolderEntry & { total: number; firstPath: string; lastPath: string }>(
    `SELECT ${name} AS name, CASE WHEN ${name} = rest THEN stored ELSE 'folder' END AS content, count(*) AS files,
       sum(size) AS bytes, sum(height) AS lines, min(rest) AS firstPath, max(rest) AS lastPath, count(*) OVER () AS total
     FROM (
       SELECT substr(path, length($prefix) + 1) AS rest, content AS stored, bytes AS size, coalesce(lines, 0) AS height
       FROM ${index.table("files")} WHERE starts_with(path, $prefix)
     )
     WHERE ${words.condition} GROUP BY 1, 2
     ORDER BY content <> 'folder', name LIMIT ${options.limit} OFFSET ${options.offset}`,
    { prefix, ...words.parameters },
    signal,
  );
  const total = rows[0]?.total ?? 0;
  const entries = rows.map(({ name, content, files, bytes, lines, firstPath, lastPath }) => {
    const shown = content === "folder" ? sharedFolder(firstPath, lastPath) : name;
    return { name: shown, path: prefix + shown, content, files, bytes, lines };
  });
  return { path: prefix.slice(0, -1), total, entries, next: nextOffset(options, total) };
}

/** A must-gather nests folders that hold nothing but one more folder; they are crossed in one step. */
function sharedFolder(first: string, last: string): string {
  const [a, b] = [first.split("/").slice(0, -1), last.split("/").slice(0, -1)];
  const differing = a.findIndex((segment, depth) => segment !== b[depth]);
  return (differing < 0 ? a : a.slice(0, differing)).join("/");
}
