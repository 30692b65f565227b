import { greatest } from "./collections";
import { DAY, formatTime, HOUR, MINUTE, type Micros, parseTime, SECOND } from "./time";

// Showing and reading times in a zone of the user's choice. A zone is an IANA name.

export const UTC = "UTC";

const clocks = new Map<string, Intl.DateTimeFormat>();

function clockOf(zone: string): Intl.DateTimeFormat {
  let clock = clocks.get(zone);
  if (!clock) {
    if (clocks.size > 100) clocks.clear();
    clock = new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
    clocks.set(zone, clock);
  }
  return clock;
}

export function isZone(zone: string): boolean {
  try {
    clockOf(zone);
    return true;
  } catch {
    return false;
  }
}

/** Minutes east of UTC at that moment. */
export function zoneOffset(time: Micros, zone: string): number {
  if (zone === UTC) return 0;
  const match = /GMT([+\u2212-])(\d\d):(\d\d)/.exec(clockOf(zone).format(time / 1000));
  return match ? (match[1] === "+" ? 1 : -1) * (Number(match[2]) * 60 + Number(match[3])) : 0;
}

/** "UTC", "UTC+05:30". Abbreviations such as IST mean different zones to different readers. */
export function offsetLabel(minutes: number): string {
  if (minutes === 0) return UTC;
  const two = (value: number): string => String(value).padStart(2, "0");
  return `UTC${minutes < 0 ? "-" : "+"}${two(Math.floor(Math.abs(minutes) / 60))}:${two(Math.abs(minutes) % 60)}`;
}

export function zoneLabel(time: Micros, zone: string): string {
  return offsetLabel(zoneOffset(time, zone));
}

/** "auto" shows as many digits as the time has. */
export type Precision = "minute" | "second" | "millisecond" | "microsecond" | "auto";

const CLOCK_LENGTH = { minute: 16, second: 19, millisecond: 23, microsecond: 26 };

/** "2021-03-04 05:06:07" on that zone's clocks. Whoever shows it must name the zone nearby. */
export function wallClock(time: Micros, zone: string, precision: Precision = "second"): string {
  const text = formatTime(time + zoneOffset(time, zone) * MINUTE)
    .slice(0, -1)
    .replace("T", " ");
  if (precision === "auto") return text;
  return (text.includes(".") ? text : `${text}.`).padEnd(26, "0").slice(0, CLOCK_LENGTH[precision]);
}

/** "2021-03-04 05:06:07 UTC". */
export function formatInZone(time: Micros, zone: string, precision: Precision = "second"): string {
  return `${wallClock(time, zone, precision)} ${zoneLabel(time, zone)}`;
}

/** A time as sentences hold it, unless it is within backticks or opens a quotation, as in a command. */
const WRITTEN_TIME = /`[^`]*`|(?<!["'])\b(\d{4}-\d\d-\d\d) (\d\d:\d\d)(:\d\d(?:\.\d+)?)? UTC(?![+-]\d)/g;

/** Sentences are stored once, with their times in UTC. This is how a reader in another zone sees one. */
export function sentenceInZone(sentence: string, zone: string): string {
  if (zone === UTC) return sentence;
  return sentence.replace(WRITTEN_TIME, (written, date?: string, clock?: string, seconds = "") => {
    const time = date ? parseTime(`${date}T${clock}:00Z`) : null;
    return time === null ? written : `${wallClock(time, zone, "minute")}${seconds} ${zoneLabel(time, zone)}`;
  });
}

/** The fields that hold an archive's or a user's own words. */
const VERBATIM = new Set(["text", "message", "yaml", "template", "command", "path", "name", "columns", "labels"]);

/** A copy of an answer, with every sentence in it as `sentenceInZone` gives it. */
export function sentencesInZone<Value>(value: Value, zone: string): Value {
  if (zone === UTC || value === null) return value;
  if (typeof value === "string") return sentenceInZone(value, zone) as Value;
  if (Array.isArray(value)) return value.map((item) => sentencesInZone(item, zone)) as Value;
  if (typeof value !== "object") return value;
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    VERBATIM.has(name) ? field : sentencesInZone(field, zone),
  ]);
  return Object.fromEntries(fields);
}

/**
 * What a user typed: a date with an optional time, in `zone` unless it states its own. A time without a date is the
 * one nearest to `near`.
 */
export function parseInZone(input: string, zone: string, near: Micros | null = null): Micros | null {
  const text = input.trim().replace(/(?<=^| )(?=\d:)/, "0");
  if (near !== null && /^\d\d:/.test(text)) {
    const days = [0, -DAY, DAY].map((shift) => wallClock(near + shift, zone).slice(0, 10));
    const moments = days.flatMap((day) => parseInZone(`${day} ${text}`, zone) ?? []);
    return greatest(moments, (moment) => -Math.abs(moment - near));
  }
  const match = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)? ?(Z|UTC|(?:UTC)?[+-]\d\d:?\d\d)?$/i.exec(
    text,
  );
  if (!match) return null;
  const stated = match[4]?.replace(/^UTC/i, "");
  const time = parseTime(`${match[1]}T${match[2] ?? "00:00"}${match[3] ?? ":00"}${stated || "Z"}`);
  if (time === null || stated !== undefined) return time;
  // The offset depends on the moment sought, so try the offsets on either side of a clock change.
  const candidates = [-24 * HOUR, 24 * HOUR].map((shift) => time - zoneOffset(time + shift, zone) * MINUTE);
  const exact = candidates.find((moment) => Math.abs(moment + zoneOffset(moment, zone) * MINUTE - time) < SECOND);
  return exact ?? candidates[0] ?? null;
}
