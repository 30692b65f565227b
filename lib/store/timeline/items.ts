import { type Evidence, LOG_LEVELS } from "../../model/contract";
import { QueryError } from "../../model/errors";
import { quoteLine } from "../../model/evidence";
import { formatTime, type Micros } from "../../model/time";
import {
  type DetailedItem,
  type ItemSort,
  laneId,
  objectOfSource,
  severityOf,
  type TimelineFilter,
  type TimelinePage,
  TONES,
  type Tone,
} from "../../model/timeline";
import { SAMPLE_CHARACTERS } from "../logs/log-rows";
import { TIMELINE } from "./files";
import { maskOf } from "./filter";
import type { Timeline } from "./timeline-index";

export interface ItemQuery extends TimelineFilter {
  /** Items that overlap the range, its ends included. */
  from?: Micros;
  to?: Micros;
  sort?: ItemSort;
  order?: "asc" | "desc";
  limit: number;
  cursor?: string;
}

/** Orders by severity, and within "info" puts what happened before the healthy states that last for ever. */
const INTEREST: Record<Tone, number> = { quiet: 0, good: 1, neutral: 2, busy: 2, warning: 3, critical: 4 };
const DENSITY_EVIDENCE_LINES = 5;

/** One page of items. Log density is drawn but not listed: the lines themselves are in the logs. */
export async function listItems(timeline: Timeline, query: ItemQuery, signal?: AbortSignal): Promise<TimelinePage> {
  const { from = -Infinity, to = Infinity, limit, cursor = "0" } = query;
  if (from > to) throw new QueryError("`from` is after `to`: swap them.");
  if (!/^\d{1,10}$/.test(cursor))
    throw new QueryError("This cursor is not valid: pass the `next` of the previous page.");
  const mask = await maskOf(timeline, query);
  const order = orderBy(timeline, query.sort ?? "start", query.order === "desc");
  const { start, end, track } = timeline.columns;
  const listed = timeline.shapes.map((shape) => shape !== "density");
  const skip = Number(cursor);
  const page: number[] = [];
  let total = 0;
  for (let position = 0; position < order.length; position++) {
    const item = order[position] as number;
    if (!mask[item] || (start[item] as number) > to || (end[item] as number) < from) continue;
    if (listed[track[item] as number] && total++ >= skip && page.length < limit) page.push(item);
  }
  const next = skip + limit < total ? String(skip + limit) : null;
  return { total, items: await describeItems(timeline, page, signal), next };
}

/** Items with equal keys stay in time order, which also keeps a page's texts close together on disk. */
function orderBy(timeline: Timeline, sort: ItemSort, descending: boolean): Int32Array {
  return timeline.cached("order", `${sort}/${descending}`, () => {
    const order = new Int32Array(timeline.size).map((_, item) => item);
    if (sort === "start") return descending ? order.reverse() : order;
    const keyOf = sortKey(timeline, sort);
    const keys = new Float64Array(timeline.size).map((_, item) => (descending ? -keyOf(item) : keyOf(item)));
    return countingSort(order, keys);
  });
}

/** Stable, and several times faster than a comparator: it sorts the numbers natively, then deals the items out. */
function countingSort(items: Int32Array, keys: Float64Array): Int32Array {
  const nextPlace = new Map<number, number>();
  const sorted = keys.toSorted();
  for (let place = 0; place < sorted.length; place++) {
    if (sorted[place] !== sorted[place - 1]) nextPlace.set(sorted[place] as number, place);
  }
  const order = new Int32Array(items.length);
  for (const item of items) {
    const place = nextPlace.get(keys[item] as number) as number;
    order[place] = item;
    nextPlace.set(keys[item] as number, place + 1);
  }
  return order;
}

function sortKey(timeline: Timeline, sort: Exclude<ItemSort, "start">): (item: number) => number {
  const { columns, catalogue } = timeline;
  const byText = (texts: readonly string[], column: Int32Array): ((item: number) => number) => {
    const rankOf = new Map(texts.toSorted().map((text, rank) => [text, rank]));
    const ranks = texts.map((text) => rankOf.get(text) as number);
    return (item) => ranks[column[item] as number] ?? texts.length;
  };
  switch (sort) {
    case "duration":
      return (item) => timeline.endOf(item) - (columns.start[item] as number);
    case "severity":
      return (item) => INTEREST[TONES[columns.tone[item] as number] as Tone];
    case "count":
      return (item) => columns.count[item] as number;
    case "object":
      return byText(
        timeline.lanes.map(({ object, id }) => `${object.name} ${id}`),
        columns.lane,
      );
    case "node":
      return byText(catalogue.nodes, columns.node);
    case "label":
      return byText(catalogue.labels, columns.label);
  }
}

/** The items with their texts, in the order given. */
export async function describeItems(
  timeline: Timeline,
  items: readonly number[],
  signal?: AbortSignal,
): Promise<DetailedItem[]> {
  if (items.length === 0) return [];
  const { index, columns, catalogue } = timeline;
  const rows = items.map((item) => columns.row[item] as number);
  const found = await index.database.all<{ row: number; summary: string; evidence: string }>(
    `SELECT "row", summary, evidence FROM ${index.table(TIMELINE)} WHERE "row" IN (${rows.join(",")})`,
    undefined,
    signal,
  );
  const texts = new Map(found.map((text) => [text.row, text]));
  return items.map((item): DetailedItem => {
    const text = texts.get(columns.row[item] as number);
    if (!text) throw new Error(`The timeline has no text for item ${timeline.idOf(item)}`);
    const { id: lane, object } = timeline.laneOf(item);
    const tone = TONES[columns.tone[item] as number] as Tone;
    const ongoing = columns.end[item] === Infinity;
    return {
      id: timeline.idOf(item),
      start: formatTime(columns.start[item] as number),
      end: ongoing ? null : formatTime(columns.end[item] as number),
      severity: severityOf(tone),
      object,
      node: catalogue.nodes[columns.node[item] as number] ?? null,
      summary: text.summary,
      evidence: JSON.parse(text.evidence) as Evidence[],
      lane,
      track: catalogue.tracks[columns.track[item] as number]?.name ?? "",
      label: catalogue.labels[columns.label[item] as number] ?? "",
      tone,
      count: columns.count[item] as number,
      ongoing,
    };
  });
}

/** One item. A cell of log density gets its worst lines as evidence. */
export async function describeItem(timeline: Timeline, item: number, signal?: AbortSignal): Promise<DetailedItem> {
  const described = (await describeItems(timeline, [item], signal))[0] as DetailedItem;
  if (timeline.shapeOf(item) !== "density") return described;
  const { index } = timeline;
  const sources = index.sources.filter((source) => laneId(objectOfSource(source)) === described.lane);
  const lines = await index.database.all<{ source: number; line: number; text: string }>(
    `SELECT source, line, left(text, ${SAMPLE_CHARACTERS}) AS text FROM ${index.logRows(sources)}
     WHERE time >= $start AND time < $stop AND level >= ${LOG_LEVELS.indexOf("warning")}
     ORDER BY level DESC, time, source, line LIMIT ${DENSITY_EVIDENCE_LINES}`,
    { start: timeline.columns.start[item] as number, stop: timeline.endOf(item) },
    signal,
  );
  const evidence = lines.map(({ source, line, text }) => ({
    path: index.sourceById.get(source)?.path ?? "",
    line,
    text: quoteLine(text),
  }));
  return { ...described, evidence };
}
