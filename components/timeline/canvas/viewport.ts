import { DAY, type Duration, HOUR, MILLISECOND, type Micros } from "@/lib/model/time";
import { padRange, type TimeRange } from "@/lib/model/timeline";

const SHORTEST: Duration = 2 * MILLISECOND;

export function lengthOf({ from, to }: TimeRange): Duration {
  return to - from;
}

/** Between times and CSS pixels from the canvas's left edge. */
export interface Scale {
  range: TimeRange;
  width: number;
  x(time: Micros): number;
  time(x: number): Micros;
}

export function scaleOf(range: TimeRange, width: number): Scale {
  const perMicro = width / Math.max(1, lengthOf(range));
  return {
    range,
    width,
    x: (time) => (time - range.from) * perMicro,
    time: (x) => Math.round(range.from + x / perMicro),
  };
}

/** How far the view may move beyond the data. */
function reachOf(bounds: TimeRange): TimeRange {
  const reach = padRange(bounds, 1, HOUR);
  // The first moment that a URL can hold.
  return { from: Math.max(1, reach.from), to: reach.to };
}

function limitLength(length: Duration, bounds: TimeRange): Duration {
  return Math.round(Math.min(Math.max(length, SHORTEST), lengthOf(reachOf(bounds))));
}

/** The nearest range that is neither too short, too long nor far from the data. */
export function clampRange(range: TimeRange, bounds: TimeRange): TimeRange {
  const reach = reachOf(bounds);
  const length = limitLength(lengthOf(range), bounds);
  const centred = Math.round(range.from + (lengthOf(range) - length) / 2);
  const from = Math.min(Math.max(centred, reach.from), reach.to - length);
  return { from, to: from + length };
}

/** A factor below 1 zooms in. The time at `anchor`, a share of the width, stays where it is. */
export function zoomRange(range: TimeRange, factor: number, anchor: number, bounds: TimeRange): TimeRange {
  const length = limitLength(lengthOf(range) * factor, bounds);
  const from = Math.round(range.from + (lengthOf(range) - length) * anchor);
  return clampRange({ from, to: from + length }, bounds);
}

/** The anchor at which zooming keeps the selection's start in sight; the middle if that is out of sight already. */
export function pivotOf(range: TimeRange, selection: TimeRange | null | undefined): number {
  const share = ((selection?.from ?? Infinity) - range.from) / lengthOf(range);
  return share >= 0 && share <= 1 ? share : 0.5;
}

/** Moves by a share of the width; positive is later. */
export function panRange(range: TimeRange, share: number, bounds: TimeRange): TimeRange {
  const shift = Math.round(lengthOf(range) * share);
  return clampRange({ from: range.from + shift, to: range.to + shift }, bounds);
}

export function centreOn(range: TimeRange, time: Micros): TimeRange {
  const from = Math.round(time - lengthOf(range) / 2);
  return { from, to: from + lengthOf(range) };
}

const RECENT: readonly Duration[] = [6 * HOUR, 2 * DAY, 14 * DAY, 90 * DAY];

/**
 * How much of the archive's end the minimap shows; null for all of it. An old cluster has years of history and three
 * hours of events, which would share one pixel.
 */
export function recentLength(range: TimeRange, bounds: TimeRange): Duration | null {
  const holds = (length: Duration): boolean => 4 * length <= lengthOf(bounds) && range.from >= bounds.to - 0.9 * length;
  return RECENT.find(holds) ?? null;
}

/** A range around the view whose ends lie on a power-of-two grid, so that most pans and zooms need no new data. */
export function tileOf(range: TimeRange): TimeRange {
  const step = 2 ** Math.ceil(Math.log2(Math.max(2, lengthOf(range)))) / 2;
  const from = (Math.floor(range.from / step) - 1) * step;
  return { from: Math.max(1, from), to: from + 5 * step };
}
