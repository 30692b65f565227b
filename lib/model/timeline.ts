import type { ObjectRef, Severity, TimelineItem } from "./contract";
import type { LogSource } from "./logs";
import type { Micros } from "./time";

// Items go out with RFC 3339 times, as everywhere in the API. What only serves drawing (ranges, marks,
// histograms) carries epoch microseconds, so that a frame never parses a date.

export interface TimeRange {
  from: Micros;
  to: Micros;
}

/**
 * How a state looks, in rising order of concern: where two overlap, the later one is drawn on top.
 * "quiet" is a condition that says nothing is wrong, such as Degraded=False.
 */
export const TONES = ["quiet", "neutral", "good", "busy", "warning", "critical"] as const;
export type Tone = (typeof TONES)[number];

export function severityOf(tone: Tone): Severity {
  return tone === "warning" || tone === "critical" ? tone : "info";
}

/** The two tracks that any lane may have beside its states. */
export const EVENTS_TRACK = "Events";
export const LOGS_TRACK = "Log warnings and errors";

/** "state" is a bar, or a diamond without length; "event" runs from first to last time; "density" counts log lines. */
export type MarkShape = "state" | "event" | "density";

export function shapeOf(track: string): MarkShape {
  return track === EVENTS_TRACK ? "event" : track === LOGS_TRACK ? "density" : "state";
}

/** An item with what the timeline page needs beyond the contract. A moment ends when it starts. */
export interface DetailedItem extends TimelineItem {
  /** Made from what the item says, so it survives re-indexing. */
  id: string;
  severity: Severity;
  lane: string;
  /** The row within the lane: "Degraded", "Container etcd", "Events". */
  track: string;
  /** A word or two: "Running", "Error (exit 1)", an event's reason. */
  label: string;
  tone: Tone;
  /** How often an event occurred, or how many log lines there were. */
  count: number;
  /** Still so when the archive was collected; `end` is then null. */
  ongoing: boolean;
}

export interface TimelinePage {
  total: number;
  items: DetailedItem[];
  next: string | null;
}

export const ITEM_SORTS = ["start", "duration", "severity", "object", "node", "label", "count"] as const;
export type ItemSort = (typeof ITEM_SORTS)[number];

/** Values within one list are alternatives; an absent or empty list allows everything. */
export interface TimelineFilter {
  kind?: readonly string[];
  node?: readonly string[];
  namespace?: readonly string[];
  severity?: readonly string[];
  /** Ids of lanes. */
  lane?: readonly string[];
  /** A literal, ignoring case, in the summary or the object's name. */
  q?: string;
}

