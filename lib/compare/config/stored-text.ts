import type { DiffLine } from "../../model/compare";
import { isObject, type JsonObject } from "../../model/json";
import type { Resource } from "../../model/resources";
import { parseObject } from "../../parse/object-text";
import { type ArchiveIndex, amongIds } from "../../store/archive-index";
import { printedObject } from "../../store/resources/records";

export interface ObjectPlace extends Pick<Resource, "group" | "kind" | "namespace" | "name"> {
  path: string;
  segment: number;
}

export interface StoredText {
  line: number;
  text: string;
  /** Where the text is a description or a table's row: what it gave. */
  printed?: Resource | null;
}

/** The masked texts of stored objects, in one query, in the order asked for. */
export async function readObjectTexts(
  index: ArchiveIndex,
  places: readonly ObjectPlace[],
  signal?: AbortSignal,
): Promise<StoredText[]> {
  if (places.length === 0) return [];
  const files = await index.database.all<{ id: number; path: string; parts: string }>(
    `SELECT id, path, parts FROM ${index.table("files")} WHERE path IN (SELECT unnest(from_json($paths, '["VARCHAR"]')))`,
    { paths: JSON.stringify([...new Set(places.map(({ path }) => path))]) },
    signal,
  );
  const ids = new Map(files.map(({ id, path }) => [path, id]));
  const parts = new Set(files.flatMap((file) => JSON.parse(file.parts) as number[]));
  const keys = places.map(({ path, segment }) => `${ids.get(path)}:${segment}`);
  const rows = await index.database.all<StoredText & { key: string }>(
    `SELECT file || ':' || segment AS key, line, text
     FROM ${index.parts("documents", parts)}
     WHERE ${amongIds("file", [...ids.values()])} AND key IN (SELECT unnest(string_split($keys, ',')))`,
    { keys: keys.join() },
    signal,
  );
  const texts = new Map(rows.map((row) => [row.key, row]));
  return Promise.all(
    places.map(async (place, at) => {
      const { line, text } = texts.get(keys[at] ?? "") ?? { line: 1, text: "" };
      return { line, text, printed: await printedObject(index, { ...place, uid: null }, text) };
    }),
  );
}

/** Null if the text is no object. */
export function tryParsing(text: string): JsonObject | null {
  try {
    const object = parseObject(text);
    return isObject(object) ? object : null;
  } catch {
    // The caller compares such texts as they are, and says so.
    return null;
  }
}

/** The lines as the file has them, less the indentation of a list's item, so that an item can face a whole file. */
export function rawLines({ line, text }: StoredText): DiffLine[] {
  const lines = text.replace(/[\r\u240d]?\n$/, "").split(/[\r\u240d]?\n/);
  const dash = /^ *- /.exec(lines[0] ?? "")?.[0].length ?? 0;
  const indent = " ".repeat(dash);
  return lines.map((content, position) => ({
    line: line + position,
    text: position === 0 || content.startsWith(indent) ? content.slice(dash) : content,
  }));
}
