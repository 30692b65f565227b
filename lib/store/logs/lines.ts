import type { DetailedLogLine } from "../../model/api/explore";
import { LOG_LEVELS, type LogLevel } from "../../model/contract";
import type { LogSource } from "../../model/logs";
import { formatTime } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";
import { LineFlag, NO_TIME } from "../tables";
import { auditOfLines } from "./audit";
import { selectLines } from "./log-rows";
import { excerptsOfLines, SIZED_SQL, type SizedLine } from "./long-lines";
import type { Excerpt, LineOptions, TextQuery } from "./text-match";

/** A line's place in the merged order. */
export interface Position {
  time: number;
  source: number;
  line: number;
}

export interface RowHead extends Position {
  level: number;
  flags: number;
  template: number;
  head: number;
}

export interface TextRow extends RowHead, SizedLine {}

/** The columns of a RowHead, in an order that sorts by position. */
export const HEAD_COLUMNS = ["time", "source", "line", "level", "flags", "template", "head"] as const;
export const HEAD_SQL = HEAD_COLUMNS.join(", ");
export const HEAD_STRUCT = `{${HEAD_COLUMNS.map((column) => `'${column}': ${column}`).join(", ")}}`;

export function timeText(time: number | null): string | null {
  return time === null || time === NO_TIME ? null : formatTime(time);
}

export function levelName(level: number): LogLevel {
  return LOG_LEVELS[level] ?? "info";
}

export async function withTexts(
  index: ArchiveIndex,
  rows: readonly RowHead[],
  signal?: AbortSignal,
): Promise<TextRow[]> {
  const texts = await selectLines<SizedLine>(index, rows, SIZED_SQL, {}, signal);
  return rows.map((row, position) => ({ ...row, bytes: 0, text: "", ...texts[position] }));
}

export async function describeLines(
  index: ArchiveIndex,
  rows: readonly TextRow[],
  options: TextQuery & LineOptions,
  signal?: AbortSignal,
): Promise<DetailedLogLine[]> {
  const excerpts = await excerptsOfLines(index, rows, options, signal);
  const audit = await auditOfLines(index, rows, signal);
  return rows.map((row, position) => {
    const {
      node,
      namespace,
      pod,
      container,
      unit,
      path,
      excerpt: chosen,
    } = index.sourceById.get(row.source) as LogSource;
    const excerpt = excerpts[position] as Excerpt;
    return {
      time: timeText(row.time),
      level: levelName(row.level),
      node,
      path,
      line: row.line,
      ...excerpt,
      levelInferred: (row.flags & LineFlag.inferredLevel) !== 0,
      continuation: (row.flags & LineFlag.continuation) !== 0,
      messageStart: Math.max(0, row.head - excerpt.offset),
      namespace,
      pod,
      container,
      unit,
      excerpt: chosen,
      source: row.source,
      pattern: row.template,
      audit: audit[position],
    };
  });
}
