import {
  escapeId,
  GROUPINGS,
  type Mark,
  mergeRanges,
  type SeverityHistogram,
  type TimelineFilter,
  type TimelineWindow,
  type TimeRange,
  TONES,
  type Tone,
} from "../../model/timeline";
import { maskOf } from "./filter";
import { groupsOf } from "./groups";
import { CRITICAL_TONE, type Lane, type Timeline, WARNING_TONE } from "./timeline-index";

export interface RangeQuery extends TimelineFilter {
  range: TimeRange;
  /** How many steps of time the range is drawn in. */
  buckets: number;
}

/** What one row shows, and what has been gathered for it. */
interface Row {
  id: string;
  lanes: readonly Lane[];
  /** A group's row shows only trouble. */
  summary: boolean;
  track: number | null;
  marks: Mark[];
  /** By shape and tone: the mark that the next such item may join. */
  latest: Map<string, Mark>;
  /** When its states are known, whatever the filter hides. */
  known: TimeRange[];
}

/** The marks of some rows. Items closer than a bucket are merged, so the answer is bounded by the screen. */
export async function timelineWindow(
  timeline: Timeline,
  query: RangeQuery & { rows: readonly string[] },
): Promise<TimelineWindow> {
  const { range } = query;
  const mask = await maskOf(timeline, query);
  const step = (range.to - range.from) / query.buckets;
  const rows = [...new Set(query.rows)].map((id) => rowOf(timeline, id));
  const rowsByLane = new Array<Row[] | undefined>(timeline.lanes.length);
  for (const row of rows) {
    for (const { position } of row.lanes) rowsByLane[position] = [...(rowsByLane[position] ?? []), row];
  }

  const { start, end, lane, track } = timeline.columns;
  for (let item = 0; item < timeline.size && (start[item] as number) <= range.to; item++) {
    const own = rowsByLane[lane[item] as number];
    if (!own || (end[item] as number) < range.from) continue;
    for (const row of own) {
      if (row.track !== null && row.track !== track[item]) continue;
      if (timeline.shapeOf(item) === "state") extend(row.known, start[item] as number, timeline.endOf(item));
      if (mask[item]) addMark(timeline, row, item, range.from, step);
    }
  }
  const lanes = rows.map((row) => ({
    id: row.id,
    marks: row.marks,
    covered: coverageOf(timeline, row).filter(({ from, to }) => from <= range.to && to >= range.from),
  }));
  return { ...range, lanes };
}

/** An id that names nothing here gives a row that nothing covers. */
function rowOf(timeline: Timeline, id: string): Row {
  const row: Row = { id, lanes: [], summary: false, track: null, marks: [], latest: new Map(), known: [] };
  const grouping = GROUPINGS.find((name) => id.startsWith(`${name}:`));
  if (grouping) return { ...row, lanes: groupsOf(timeline, grouping).get(id)?.lanes ?? [], summary: true };
  const [laneId = "", trackName] = id.split("~");
  const lane = timeline.laneById.get(laneId);
  const track =
    trackName === undefined ? null : timeline.catalogue.tracks.findIndex(({ name }) => escapeId(name) === trackName);
  return lane && track !== -1 ? { ...row, lanes: [lane], track } : row;
}

function extend(ranges: TimeRange[], from: number, to: number): void {
  const last = ranges.at(-1);
  if (last && from <= last.to) last.to = Math.max(last.to, to);
  else ranges.push({ from, to });
}

function addMark(timeline: Timeline, row: Row, item: number, from: number, step: number): void {
  const { columns } = timeline;
  const shape = timeline.shapeOf(item);
  if (row.summary && (shape === "density" || (columns.tone[item] as number) < WARNING_TONE)) return;
  const tone = TONES[columns.tone[item] as number] as Tone;
  const [start, end] = [columns.start[item] as number, timeline.endOf(item)];
  const [count, ongoing] = [columns.count[item] as number, columns.end[item] === Infinity];
  const label = timeline.catalogue.labels[columns.label[item] as number] ?? "";
  const last = row.latest.get(shape + tone);
  if (last) {
    const startsWith = Math.max(start, from) - Math.max(last.start, from) < 2 * step;
    const joins =
      shape !== "state"
        ? startsWith
        : row.summary
          ? start - last.end < step
          : startsWith && end - start < 2 * step && last.end - last.start < 4 * step;
    if (joins) {
      last.end = Math.max(last.end, end);
      last.items++;
      last.count += count;
      last.ongoing ||= ongoing;
      if (last.label !== label) last.label = "";
      return;
    }
  }
  const mark = { id: timeline.idOf(item), start, end, tone, shape, label, items: 1, count, ongoing };
  row.marks.push(mark);
  row.latest.set(shape + tone, mark);
}

/** A lane is covered wherever any of its sources is; a track only where its own source is. */
function coverageOf({ catalogue }: Timeline, { lanes, track, known }: Row): TimeRange[] {
  const basis = track === null ? "all" : catalogue.tracks[track]?.basis;
  const ranges = [...known];
  if (basis === "all" || basis === "logs") for (const lane of lanes) ranges.push(...lane.logs);
  if ((basis === "all" || basis === "events") && catalogue.eventCoverage && lanes.some(({ events }) => events)) {
    ranges.push(catalogue.eventCoverage);
  }
  return mergeRanges(ranges);
}

export async function severityHistogram(timeline: Timeline, query: RangeQuery): Promise<SeverityHistogram> {
  const { range, buckets } = query;
  const mask = await maskOf(timeline, query);
  const series = (): number[] => new Array<number>(buckets).fill(0);
  const histogram = { ...range, info: series(), warning: series(), critical: series(), logLines: series() };
  const { start, end, tone, count } = timeline.columns;
  const perMicro = buckets / Math.max(1, range.to - range.from);
  const bucketOf = (time: number): number => Math.floor((time - range.from) * perMicro);
  for (let item = 0; item < timeline.size && (start[item] as number) <= range.to; item++) {
    if (!mask[item]) continue;
    const first = bucketOf(start[item] as number);
    if (timeline.shapeOf(item) === "density") {
      // Close in, one cell spans many buckets, and nothing says where in it the lines lie.
      const stop = Math.max(first + 1, bucketOf(end[item] as number));
      const share = (count[item] as number) / (stop - first);
      for (let bucket = Math.max(0, first); bucket < Math.min(stop, buckets); bucket++)
        add(histogram.logLines, bucket, share);
    } else if (first >= 0) {
      const severity = tone[item] === CRITICAL_TONE ? "critical" : tone[item] === WARNING_TONE ? "warning" : "info";
      add(histogram[severity], Math.min(first, buckets - 1), 1);
    }
  }
  return histogram;
}

function add(counts: number[], bucket: number, amount: number): void {
  counts[bucket] = (counts[bucket] as number) + amount;
}
