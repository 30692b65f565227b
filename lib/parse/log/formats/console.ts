// A machine's console: the kernel's and early programs' lines, stamped with the seconds since boot, among systemd's.
import { COLON, indexOfByte, isDigit, SPACE } from "../bytes";
import { Level, type LineHead } from "../line-head";

const OPEN = 0x5b;
const CLOSE = 0x5d;
const STATUS_WIDTH = "[  OK  ]".length;
const LONGEST_STATUS_LINE = 400;
const LONGEST_TAG = 64;
const STATUS_LEVELS: Record<string, number> = {
  "  OK  ": Level.info,
  " INFO ": Level.info,
  " SKIP ": Level.info,
  " WARN ": Level.warning,
  DEPEND: Level.warning,
  " TIME ": Level.error,
  FAILED: Level.error,
  " !!!! ": Level.error,
  "  !!  ": Level.error,
};
const SPINNER = /^ *\*{1,3} *$/;

/** `[  467.737679] ignition[1066]: `, `[FAILED] `, or a spinner that has not ended its line when the next one comes. */
export function readConsoleLine(bytes: Buffer, start: number, end: number, head: LineHead): boolean {
  let body = afterUptime(bytes, start, end);
  if (body < 0) {
    if (start + STATUS_WIDTH >= end || bytes[start + STATUS_WIDTH - 1] !== CLOSE) return false;
    const status = bytes.toString("latin1", start + 1, start + STATUS_WIDTH - 1);
    const level = Object.hasOwn(STATUS_LEVELS, status) ? STATUS_LEVELS[status] : undefined;
    if (level === undefined && !SPINNER.test(status)) return false;
    const limit = level === undefined ? Math.min(end, start + LONGEST_STATUS_LINE) : start;
    for (let at = start + STATUS_WIDTH; body < 0 && at < limit; at++) body = afterUptime(bytes, at, end);
    if (body < 0) head.level = level ?? Level.info;
  }
  head.envelope = "console";
  head.body = body < 0 ? start + STATUS_WIDTH + 1 : afterTag(bytes, body, end);
  return true;
}

function afterUptime(bytes: Buffer, start: number, end: number): number {
  if (bytes[start] !== OPEN) return -1;
  let at = start + 1;
  while (bytes[at] === SPACE) at++;
  const digits = at;
  while (isDigit(bytes[at])) at++;
  if (at === digits || bytes[at] !== 0x2e || at + 7 >= end || bytes[at + 7] !== CLOSE) return -1;
  return Math.min(at + (bytes[at + 8] === SPACE ? 9 : 8), end);
}

/** Only a program's tag has a pid. A driver's `EXT4-fs:` is part of what the kernel says. */
function afterTag(bytes: Buffer, start: number, end: number): number {
  const space = indexOfByte(bytes, start, Math.min(end, start + LONGEST_TAG), SPACE);
  const isTag = space > start + 4 && bytes[space - 1] === COLON && bytes[space - 2] === CLOSE;
  return isTag && isDigit(bytes[space - 3]) ? space + 1 : start;
}
