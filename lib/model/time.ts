/** Microseconds since the epoch, UTC. They fit a JavaScript number exactly; nanoseconds do not. */
export type Micros = number & { readonly unit?: "epoch microseconds" };
/** A length of time in microseconds. */
export type Duration = number & { readonly unit?: "microseconds" };

export const MILLISECOND: Duration = 1_000;
export const SECOND: Duration = 1_000_000;
export const MINUTE: Duration = 60 * SECOND;
export const HOUR: Duration = 60 * MINUTE;
export const DAY: Duration = 24 * HOUR;

const RFC_3339 = /^(\d{4})-(\d\d)-(\d\d)[Tt ](\d\d):(\d\d):(\d\d)(?:[.,](\d+))? ?(?:[Zz]|([+-])(\d\d):?(\d\d))$/;

export function isLeapYear(year: number): boolean {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

export function daysInMonth(year: number, month: number): number {
  if (month === 2) return isLeapYear(year) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

/** Null for anything that is no RFC 3339 time, and for the zero times that Go writes for "unset". */
export function parseTime(value: unknown): Micros | null {
  const match = typeof value === "string" ? RFC_3339.exec(value) : null;
  if (!match) return null;
  const [year, month, day] = [Number(match[1]), Number(match[2]), Number(match[3])];
  const [hour, minute, second] = [Number(match[4]), Number(match[5]), Number(match[6])];
  if (year < 1970 || year > 2200 || month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return null;
  if (hour > 23 || minute > 59 || second > 60) return null;
  const fraction = match[7] ? Number(match[7].slice(0, 6).padEnd(6, "0")) : 0;
  const offset = match[8] ? Number(`${match[8]}1`) * (Number(match[9]) * HOUR + Number(match[10]) * MINUTE) : 0;
  const time = Date.UTC(year, month - 1, day, hour, minute, second) * 1000 + fraction - offset;
  return time > 0 ? time : null;
}

/** RFC 3339 in UTC, with no more digits than the time has: none, three or six. */
export function formatTime(time: Micros): string {
  const whole = Math.floor(time / SECOND);
  const fraction = Math.floor(time - whole * SECOND);
  const seconds = new Date(whole * 1000).toISOString().slice(0, 19);
  if (fraction === 0) return `${seconds}Z`;
  const digits = String(fraction).padStart(6, "0");
  return `${seconds}.${fraction % 1000 === 0 ? digits.slice(0, 3) : digits}Z`;
}

export function formatTimeOrNull(time: Micros | null | undefined): string | null {
  return time === null || time === undefined ? null : formatTime(time);
}

/** For people: "340 ms", "7.4 s", "3 min 20 s", "5 h 2 min", "12 d 4 h". */
export function formatDuration(duration: Duration): string {
  const length = Math.abs(duration);
  if (length === 0) return "0 s";
  if (length < MILLISECOND) return `${Math.round(length)} µs`;
  if (length < 999.5 * MILLISECOND) return `${Math.round(length / MILLISECOND)} ms`;
  if (length < 59.95 * SECOND) return `${Number((length / SECOND).toFixed(1))} s`;
  const seconds = Math.round(length / SECOND);
  if (seconds < 3600) return twoUnits(seconds, 60, "min", "s");
  const minutes = Math.round(seconds / 60);
  return minutes < 1440 ? twoUnits(minutes, 60, "h", "min") : twoUnits(Math.round(minutes / 60), 24, "d", "h");
}

function twoUnits(amount: number, per: number, large: string, small: string): string {
  const rest = amount % per;
  return `${Math.floor(amount / per)} ${large}${rest ? ` ${rest} ${small}` : ""}`;
}
