import type { LogSource } from "../../model/logs";
import type { ArchiveIndex } from "../archive-index";
import { NO_TIME } from "../tables";
import { allowedLevels, hasRange, type LogFilter, rowFilter } from "./filter";

/** What the merged view holds of one source: its metadata counts duplicates too. */
export interface SourceCensus {
  byLevel: number[];
  untimed: number;
}

const REMEMBERED_TOTALS = 200;
const totalsByIndex = new WeakMap<ArchiveIndex, Map<string, number>>();

export function censusOf(index: ArchiveIndex): Promise<Map<number, SourceCensus>> {
  return index.memo("log-census", async () => {
    const rows = await index.database.all<{ source: number; level: number; lines: number; untimed: number }>(
      `SELECT source, level, count(*) AS lines, count(*) FILTER (time = ${NO_TIME}) AS untimed
       FROM ${index.logRows(index.sources)} GROUP BY ALL`,
    );
    const census = new Map<number, SourceCensus>();
    for (const { source, level, lines, untimed } of rows) {
      const entry = census.get(source) ?? { byLevel: [], untimed: 0 };
      entry.byLevel[level] = lines;
      entry.untimed += untimed;
      census.set(source, entry);
    }
    return census;
  });
}

/** The total for a filter that does not depend on text. Only sources that the filter cuts through are scanned. */
export async function countLines(
  index: ArchiveIndex,
  sources: readonly LogSource[],
  filter: LogFilter,
  signal?: AbortSignal,
): Promise<number> {
  const census = await censusOf(index);
  const levels = allowedLevels(filter);
  const { from = 0, to = NO_TIME } = filter;
  const byTemplate = Boolean(filter.pattern?.length || filter.hide?.length);
  const cutThrough: LogSource[] = [];
  let total = 0;
  for (const source of sources) {
    const counted = census.get(source.id);
    if (!counted) continue;
    const inside = !hasRange(filter) || (!counted.untimed && (source.first ?? 0) >= from && (source.last ?? 0) <= to);
    if (inside && !byTemplate) for (const level of levels) total += counted.byLevel[level] ?? 0;
    else cutThrough.push(source);
  }
  if (cutThrough.length === 0) return total;
  const [row] = await index.database.all<{ lines: number }>(
    `SELECT count(*) AS lines FROM ${index.logRows(cutThrough)} WHERE ${rowFilter(index, cutThrough, filter).condition}`,
    {},
    signal,
  );
  return total + (row?.lines ?? 0);
}

// Every page states the total, and only the first should pay for it.

export function knownTotal(index: ArchiveIndex, filter: LogFilter): number | undefined {
  return totalsByIndex.get(index)?.get(JSON.stringify(filter));
}

export function rememberTotal(index: ArchiveIndex, filter: LogFilter, total: number): void {
  const totals = totalsByIndex.get(index) ?? new Map<string, number>();
  totalsByIndex.set(index, totals.set(JSON.stringify(filter), total));
  const [oldest] = totals.keys();
  if (oldest !== undefined && totals.size > REMEMBERED_TOTALS) totals.delete(oldest);
}
