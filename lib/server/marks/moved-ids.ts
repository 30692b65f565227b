// Ids of timeline items, patterns and sources are hashes of what a corrected zone or a better reader changes.
import { ArchiveIndex } from "../../store/archive-index";
import { Database } from "../../store/database";
import { movedItems, movedLogIds } from "../../store/moved-ids";
import type { Catalogue } from "../catalogue/schema";

/** For each id that an index no longer has, those that took its place: none, one, or for lines several. */
export type MovedIds = Record<"items" | "patterns" | "sources", Record<string, string[]>>;

export type IdFilter = Partial<Record<"pattern" | "hide" | "source", number[]>>;

export async function findMoves(previousDir: string, nextDir: string, spillDir: string): Promise<MovedIds> {
  const database = await Database.open({ threads: 1, memoryLimitMb: 256, spillDir });
  try {
    const [previous, next] = [
      await ArchiveIndex.open(database, previousDir),
      await ArchiveIndex.open(database, nextDir),
    ];
    return {
      items: await movedItems(previous, next),
      patterns: await movedLogIds(previous, next, "template"),
      sources: await movedLogIds(previous, next, "source"),
    };
  } finally {
    database.close();
  }
}

export async function movesOf(catalogue: Catalogue, archiveId: string): Promise<MovedIds> {
  const row = await catalogue
    .selectFrom("moved_ids")
    .selectAll()
    .where("archive_id", "=", archiveId)
    .executeTakeFirst();
  return row ? JSON.parse(row.moves) : { items: {}, patterns: {}, sources: {} };
}

/** The ids that stand for `id` today: itself, unless it has moved. */
export function follow(moves: MovedIds[keyof MovedIds], id: string): string[] {
  return Object.hasOwn(moves, id) ? (moves[id] as string[]) : [id];
}

/** Older ids are led on through the new moves. One that has come back then leads to itself, and is dropped. */
export async function recordMoves(transaction: Catalogue, archiveId: string, latest: MovedIds): Promise<void> {
  if (Object.values(latest).every((moves) => Object.keys(moves).length === 0)) return;
  const earlier = await movesOf(transaction, archiveId);
  const joined = (kind: keyof MovedIds): MovedIds[keyof MovedIds] => {
    const ledOn = Object.entries(earlier[kind]).map(([id, to]): [string, string[]] => [
      id,
      [...new Set(to.flatMap((one) => follow(latest[kind], one)))],
    ]);
    return { ...Object.fromEntries(ledOn.filter(([id, to]) => to.join() !== id)), ...latest[kind] };
  };
  const moves = JSON.stringify({ items: joined("items"), patterns: joined("patterns"), sources: joined("sources") });
  await transaction
    .insertInto("moved_ids")
    .values({ archive_id: archiveId, moves })
    .onConflict((conflict) => conflict.column("archive_id").doUpdateSet({ moves }))
    .execute();
}

/** A filter of log lines, in today's ids. An id is kept beside its successors, so that no list becomes empty. */
export async function withTodaysIds<Filter extends IdFilter>(
  catalogue: Catalogue,
  archiveId: string,
  filter: Filter,
): Promise<Filter> {
  const { pattern, hide, source } = filter;
  if (!pattern && !hide && !source) return filter;
  const { patterns, sources } = await movesOf(catalogue, archiveId);
  const ledOn = (ids: number[] | undefined, moves: MovedIds[keyof MovedIds]): number[] | undefined =>
    ids && [...new Set(ids.flatMap((id) => [id, ...follow(moves, String(id)).map(Number)]))];
  return { ...filter, pattern: ledOn(pattern, patterns), hide: ledOn(hide, patterns), source: ledOn(source, sources) };
}
