import { QueryError } from "../../model/errors";
import { NO_TIME } from "../tables";
import type { Position } from "./lines";

/** Where a page starts, and which way it runs. */
export interface Seek {
  backward: boolean;
  /** Not itself on the page. Null for the very start, or the very end when going backward. */
  beyond: Position | null;
}

const CURSOR = /^([ab])(\d{1,16})_(-?\d{1,16})_(-?\d{1,10})$/;

export function encodeCursor(backward: boolean, { time, source, line }: Position): string {
  return `${backward ? "b" : "a"}${time}_${source}_${line}`;
}

export function decodeCursor(cursor: string): Seek {
  const [, direction, time, source, line] = CURSOR.exec(cursor) ?? [];
  if (!direction)
    throw new QueryError("The cursor is malformed. Pass the `next` or `previous` of an earlier page unchanged.");
  return { backward: direction === "b", beyond: { time: Number(time), source: Number(source), line: Number(line) } };
}

export function seekTime(time: number): Seek {
  return { backward: false, beyond: { time: Math.min(time, NO_TIME), source: -Number.MAX_SAFE_INTEGER, line: 0 } };
}

export function seekLine({ time, source, line }: Position): Seek {
  return { backward: false, beyond: { time, source, line: line - 1 } };
}

/** The first comparison stands alone so that row-group statistics can use it. */
export function beyondSql({ backward, beyond }: Seek): string {
  if (!beyond) return "true";
  const past = backward ? "<" : ">";
  const { time, source, line } = beyond;
  return `time ${past}= ${time}
    AND (time ${past} ${time} OR source ${past} ${source} OR (source = ${source} AND line ${past} ${line}))`;
}

export function orderSql({ backward }: Seek): string {
  return backward ? "time DESC, source DESC, line DESC" : "time, source, line";
}