export const GROUPINGS = ["node", "namespace", "operator"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** Commas separate ids in a URL and "~" introduces a track, so neither may come from a name. */
export function escapeId(text: string): string {
  return text.replace(/[%,~/]/g, (found) => `%${found.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Every object has one lane: "Pod/openshift-etcd/etcd-master-0", "Node//master-0". */
export function laneId(object: ObjectRef): string {
  return `${escapeId(object.kind)}/${escapeId(object.namespace ?? "")}/${escapeId(object.name)}`;
}

/** The object in whose lane a log belongs. */
export function objectOfSource({ pod, namespace, container, node, path }: LogSource): ObjectRef {
  if (pod !== null) return { kind: "Pod", namespace, name: pod };
  if (container !== null) return { kind: "Container", namespace, name: node ? `${container} on ${node}` : container };
  return node === null
    ? { kind: "LogFile", namespace: null, name: path }
    : { kind: "Node", namespace: null, name: node };
}

export function trackId(lane: string, track: string): string {
  return `${lane}~${escapeId(track)}`;
}

/** The id of the row that stands for a group's unlisted lanes. Opening it lists them. */
export function moreId(group: string): string {
  return `${group}~more`;
}

/** One row of the lane tree. */
export interface LaneRow {
  id: string;
  /** "more" stands for the lanes of its group that are not listed. */
  type: "group" | "lane" | "track" | "more";
  depth: number;
  label: string;
  /** Shown faintly after the label: a kind, a number of lanes. */
  detail: string | null;
  object: ObjectRef | null;
  /** The worst state that still held at collection; null if none was a warning or worse. */
  failing: "warning" | "critical" | null;
  /** Null for a row with nothing beneath it. */
  expanded: boolean | null;
  /** The id of the row above it in the tree. */
  parent: string | null;
}

export function laneRow(object: ObjectRef): LaneRow {
  const detail = object.namespace === null ? object.kind : `${object.kind} in ${object.namespace}`;
  const id = laneId(object);
  return {
    id,
    type: "lane",
    depth: 0,
    label: object.name,
    detail,
    object,
    failing: null,
    expanded: null,
    parent: null,
  };
}

export interface LaneTree {
  pinned: LaneRow[];
  rows: LaneRow[];
  /** Lanes that match the filter, listed or not. */
  lanes: number;
}

/** One item as drawn, or several that are too close to tell apart at this zoom. */
export interface Mark {
  /** The item's id; of several, the first. */
  id: string;
  start: Micros;
  end: Micros;
  tone: Tone;
  shape: MarkShape;
  label: string;
  /** How many items it stands for. */
  items: number;
  /** Occurrences of an event, or log lines. */
  count: number;
  ongoing: boolean;
}

export interface LaneMarks {
  id: string;
  marks: Mark[];
  /** When some source would have recorded a change. The rest is hatched. */
  covered: TimeRange[];
}

export interface TimelineWindow extends TimeRange {
  lanes: LaneMarks[];
}

/** Items that begin in each of the equal buckets of a range, and the warning and error log lines in it. */
export interface SeverityHistogram extends TimeRange {
  info: number[];
  warning: number[];
  critical: number[];
  logLines: number[];
}

export interface TimelineSummary {
  /** From the first item to the last; null when nothing in the archive has a time. */
  bounds: TimeRange | null;
  /** The stretch that matters, on which the timeline opens. */
  focus: TimeRange | null;
  collectedAt: Micros | null;
  items: number;
  lanes: number;
  /** The values that the `kind` filter can take. */
  kinds: string[];
}

/** What else happened around a moment, on one node and to one owner. Nearness claims no cause. */
export interface NearbyItems {
  from: string;
  to: string;
  node: { name: string; total: number; items: DetailedItem[] } | null;
  owner: { object: ObjectRef; total: number; items: DetailedItem[] } | null;
}

export interface RelatedItems extends NearbyItems {
  /** The items before and after it in its own lane. */
  previous: DetailedItem | null;
  next: DetailedItem | null;
}

/** Ranges that only touch overlap too. */
export function overlaps(a: TimeRange, b: TimeRange): boolean {
  return a.from <= b.to && b.from <= a.to;
}

/** Sorted, with ranges that touch or overlap made one. */
export function mergeRanges(ranges: readonly TimeRange[]): TimeRange[] {
  const merged: TimeRange[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else merged.push({ from, to });
  }
  return merged;
}

/** The parts of `whole` that none of the ranges covers. */
export function gapsIn(whole: TimeRange, ranges: readonly TimeRange[]): TimeRange[] {
  const gaps: TimeRange[] = [];
  let from = whole.from;
  for (const range of mergeRanges(ranges)) {
    if (range.from >= whole.to) break;
    if (range.from > from) gaps.push({ from, to: range.from });
    from = Math.max(from, range.to);
  }
  if (from < whole.to) gaps.push({ from, to: whole.to });
  return gaps;
}

/** Widened on both sides by a share of its length, and by `least` at the least. */
export function padRange(range: TimeRange, share: number, least = 0): TimeRange {
  const margin = Math.round(Math.max((range.to - range.from) * share, least));
  return { from: range.from - margin, to: range.to + margin };
}
