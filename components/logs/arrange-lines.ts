import type { DetailedLogLine } from "@/lib/model/api/explore";
import { type Duration, HOUR, MINUTE, type Micros, parseTime, SECOND } from "@/lib/model/time";

export interface ArrangedLine {
  line: DetailedLogLine;
  time: Micros | null;
  /** It is drawn as part of the entry above it. */
  joined: boolean;
  /** The pause before it, when that is long. */
  silence: Duration | null;
}

/** Matches of a search are far apart by nature. */
const SHORTEST_SILENCE = { whole: 5 * SECOND, filtered: 2 * MINUTE };
const RECENT_PAUSES = 8;
/** A pause is no silence if it is about as long as this many of the recent ones: the log merely ticks slowly. */
const HABIT = 2;

/**
 * A runtime stamps each line of one entry separately, so in time order other sources' lines fall between them.
 * This moves them back together, and finds the silences.
 */
export function arrangeLines(lines: readonly DetailedLogLine[], filtered: boolean = false): ArrangedLine[] {
  const entries: DetailedLogLine[][] = [];
  const openEntries = new Map<number, DetailedLogLine[]>();
  for (const line of lines) {
    const open = openEntries.get(line.source);
    if (line.continuation && open?.at(-1)?.line === line.line - 1) open.push(line);
    else {
      const entry = [line];
      entries.push(entry);
      openEntries.set(line.source, entry);
    }
  }
  const pauses: Duration[] = [];
  let latest: Micros | null = null;
  return entries.flatMap((entry) =>
    entry.map((line, position) => {
      const time = parseTime(line.time);
      const pause = position === 0 && time !== null && latest !== null ? time - latest : 0;
      const alike = pauses.slice(-RECENT_PAUSES).filter((recent) => recent > pause / 2).length;
      if (pause > 0) pauses.push(pause);
      if (time !== null) latest = Math.max(latest ?? time, time);
      const long = pause >= HOUR || (pause >= SHORTEST_SILENCE[filtered ? "filtered" : "whole"] && alike < HABIT);
      return { line, time, joined: position > 0, silence: long ? pause : null };
    }),
  );
}
