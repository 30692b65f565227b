import { DAY, type Duration, formatDuration, HOUR, MILLISECOND, MINUTE, type Micros, SECOND } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import { offsetLabel, UTC, wallClock, zoneOffset } from "@/lib/model/zone";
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
  if (typeof origin === "number")
    return multiples(range, origin, step).map((time) => ({ time, label: distance(time - origin, step) }));

  // Where clocks change within the range, each offset gives the ticks of its own stretch.
  const samples = [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => Math.round(range.from + share * lengthOf(range)));
  const offsets = [...new Set(samples.map((time) => zoneOffset(time, zone)))];
  const all = offsets.flatMap((offset) =>
    multiples(range, -offset * MINUTE, step)
      .filter((time) => offsets.length === 1 || zoneOffset(time, zone) === offset)
      .map((time) => ({ time, offset })),
  );
  const ticks: Tick[] = [];
  let named = offsets[0];
  for (const { time, offset } of all.sort((a, b) => a.time - b.time)) {
    if (time - (ticks.at(-1)?.time ?? -Infinity) < 0.8 * least) continue;
    const label = clock(time + offset * MINUTE, step);
    ticks.push({ time, label: offset === named || step >= DAY ? label : `${label} ${offsetLabel(offset)}` });
    named = offset;
  }
  return ticks;
}

function multiples(range: TimeRange, zero: Micros, step: Duration): Micros[] {
  const times: Micros[] = [];
  for (let time = zero + Math.ceil((range.from - zero) / step) * step; time <= range.to; time += step) times.push(time);
  return times;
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
