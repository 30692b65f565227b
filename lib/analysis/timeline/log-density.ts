import type { LogSource } from "../../model/logs";
import { DAY, type Duration, HOUR, MINUTE, SECOND } from "../../model/time";
import { LOGS_TRACK, laneId, objectOfSource } from "../../model/timeline";
import { isCollectorLog } from "../diagnosis/signals/collector-log";
import type { Builder, Draft } from "./draft";

const BUCKETS: readonly Duration[] = [10 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR];
const MOST_BUCKETS = 100_000;

/** How many warning and how many error lines each lane's logs hold, per stretch of time. */
export const logDensity: Builder = {
  async build({ snapshot }): Promise<Draft[]> {
    if (!snapshot.sources.some(({ warnings, errors }) => warnings + errors > 0)) return [];
    const bucket = bucketFor(snapshot.sources);
    const cells = new Map<string, { source: LogSource; start: number; warnings: number; errors: number }>();
    for (const cell of await snapshot.logs.density(bucket)) {
      if (isCollectorLog(cell.source)) continue;
      const key = `${laneId(objectOfSource(cell.source))}/${cell.start}`;
      const known = cells.get(key);
      if (!known) cells.set(key, { ...cell });
      else {
        known.warnings += cell.warnings;
        known.errors += cell.errors;
      }
    }
    return [...cells.values()].map(({ source, start, warnings, errors }) => ({
      object: objectOfSource(source),
      node: source.node,
      track: LOGS_TRACK,
      basis: "logs",
      label: errors > 0 ? "Log errors" : "Log warnings",
      tone: errors > 0 ? "critical" : "warning",
      start,
      end: start + bucket,
      summary: `Log lines in this stretch: ${errors} at error level or worse, ${warnings} at warning`,
      // Reading a line for every cell would read every log again, so they are fetched when a cell is opened.
      evidence: [],
      count: warnings + errors,
    }));
  },
};

/** The finest bucket that cannot give more cells than the timeline should hold. */
export function bucketFor(sources: readonly LogSource[]): Duration {
  const cellsAt = (bucket: Duration): number =>
    sources.reduce(
      (sum, { first, last, warnings, errors }) =>
        sum + Math.min(warnings + errors, Math.ceil(((last ?? 0) - (first ?? 0)) / bucket) + 1),
      0,
    );
  return BUCKETS.find((bucket) => cellsAt(bucket) <= MOST_BUCKETS) ?? DAY;
}
