import type { Origin } from "../../model/resources";
import type { ArchiveIndex } from "../archive-index";

const LARGEST = 64 << 20;

/** The whole text of the documents whose paths match a SQL LIKE pattern. */
export async function documentsLike(index: ArchiveIndex, pattern: string): Promise<Origin[]> {
  const files = await index.database.all<{ id: number; path: string; parts: string }>(
    `SELECT id, path, parts FROM ${index.table("files")} WHERE content = 'document' AND bytes <= ${LARGEST} AND path LIKE $pattern ORDER BY path`,
    { pattern },
  );
  const origins: Origin[] = [];
  for (const { id, path, parts } of files) {
    const segments = await index.database.all<{ text: string }>(
      `SELECT text FROM ${index.parts("documents", JSON.parse(parts) as number[])} WHERE file = ${id} ORDER BY segment`,
    );
    origins.push({ path, line: 1, text: segments.map(({ text }) => text).join("") });
  }
  return origins;
}

/** SQL for every segment of every document. */
export function allDocuments(index: ArchiveIndex): string {
  const { documentParts } = index.manifest;
  if (documentParts === 0) return "(SELECT 0 AS file, 0 AS segment, 0 AS line, '' AS text WHERE false)";
  return index.parts("documents", Array(documentParts).keys());
}
