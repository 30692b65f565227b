import type { DetailedFinding } from "../../model/findings";
import { DAY, HOUR, MINUTE, type Micros, parseTime, SECOND } from "../../model/time";
import {
  laneId,
  type MarkShape,
  padRange,
  shapeOf,
  type TimelineSummary,
  type TimeRange,
  TONES,
} from "../../model/timeline";
import type { ArchiveIndex } from "../archive-index";
import { type ItemColumns, readColumns, type StoredLane, TIMELINE, type TimelineCatalogue } from "./files";

export const WARNING_TONE = TONES.indexOf("warning");
export const CRITICAL_TONE = TONES.indexOf("critical");

export interface Lane extends StoredLane {
  id: string;
  /** Its number in the `lane` column. */
  position: number;
  /** The worst state that still held at collection. */
  failing: "warning" | "critical" | null;
  /** When a state that was a warning or worse last ended, and whether any was critical. */
  lastTrouble: Micros | null;
  wasCritical: boolean;
  /** It is a link in the chain of an active finding, and of a critical one. */
  implicated: boolean;
  inBreakage: boolean;
}

/** An archive's timeline, open for queries. An item is a position in `columns`, which are in time order. */
export class Timeline {
  readonly size: number;
  readonly lanes: readonly Lane[];
  readonly laneById: ReadonlyMap<string, Lane>;
  /** By position in the catalogue's tracks. */
  readonly shapes: readonly MarkShape[];
  /** Where the states that still held at collection are drawn to. */
  readonly horizon: Micros;
  readonly summary: TimelineSummary;
  private readonly caches = new Map<string, Map<string, unknown>>();

  constructor(
    readonly index: ArchiveIndex,
    readonly catalogue: TimelineCatalogue,
    readonly columns: ItemColumns,
    findings: readonly DetailedFinding[],
  ) {
    const active = findings.filter(({ status, severity }) => status === "active" && severity !== "info");
    const breakages = active.filter(({ severity }) => severity === "critical");
    const [implicated, inBreakage] = [lanesOf(active), lanesOf(breakages)];
    this.size = columns.id.length;
    this.shapes = catalogue.tracks.map(({ name }) => shapeOf(name));
    this.lanes = catalogue.lanes.map((lane, position) => {
      const id = laneId(lane.object);
      return {
        ...lane,
        id,
        position,
        failing: null,
        lastTrouble: null,
        wasCritical: false,
        implicated: implicated.has(id),
        inBreakage: inBreakage.has(id),
      };
    });
    this.laneById = new Map(this.lanes.map((lane) => [lane.id, lane]));

    let [lastChange, items] = [0, 0];
    let onset: Micros | null = null;
    for (let item = 0; item < this.size; item++) {
      const [start, end, shape] = [columns.start[item] as number, columns.end[item] as number, this.shapeOf(item)];
      lastChange = Math.max(lastChange, end === Infinity || shape === "density" ? start : end);
      if (shape !== "density") items++;
      if (shape !== "state" || (columns.tone[item] as number) < WARNING_TONE) continue;
      const lane = this.laneOf(item);
      const critical = columns.tone[item] === CRITICAL_TONE;
      lane.wasCritical ||= critical;
      if (end !== Infinity) lane.lastTrouble = Math.max(lane.lastTrouble ?? 0, end);
      else if (lane.failing !== "critical") lane.failing = critical ? "critical" : "warning";
      if (end === Infinity && critical) onset ??= start;
    }
    this.horizon = catalogue.collectedAt ?? lastChange;
    const last = Math.max(this.horizon, lastChange);
    // Days in which nothing changed would squeeze all that did into one pixel.
    const focusEnd = last - lastChange > DAY ? lastChange : last;
    const bounds = this.size === 0 ? null : { from: columns.start[0] as number, to: last };
    this.summary = {
      bounds,
      focus:
        bounds &&
        padRange(
          chainRange(breakages[0], focusEnd) ?? this.lateStretch({ ...bounds, to: focusEnd }, onset),
          0.06,
          15 * SECOND,
        ),
      collectedAt: catalogue.collectedAt,
      items,
      lanes: this.lanes.length,
      kinds: [...new Set(this.lanes.map(({ object }) => object.kind))].sort(),
    };
  }

  laneOf(item: number): Lane {
    return this.lanes[this.columns.lane[item] as number] as Lane;
  }

  shapeOf(item: number): MarkShape {
    return this.shapes[this.columns.track[item] as number] as MarkShape;
  }

  /** Where the item's bar ends. */
  endOf(item: number): Micros {
    const end = this.columns.end[item] as number;
    return end === Infinity ? Math.max(this.horizon, this.columns.start[item] as number) : end;
  }

  idOf(item: number): string {
    return (this.columns.id[item] as number).toString(36);
  }

  itemWithId(id: string): number | null {
    const item = /^[0-9a-z]{1,11}$/.test(id) ? this.columns.id.indexOf(Number.parseInt(id, 36)) : -1;
    return item < 0 ? null : item;
  }

  /** Remembers the last few values of a kind: panning asks for the same filter again and again. */
  cached<Value>(kind: string, key: string, compute: () => Value): Value {
    const cache = this.caches.get(kind) ?? new Map<string, unknown>();
    this.caches.set(kind, cache);
    const value = cache.has(key) ? (cache.get(key) as Value) : compute();
    cache.delete(key);
    cache.set(key, value);
    if (cache.size > 8) cache.delete(cache.keys().next().value as string);
    if (value instanceof Promise) value.catch(() => cache.delete(key));
    return value;
  }

  /** From the oldest critical state that still holds; else the time that events cover; else all but a few stragglers. */
  private lateStretch(bounds: TimeRange, onset: Micros | null): TimeRange {
    const bulk = this.columns.start[Math.floor(this.size * 0.02)] as number;
    const events = this.catalogue.eventCoverage?.from;
    const from = onset ?? (events === undefined ? bulk : Math.max(bulk, Math.min(events, bounds.to - HOUR)));
    return { from: Math.max(bounds.from, Math.min(from, bounds.to - 10 * MINUTE)), to: bounds.to };
  }
}

function lanesOf(findings: readonly DetailedFinding[]): Set<string> {
  return new Set(findings.flatMap(({ chain }) => chain.flatMap(({ object }) => (object ? laneId(object) : []))));
}

/** From the root cause to the last of its effects. */
function chainRange(finding: DetailedFinding | undefined, horizon: Micros): TimeRange | null {
  const chain = finding?.chain ?? [];
  const from = chain.map(({ start }) => parseTime(start)).find((start) => start !== null);
  if (from === undefined) return null;
  const ends = chain.map(({ start, end, ongoing }) => (ongoing ? horizon : (parseTime(end ?? start) ?? from)));
  return { from, to: Math.max(from, ...ends) };
}

/** Call it only once the findings are stored: they decide what the timeline opens on. */
export function openTimeline(index: ArchiveIndex): Promise<Timeline> {
  return index.memo("open timeline", async () => {
    const [catalogue, columns, findings] = await Promise.all([
      index.json<TimelineCatalogue>(TIMELINE),
      readColumns(index.dir),
      index.json<DetailedFinding[]>("findings"),
    ]);
    return new Timeline(index, catalogue, columns, findings);
  });
}
