import type { LogRecord } from "../../model/logs";
import type { Snapshot } from "../../model/snapshot";
import type { Micros } from "../../model/time";

export type TimedLine = LogRecord & { time: Micros };

/** The timed lines that hold one of these fragments, by source and line. For messages too rare to need streaming. */
export async function rareLines({ logs }: Snapshot, fragments: readonly string[]): Promise<TimedLine[]> {
  const lines: TimedLine[] = [];
  for await (const { first } of logs.matches(fragments)) if (first.time !== null) lines.push(first as TimedLine);
  return lines;
}
