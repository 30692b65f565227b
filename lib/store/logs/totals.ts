import type { ArchiveIndex } from "../archive-index";
import type { LogFilter } from "./filter";

const REMEMBERED_TOTALS = 200;
const totalsByIndex = new WeakMap<ArchiveIndex, Map<string, number>>();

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
