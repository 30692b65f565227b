import type { LogEntry } from "../../model/api/explore";
import type { ArchiveIndex } from "../archive-index";
import { LineFlag } from "../tables";
import { describeLines, HEAD_SQL, type RowHead, withTexts } from "./lines";
import type { LineOptions, TextQuery } from "./text-match";

/** How many lines of its file an entry is followed for, each way. */
const REACH = 500;

function rowsBetween(
  index: ArchiveIndex,
  path: string,
  from: number,
  to: number,
  signal?: AbortSignal,
): Promise<RowHead[]> {
  const sources = index.sources.filter((source) => source.path === path);
  return index.database.all<RowHead>(
    `SELECT ${HEAD_SQL} FROM ${index.fileRows(sources)} WHERE line BETWEEN $from AND $to ORDER BY line`,
    { from, to },
    signal,
  );
}

export async function findLine(
  index: ArchiveIndex,
  path: string,
  line: number,
  signal?: AbortSignal,
): Promise<RowHead | null> {
  return (await rowsBetween(index, path, line, line, signal))[0] ?? null;
}

/** One line of a log, with the rest of the multi-line entry that it belongs to. */
export async function readEntry(
  index: ArchiveIndex,
  path: string,
  line: number,
  options: TextQuery & LineOptions,
  signal?: AbortSignal,
): Promise<LogEntry | null> {
  const nearby = await rowsBetween(index, path, line - REACH, line + REACH, signal);
  const chosen = nearby.find((row) => row.line === line);
  if (!chosen) return null;
  const own = nearby.filter((row) => row === chosen || (row.source === chosen.source && row.flags < LineFlag.fileOnly));
  const continues = (position: number): boolean => ((own[position]?.flags ?? 0) & LineFlag.continuation) !== 0;
  const at = own.indexOf(chosen);
  let [start, end] = [at, at + 1];
  while (start > 0 && continues(start)) start--;
  while (continues(end)) end++;
  const entry = await describeLines(index, await withTexts(index, own.slice(start, end), signal), options, signal);
  const described = entry[at - start];
  return described ? { line: described, entry } : null;
}
