import { daysInMonth } from "../../model/time";
import { COLON, isDigit, SPACE, twoDigits } from "./bytes";
import { Clock, PLACEHOLDER_YEAR } from "./line-head";

/** journalctl follows the user's locale: English, then German, Dutch, Spanish, Italian, Portuguese and Nordic names. */
const MONTHS = [
  ...["jan ene gen", "feb fev", "mar mrz mrt", "apr abr", "may mai mei mag maj", "jun giu"],
  ...["jul lug", "aug ago", "sep set", "oct okt ott out", "nov", "dec dez dic des"],
];
const MONTH_BY_LETTERS = new Map(
  MONTHS.flatMap((names, index) => names.split(" ").map((name) => [threeLetters(Buffer.from(name), 0), index + 1])),
);

function threeLetters(bytes: Uint8Array, at: number): number {
  return (((bytes[at] as number) | 0x20) << 16) | ((bytes[at + 1] as number) << 8) | (bytes[at + 2] as number);
}

/** 1 to 12 for an abbreviation of three letters, else 0. */
export function monthAt(bytes: Uint8Array, at: number): number {
  return MONTH_BY_LETTERS.get(threeLetters(bytes, at)) ?? 0;
}

/**
 * Reads times from bytes. Each method returns the position after the time, or -1, and leaves the time in the fields.
 * None needs the line's end: a newline is never part of a time, and every line in a buffer has one.
 */
export class Stamp {
  clock: Clock = Clock.none;
  seconds = 0;
  micros = 0;
  private dayKey = 0;
  private dayStart = 0;

  /** `2021-08-03T09:17:41.927554+00:00`, with a space for the T or slashes for the dashes; fraction and zone optional. */
  dated(bytes: Uint8Array, at: number): number {
    const dash = bytes[at + 4];
    if ((dash !== 0x2d && dash !== 0x2f) || bytes[at + 7] !== dash) return -1;
    if (bytes[at + 10] !== 0x54 && bytes[at + 10] !== SPACE) return -1;
    const century = twoDigits(bytes, at);
    const year = century * 100 + twoDigits(bytes, at + 2);
    const end = this.onDay(bytes, at + 11, year, twoDigits(bytes, at + 5), twoDigits(bytes, at + 8));
    if (end < 0) return -1;
    this.clock = Clock.zoneless;
    return this.zone(bytes, end);
  }

  /** `18:32:30.188392` on a day whose year is not stated. */
  yearless(bytes: Uint8Array, at: number, month: number, day: number): number {
    this.clock = Clock.yearless;
    return this.onDay(bytes, at, PLACEHOLDER_YEAR, month, day);
  }

  onDay(bytes: Uint8Array, at: number, year: number, month: number, day: number): number {
    if (year < 1970 || year > 2200 || month < 1 || month > 12 || day < 1) return -1;
    const key = year * 10_000 + month * 100 + day;
    if (key !== this.dayKey) {
      if (day > daysInMonth(year, month)) return -1;
      this.dayKey = key;
      this.dayStart = Date.UTC(year, month - 1, day) / 1000;
    }
    if (bytes[at + 2] !== COLON || bytes[at + 5] !== COLON) return -1;
    const hour = twoDigits(bytes, at);
    const minute = twoDigits(bytes, at + 3);
    const second = twoDigits(bytes, at + 6);
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60) return -1;
    this.seconds = this.dayStart + hour * 3600 + minute * 60 + second;
    return this.fraction(bytes, at + 8);
  }

  /** A number of seconds, milliseconds, microseconds or nanoseconds since the epoch, told apart by its size. */
  epoch(bytes: Buffer, at: number): number {
    let end = at;
    while (end < at + 32 && (isDigit(bytes[end]) || bytes[end] === 0x2e || bytes[end] === 0x65 || bytes[end] === 0x2b))
      end++;
    const value = Number(bytes.toString("latin1", at, end));
    const time = Math.round(value * (value < 1e11 ? 1e6 : value < 1e14 ? 1e3 : value < 1e17 ? 1 : 1e-3));
    if (!(time > 9e14 && time < 7e15)) return -1;
    this.clock = Clock.utc;
    this.seconds = Math.floor(time / 1e6);
    this.micros = time - this.seconds * 1e6;
    return end;
  }

  private fraction(bytes: Uint8Array, start: number): number {
    this.micros = 0;
    if ((bytes[start] !== 0x2e && bytes[start] !== 0x2c) || !isDigit(bytes[start + 1])) return start;
    let at = start + 1;
    let micros = 0;
    let digits = 0;
    for (; isDigit(bytes[at]); at++) if (digits++ < 6) micros = micros * 10 + (bytes[at] as number) - 0x30;
    for (; digits < 6; digits++) micros *= 10;
    this.micros = micros;
    return at;
  }

  private zone(bytes: Uint8Array, start: number): number {
    if (bytes[start] === 0x5a) {
      this.clock = Clock.utc;
      return start + 1;
    }
    // Go's own format has a space before the offset.
    const at = bytes[start] === SPACE ? start + 1 : start;
    if (bytes[at] !== 0x2b && bytes[at] !== 0x2d) return start;
    const minutesAt = bytes[at + 3] === COLON ? at + 4 : at + 3;
    const hours = twoDigits(bytes, at + 1);
    const minutes = twoDigits(bytes, minutesAt);
    if (hours < 0 || hours > 14 || minutes < 0 || minutes > 59 || isDigit(bytes[minutesAt + 2])) return start;
    this.clock = Clock.utc;
    this.seconds -= (bytes[at] === 0x2b ? 60 : -60) * (hours * 60 + minutes);
    return minutesAt + 2;
  }
}
