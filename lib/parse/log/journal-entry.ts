import { valueAt } from "../../model/json";
import type { Micros } from "../../model/time";

export interface JournalEntry {
  /** The physical line on which the message starts. */
  line: number;
  time: Micros | null;
  host: string | null;
  /** Without ".service"; the syslog identifier where no unit wrote the entry. */
  unit: string | null;
  priority: number | null;
  message: string;
}

/** The year 2200. */
const LATEST_TIME = 7_258_118_400_000_000;

/** From the journal's own fields. An entry with no message gives nothing. */
export function journalEntry(field: (name: string) => string | undefined, line: number): JournalEntry | null {
  const message = field("MESSAGE");
  if (message === undefined) return null;
  const time = Number(field("__REALTIME_TIMESTAMP"));
  const priority = field("PRIORITY") ?? "";
  // systemd names the unit that it reports on in UNIT, and journalctl --unit shows those entries too.
  const unit = field("UNIT") || field("_SYSTEMD_UNIT") || field("SYSLOG_IDENTIFIER");
  return {
    line,
    time: Number.isInteger(time) && time > 0 && time < LATEST_TIME ? time : null,
    host: field("_HOSTNAME") || null,
    unit: unit ? unit.replace(/\.service$/, "") : null,
    priority: /^[0-7]$/.test(priority) ? Number(priority) : null,
    message,
  };
}

/** One line of `journalctl -o json`. A line that is no entry is kept as a message of its own. */
export function journalEntryOfJson(text: string, line: number): JournalEntry {
  let record: unknown = null;
  try {
    record = JSON.parse(text);
  } catch {
    // Cut short, or a marker.
  }
  const field = (name: string): string | undefined => {
    const value = valueAt(record, name);
    // A value with control characters is written as its bytes.
    if (Array.isArray(value)) return typeof value[0] === "number" ? Buffer.from(value).toString() : String(value[0]);
    return typeof value === "string" ? value : undefined;
  };
  return journalEntry(field, line) ?? { line, time: null, host: null, unit: null, priority: null, message: text };
}
