import type { Buckets } from "../../model/api/explore";
import type { LogSource } from "../../model/logs";
import { formatTime } from "../../model/time";
import { NO_TIME } from "../tables";
import type { LogFilter } from "./filter";

export interface Bucketing {
  range: Buckets | null;
  /** A row's bucket; -1 for a line without a time. */
  sql: string;
}

/** Divides the filter's range, or else the time that the sources cover, into at most `count` equal buckets. */
export function bucketing(sources: readonly LogSource[], filter: LogFilter, count: number): Bucketing {
  const from =
    filter.from ?? sources.reduce((earliest, source) => Math.min(earliest, source.first ?? NO_TIME), NO_TIME);
  const to = filter.to ?? sources.reduce((latest, source) => Math.max(latest, source.last ?? 0), 0);
  if (to < from) return { range: null, sql: "-1" };
  const bucketMicros = Math.ceil((to - from + 1) / count);
  const buckets = Math.floor((to - from) / bucketMicros) + 1;
  return {
    range: { from: formatTime(from), to: formatTime(to), bucketMicros, buckets },
    sql: `CASE WHEN time = ${NO_TIME} THEN -1
      ELSE least(greatest((time - ${Math.floor(from)}) // ${bucketMicros}, 0), ${buckets - 1}) END`,
  };
}
