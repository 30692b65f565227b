import type { Tone } from "./api/choices";
import type { LaneRow, TimeRange } from "./api/timeline";
import type { ObjectRef, Severity } from "./contract";
import type { LogSource } from "./logs";

export { TONES, type Tone } from "./api/choices";
export type * from "./api/timeline";

export function severityOf(tone: Tone): Severity {
  return tone === "warning" || tone === "critical" ? tone : "info";
}

/** The two tracks that any lane may have beside its states. */
export const EVENTS_TRACK = "Events";
/** A warning on it with a length is a time when no API server was ready. */
export const API_SHUTDOWNS_TRACK = "API server shutdowns";
export const LOGS_TRACK = "Log warnings and errors";

/** "state" is a bar, or a diamond without length; "event" runs from first to last time; "density" counts log lines. */
export type MarkShape = "state" | "event" | "density";

export function shapeOf(track: string): MarkShape {
  return track === EVENTS_TRACK ? "event" : track === LOGS_TRACK ? "density" : "state";
}

/** How many items a list of what happened nearby has at first, and at most. */
export const NEARBY_ITEMS = { usual: 25, most: 1000 } as const;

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
