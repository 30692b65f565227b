import { Clock } from "../../parse/log/line-head";
import { type Columns, FIELD_SEPARATOR } from "../../store/table-writer";
import { LOG_COLUMNS, NO_TIME } from "../../store/tables";

/** A log row as staged. */
export const STAGED_LOG_COLUMNS = {
  text: "VARCHAR",
  source: "BIGINT",
  line: "INTEGER",
  time: "BIGINT",
  level: "UTINYINT",
  flags: "UTINYINT",
  template: "UINTEGER",
  head: "INTEGER",
  shape: "INTEGER",
} as const satisfies Columns;

/** SQL that turns staged rows into those of LOG_COLUMNS. */
export function storedLogRows(staged: string, part: number): string {
  const derived: Record<string, string> = {
    shape: `${part * 2 ** 32}::BIGINT + (shape >> 1)`,
    firstText: "CASE WHEN shape & 1 = 1 THEN text END",
    laterText: "CASE WHEN shape & 1 = 0 THEN text END",
  };
  const columns = Object.keys(LOG_COLUMNS).map((name) => `${derived[name] ?? name} AS ${name}`);
  return `SELECT ${columns.join(", ")} FROM (${staged})`;
}

/** Further bits of `flags`, cleared when the row's time is settled. */
export const StagedFlag = { zoneless: 8, yearless: 16 } as const;

/** The most that `writeFields` adds to a line's text. */
export const FIELDS_BYTES = 96;

export interface RowFields {
  /** The source's id, in decimal. */
  source: Uint8Array;
  line: number;
  clock: Clock;
  seconds: number;
  micros: number;
  level: number;
  flags: number;
  template: number;
  head: number;
  /** Twice the number, in its part, of the first row of this shape; plus one on that row itself. */
  shape: number;
}

const NO_TIME_DIGITS = Buffer.from(String(NO_TIME));

/** Writes all that follows the text, and gives the row's end. */
export function writeFields(target: Uint8Array, start: number, row: RowFields): number {
  let at = writeBytes(target, start, row.source);
  at = writeNumber(target, at, row.line);
  if (row.clock === Clock.none) at = writeBytes(target, at, NO_TIME_DIGITS);
  else at = writeDigits(target, writeNumber(target, at, Math.max(row.seconds, 0)), row.micros, 6);
  const staged =
    row.clock === Clock.yearless ? StagedFlag.yearless : row.clock === Clock.zoneless ? StagedFlag.zoneless : 0;
  at = writeNumber(target, at, row.level);
  at = writeNumber(target, at, row.flags | staged);
  at = writeNumber(target, at, row.template);
  at = writeNumber(target, at, row.head);
  at = writeNumber(target, at, row.shape);
  target[at] = 0x0a;
  return at + 1;
}

function writeBytes(target: Uint8Array, start: number, digits: Uint8Array): number {
  target[start] = FIELD_SEPARATOR;
  for (let index = 0; index < digits.length; index++) target[start + 1 + index] = digits[index] as number;
  return start + 1 + digits.length;
}

function writeNumber(target: Uint8Array, start: number, value: number): number {
  target[start] = FIELD_SEPARATOR;
  if (value < 1e9) return writeDigits(target, start + 1, value, digitCount(value));
  const high = Math.floor(value / 1e9);
  return writeDigits(target, writeDigits(target, start + 1, high, 1), value - high * 1e9, 9);
}

function digitCount(value: number): number {
  let count = 1;
  for (let limit = 10; value >= limit; limit *= 10) count++;
  return count;
}

function writeDigits(target: Uint8Array, start: number, value: number, count: number): number {
  let rest = value | 0;
  for (let at = start + count - 1; at >= start; at--) {
    const tens = (rest / 10) | 0;
    target[at] = 0x30 + rest - tens * 10;
    rest = tens;
  }
  return start + count;
}
