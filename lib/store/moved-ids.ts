// What became of the ids that one index of an archive has and the next has not.
import { greatest, groupBy } from "../model/collections";
import { MINUTE, parseTime } from "../model/time";
import type { DetailedItem } from "../model/timeline";
import type { ArchiveIndex } from "./archive-index";
import { describeItems } from "./timeline/items";
import { openTimeline, type Timeline } from "./timeline/timeline-index";

/** Beyond these, the gravest are followed: they are what people link to. */
const MOST_ITEMS = 20_000;
const ITEMS_PER_QUERY = 2000;
/** Without a shared line, an item is another only if their times are as close as this. */
const NEAR = 2 * MINUTE;

type Moves = Record<string, string[]>;

/** A pattern or a source is its lines, wherever they now belong. */
export async function movedLogIds(
  previous: ArchiveIndex,
  next: ArchiveIndex,
  column: "template" | "source",
): Promise<Moves> {
  const { database } = next;
  const [before, after] = [previous, next].map((index) => index.fileRows(index.sources));
  const gone = await database.all<{ id: number }>(
    `SELECT ${column} AS id FROM ${before} EXCEPT SELECT ${column} FROM ${after}`,
  );
  if (gone.length === 0) return {};
  const files = (index: ArchiveIndex): string => JSON.stringify(index.sources.map(({ id, path }) => ({ id, path })));
  const placed = (rows: string | undefined, sources: string): string =>
    `(SELECT ${column} AS id, path, line FROM ${rows}
      JOIN (SELECT unnest(from_json(${sources}, '[{"id":"BIGINT","path":"VARCHAR"}]'), recursive := true)) AS file
        ON file.id = source)`;
  const moves = await database.all<{ id: number; successors: number[] }>(
    `SELECT old.id, list(DISTINCT new.id) AS successors
     FROM ${placed(before, "$before")} AS old JOIN ${placed(after, "$after")} AS new USING (path, line)
     WHERE old.id IN (SELECT unnest(from_json($gone, '["BIGINT"]'))) GROUP BY old.id`,
    { before: files(previous), after: files(next), gone: JSON.stringify(gone.map(({ id }) => id)) },
  );
  return Object.fromEntries(moves.map(({ id, successors }) => [id, successors.map(String)]));
}

async function described(timeline: Timeline, items: number[]): Promise<DetailedItem[]> {
  const all: DetailedItem[] = [];
  for (let at = 0; at < items.length; at += ITEMS_PER_QUERY) {
    all.push(...(await describeItems(timeline, items.slice(at, at + ITEMS_PER_QUERY))));
  }
  return all;
}

function itemsWhere(timeline: Timeline, wanted: (item: number) => boolean, most: number): number[] {
  const items = Array.from({ length: timeline.size }, (_, item) => item).filter(wanted);
  const { tone } = timeline.columns;
  return items.sort((a, b) => (tone[b] as number) - (tone[a] as number)).slice(0, most);
}

function placesOf({ evidence }: DetailedItem): string[] {
  return evidence.map(({ path, line, text }) => `${path}\n${line === 1 ? text : line}`);
}

function distance(a: DetailedItem, b: DetailedItem): number {
  const [from, to] = [
    Math.max(parseTime(a.start) ?? 0, parseTime(b.start) ?? 0),
    Math.min(parseTime(a.end) ?? Infinity, parseTime(b.end) ?? Infinity),
  ];
  return Math.max(0, from - to);
}

/** An item leads to the one that cites its line, else to the like one on its lane at about its time. */
export async function movedItems(previous: ArchiveIndex, next: ArchiveIndex): Promise<Moves> {
  const [before, after] = [await openTimeline(previous), await openTimeline(next)];
  const [oldIds, newIds] = [new Set(before.columns.id), new Set(after.columns.id)];
  const isGone = (item: number): boolean => !newIds.has(before.columns.id[item] as number);
  const gone = await described(before, itemsWhere(before, isGone, MOST_ITEMS));
  if (gone.length === 0) return {};
  const lanes = new Set(gone.map(({ lane }) => lane));
  const isCandidate = (item: number): boolean =>
    lanes.has(after.laneOf(item).id) || !oldIds.has(after.columns.id[item] as number);
  const candidates = await described(after, itemsWhere(after, isCandidate, 2 * MOST_ITEMS));
  const byPlace = groupBy(
    candidates.flatMap((item) => placesOf(item).map((place) => ({ place, item }))),
    ({ place }) => place,
  );
  const likeKey = ({ lane, label }: DetailedItem): string => `${lane}\n${label}`;
  const byLabel = groupBy(candidates, likeKey);
  const successorOf = (old: DetailedItem): DetailedItem | null => {
    const citing = placesOf(old).flatMap((place) => byPlace.get(place)?.map(({ item }) => item) ?? []);
    // A lane may be renamed, as when a node's full name turns up; but one line also tells of several objects.
    const own = citing.filter(({ lane }) => lane === old.lane || !after.laneById.has(old.lane));
    const near = (): DetailedItem[] => byLabel.get(likeKey(old))?.filter((item) => distance(old, item) <= NEAR) ?? [];
    return greatest(own.length > 0 ? own : near(), (item) => {
      const apart = Math.abs((parseTime(item.start) ?? 0) - (parseTime(old.start) ?? 0));
      return 2 * Number(item.track === old.track) + Number(item.label === old.label) + NEAR / (NEAR + 1 + apart);
    });
  };
  return Object.fromEntries(gone.map((old) => [old.id, [successorOf(old)?.id ?? []].flat()]));
}
