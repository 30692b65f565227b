import { type Duration, MINUTE, type Micros } from "../../../model/time";

/** How long things took, by the messages that say so. */
export interface Durations {
  count: number;
  total: Duration;
  longest: Duration;
}

/** Sums by the minute, so that memory follows time, not lines. */
export class DurationTally {
  private readonly minutes = new Map<number, Durations>();

  add(time: Micros | null, took: Duration, count: number): void {
    const minute = minuteOf(time);
    this.minutes.set(minute, sum(this.minutes.get(minute), { count, total: took * count, longest: took }));
  }

  /** Over the whole minutes that the stretch touches. */
  between(start: Micros | null, end: Micros | null): Durations | undefined {
    const [from, to] = [minuteOf(start), minuteOf(end ?? start)];
    // A stray time can make a stretch of decades.
    const minutes =
      to - from < this.minutes.size
        ? Array.from({ length: to - from + 1 }, (_, at) => from + at)
        : [...this.minutes.keys()].filter((minute) => minute >= from && minute <= to);
    return minutes.flatMap((minute) => this.minutes.get(minute) ?? []).reduce<Durations | undefined>(sum, undefined);
  }
}

function minuteOf(time: Micros | null): number {
  return Math.floor((time ?? 0) / MINUTE);
}

function sum(a: Durations | undefined, b: Durations): Durations {
  return a ? { count: a.count + b.count, total: a.total + b.total, longest: Math.max(a.longest, b.longest) } : b;
}
