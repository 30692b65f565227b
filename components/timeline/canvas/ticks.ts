import { DAY, type Duration, formatDuration, HOUR, MILLISECOND, MINUTE, type Micros, SECOND } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import { UTC, wallClock, zoneOffset } from "@/lib/model/zone";
import { lengthOf } from "./viewport";

export interface Tick {
  time: Micros;
  label: string;
}

const times = (unit: Duration, amounts: number[]): Duration[] => amounts.map((amount) => amount * unit);
const STEPS: readonly Duration[] = [
  ...times(MILLISECOND, [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500]),
  ...times(SECOND, [1, 2, 5, 10, 15, 30]),
  ...times(MINUTE, [1, 2, 5, 10, 15, 30]),
  ...times(HOUR, [1, 2, 3, 6, 12]),
  ...times(DAY, [1, 2, 7, 14, 28, 91, 182, 364]),
];
/** Room for the longest label. */
const TICK_PIXELS = 96;

/** Round times on the zone's clocks; with an origin, round distances from it. */
export function ticksOf(range: TimeRange, width: number, zone: string, origin?: Micros | null): Tick[] {
  const least = (lengthOf(range) * TICK_PIXELS) / Math.max(TICK_PIXELS, width);
  const step = STEPS.find((candidate) => candidate >= least) ?? Math.ceil(least / DAY) * DAY;
  // One offset for the whole ruler: asking the zone for each tick is too slow for a frame.
  const zero = origin ?? -zoneOffset(range.from, zone) * MINUTE;
  const ticks: Tick[] = [];
  for (let since = Math.ceil((range.from - zero) / step) * step; zero + since <= range.to; since += step) {
    ticks.push({ time: zero + since, label: typeof origin === "number" ? distance(since, step) : clock(since, step) });
  }
  return ticks;
}

function clock(local: Micros, step: Duration): string {
  const text = wallClock(local, UTC, "microsecond");
  if (step >= DAY || local % DAY === 0) return text.slice(0, 10);
  return text.slice(11, step >= MINUTE ? 16 : step >= SECOND ? 19 : step >= MILLISECOND ? 23 : 24);
}

function distance(since: Duration, step: Duration): string {
  if (since === 0) return "0";
  const sign = since < 0 ? "−" : "+";
  const length = Math.abs(since);
  // A duration is written in two units, which is too coarse for ticks this close together.
  const tooFine = step < SECOND || (length >= HOUR && step < MINUTE) || (length >= DAY && step < HOUR);
  return sign + (tooFine ? `${length / SECOND} s` : formatDuration(length));
}
