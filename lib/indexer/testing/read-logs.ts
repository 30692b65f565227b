import { onTestFinished } from "vitest";
import { LOG_LEVELS } from "../../model/contract";
import { formatTime } from "../../model/time";
import { LineFlag, NO_TIME } from "../../store/tables";
import { indexFiles } from "./index-files";

export const text = (...lines: string[]) => `${lines.join("\n")}\n`;

/** Indexes files for the length of one test, and gives every log line in time order. */
export async function read(files: Record<string, string | Buffer>, options?: Parameters<typeof indexFiles>[1]) {
  const built = await indexFiles(files, options);
  onTestFinished(built.dispose);
  const { index } = built;
  const rows = await index.database.all<any>(`FROM ${index.logRows(index.sources)} ORDER BY time, line, source`);
  const lines = rows.map((row) => ({
    time: row.time === NO_TIME ? null : formatTime(row.time),
    level: LOG_LEVELS[row.level],
    inferred: (row.flags & LineFlag.inferredLevel) !== 0,
    continues: (row.flags & LineFlag.continuation) !== 0,
    node: index.sourceById.get(row.source)!.node,
    path: index.sourceById.get(row.source)!.path,
    line: row.line,
    message: row.text.slice(row.head),
  }));
  return { ...built, lines, times: lines.map((line) => line.time) };
}
