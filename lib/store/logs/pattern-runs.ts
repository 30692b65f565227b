import { LOG_LEVELS, type LogLevel } from "../../model/contract";
import { literalPattern } from "../../model/format";
import type { LogRun, LogSource } from "../../model/logs";
import { MINUTE } from "../../model/time";
import { type ArchiveIndex, amongIds } from "../archive-index";
import { SLOW_TO_STOP } from "../query-queue";
import { NO_TIME } from "../tables";
import { partsThatMayHold } from "./grams";
import { fetchTexts } from "./log-rows";

/** For one pattern. Beyond these, each source keeps its first and its last minutes, and loses the middle. */
const MOST_RUNS = 20_000;

export interface LogPattern {
  /** RE2. `^` stands for the start of the line, or of its message. */
  pattern: string;
  sources: readonly LogSource[];
}

interface Run {
  which: number;
  source: number;
  line: number;
  time: number;
  level: number;
  head: number;
  lastTime: number;
  lastLine: number;
  count: number;
}

/** For each pattern, its lines by source and minute. All share one scan of the logs. */
export async function patternRuns(
  index: ArchiveIndex,
  patterns: readonly LogPattern[],
  signal?: AbortSignal,
): Promise<LogRun[][]> {
  const found = patterns.map((): LogRun[] => []);
  const all = [...new Set(patterns.flatMap(({ sources }) => sources))];
  if (all.length === 0) return found;
  const tests = patterns.map(({ pattern, sources }, which) => {
    const inMessage = pattern.includes("^") ? ` OR regexp_matches(substr(text, head + 1), $p${which})` : "";
    const ids = sources.map(({ id }) => id);
    return `${SLOW_TO_STOP}(${sources.length < all.length ? amongIds("source", ids) : "true"} AND (regexp_matches(text, $p${which})${inMessage}))`;
  });
  const literals = patterns.flatMap(({ pattern }) => (literalPattern(pattern) === pattern ? pattern : []));
  const parts = literals.length === patterns.length ? await partsThatMayHold(index, literals) : undefined;
  const runs = await index.database.all<Run>(
    `WITH matched AS (
       SELECT source, line, time, level, head, unnest([${tests.map((test, which) => `CASE WHEN ${test} THEN ${which} END`)}]) AS which
       FROM ${index.logRows(all, parts)} WHERE ${tests.join(" OR ")}),
     runs AS (
       SELECT which, source, min(line) AS first, arg_min(time, line) AS began, arg_min(level, line) AS level,
         arg_min(head, line) AS head, max(time) AS lastTime, max(line) AS lastLine, count(*) AS count
       FROM matched WHERE which IS NOT NULL GROUP BY which, source, time // ${MINUTE}),
     ranked AS (
       SELECT *, least(row_number() OVER (PARTITION BY which, source ORDER BY first),
         row_number() OVER (PARTITION BY which, source ORDER BY first DESC)) AS fromEnd FROM runs)
     SELECT which, source, first AS line, began AS time, level, head, lastTime, lastLine, count FROM ranked
     QUALIFY row_number() OVER (PARTITION BY which ORDER BY fromEnd, source, first) <= ${MOST_RUNS}
     ORDER BY source, first`,
    Object.fromEntries(patterns.map(({ pattern }, which) => [`p${which}`, pattern])),
    signal,
  );
  const texts = await fetchTexts(index, runs, signal);
  const known = (time: number): number | null => (time === NO_TIME ? null : time);
  for (const [position, { which, source, line, time, level, head, lastTime, lastLine, count }] of runs.entries()) {
    const text = texts[position] as string;
    const place = { source: index.sourceById.get(source) as LogSource, line, time: known(time) };
    const first = { ...place, level: LOG_LEVELS[level] as LogLevel, text, message: text.slice(head) };
    found[which]?.push({ first, lastTime: known(lastTime), lastLine, count });
  }
  return found;
}
