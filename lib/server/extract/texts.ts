import { addTo, sumOf } from "../../model/collections";
import type { LogSource } from "../../model/logs";
import { type ArchiveIndex, amongIds } from "../../store/archive-index";
import { LineFlag } from "../../store/tables";
import type { Piece, Places } from "./places";
import type { Scope } from "./scope";

const LINES_PER_QUERY = 100_000;
const BYTES_PER_QUERY = 32e6;

/** Small files are fetched together, since each query opens whole parts. A large one is alone in its group. */
function* inGroups<Item>(items: Iterable<Item>, sizeOf: (item: Item) => number, most: number): Generator<Item[]> {
  let [group, size]: [Item[], number] = [[], 0];
  for (const item of items) {
    if (group.length > 0 && size + sizeOf(item) > most) {
      yield group;
      [group, size] = [[], 0];
    }
    group.push(item);
    size += sizeOf(item);
  }
  if (group.length > 0) yield group;
}

/** All but the objects. A terminal capture is a document that also holds logs, and is written once. */
export async function* textPieces(index: ArchiveIndex, scope: Scope, places: Places): AsyncGenerator<Piece> {
  const others = await otherFiles(index, scope);
  const whole = new Set(others.map(({ path }) => path));
  yield* logPieces(
    index,
    index.sources.filter(({ path }) => !whole.has(path)),
    scope,
    places,
  );
  yield* otherPieces(index, others, places);
}

async function* logPieces(
  index: ArchiveIndex,
  logs: readonly LogSource[],
  scope: Scope,
  places: Places,
): AsyncGenerator<Piece> {
  const files = new Map<string, LogSource[]>();
  const kept = new Map<string, string>();
  const taken = new Set(logs.filter((source) => scope.takesLog(source)));
  const paths = new Set([...taken].map(({ path }) => path));
  // A journal's header, which gives its year and zone, is of no host.
  const isHeader = ({ kind, node, path }: LogSource): boolean => kind === "journal" && node === null && paths.has(path);
  for (const source of logs.filter((candidate) => taken.has(candidate) || isHeader(candidate))) {
    const own = source.historic ? null : places.claimContainerLog(source);
    if (own === null && !kept.has(source.path)) kept.set(source.path, places.claimFile(source.path));
    addTo(files, own ?? (kept.get(source.path) as string), source);
  }
  const inRange = `(time BETWEEN ${scope.from} AND ${scope.to} OR (flags >= ${LineFlag.fileOnly} AND starts_with(text, '-- ')))`;
  const sizeOf = ([, sources]: [string, LogSource[]]): number => sumOf(sources, ({ lines }) => lines);
  for (const group of inGroups(files, sizeOf, LINES_PER_QUERY)) {
    const sources = group.flatMap(([, members]) => members);
    const positions = group.flatMap(([, members], position) => members.map(({ id }) => `(${id}, ${position})`));
    const lastLine = group.length > 1 ? 0 : Math.max(...sources.map((source) => source.lastLine));
    for (let after = 0; after <= lastLine; after += LINES_PER_QUERY) {
      const before = after + LINES_PER_QUERY > lastLine ? "" : `AND line <= ${after + LINES_PER_QUERY}`;
      const rows = await index.database.all<{ position: number; text: string }>(
        `SELECT position, string_agg(text || chr(10), '' ORDER BY line) AS text
         FROM ${index.fileRows(sources)} JOIN (VALUES ${positions.join(",")}) AS places(source, position) USING (source)
         WHERE line > ${after} ${before} AND ${!scope.timed || inRange}
         GROUP BY position, line // 5000 ORDER BY position, line // 5000`,
      );
      for (const { position, text } of rows) yield { path: group[position]?.[0] as string, text };
    }
  }
}

interface OtherFile {
  id: number;
  path: string;
  bytes: number;
  parts: string;
}

/** Files that hold no object of the final state: alerts, etcd's status, older copies, empty logs. */
async function otherFiles(index: ArchiveIndex, scope: Scope): Promise<OtherFile[]> {
  const all = await index.database.all<OtherFile>(
    `SELECT id, path, bytes, parts FROM ${index.table("files")}
     WHERE path NOT IN (SELECT path FROM ${index.table("resources")}) AND content IN ('document', 'empty') AND NOT regexp_matches(path, '(^|/)timestamp$') ORDER BY path`,
  );
  const logs = new Set(index.sources.map(({ path }) => path));
  return all.filter(({ path, bytes }) => {
    const namespace = /(?:^|\/)namespaces\/([^/]+)\//.exec(path)?.[1] ?? null;
    // Their objects are written already, and a second copy of events would undo the range.
    const objects = /(?:^|\/)(?:namespaces\/[^/]+\/(?:[^/]+\/){0,2}|cluster-scoped-resources\/.*)[^/]+\.yaml$/.test(
      path,
    );
    if (objects || (scope.timed && (bytes === 0 || logs.has(path) || /events/.test(path)))) return false;
    return scope.covers(namespace) || scope.cited.has(path);
  });
}

async function* otherPieces(index: ArchiveIndex, wanted: readonly OtherFile[], places: Places): AsyncGenerator<Piece> {
  for (const group of inGroups(wanted, ({ bytes }) => bytes, BYTES_PER_QUERY)) {
    const paths = new Map(group.map(({ id, path }) => [id, places.claimFile(path)]));
    for (const { id, bytes } of group) if (bytes === 0) yield { path: paths.get(id) as string, text: "" };
    const parts = new Set(group.flatMap((file) => JSON.parse(file.parts) as number[]));
    if (parts.size === 0) continue;
    const batches = index.database.batches<{ file: number; text: string }>(
      `SELECT file, text FROM ${index.parts("documents", parts)} WHERE ${amongIds("file", [...paths.keys()])} ORDER BY file, segment`,
    );
    for await (const rows of batches)
      for (const { file, text } of rows) yield { path: paths.get(file) as string, text };
  }
}
