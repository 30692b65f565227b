import type { ArchiveIndex } from "../archive-index";
import { allDocuments } from "../files/whole-documents";
import { toPattern } from "../logs/text-match";
import { STORED_SQL, type StoredResource } from "./rows";

export interface Mention {
  /** A name or an address, which must stand as a whole word. */
  word: string;
  kinds: readonly string[];
  /** Only objects of this namespace, and those of none. */
  namespace?: string | null;
  limit: number;
}

/** The objects whose text holds a word: the few that are worth parsing to see what they say of it. */
export function mentioning(
  index: ArchiveIndex,
  { word, kinds, namespace, limit }: Mention,
  signal?: AbortSignal,
): Promise<StoredResource[]> {
  return index.database.all<StoredResource>(
    `SELECT ${STORED_SQL} FROM ${index.table("resources")}
     SEMI JOIN (
       SELECT path, segment FROM ${allDocuments(index)} JOIN ${index.table("files")} AS files ON files.id = file
       WHERE contains(text, $word) AND regexp_matches(text, $whole)) AS holding USING (path, segment)
     WHERE list_contains(string_split($kinds, ' '), kind) ${namespace ? "AND (namespace = $namespace OR namespace IS NULL)" : ""}
     ORDER BY kind = 'Pod', kind, namespace, name LIMIT ${limit}`,
    {
      word,
      whole: `[^\\w.-]${toPattern(word, false)}(?:[^\\w.-]|$)`,
      kinds: kinds.join(" "),
      namespace: namespace ?? null,
    },
    signal,
  );
}
