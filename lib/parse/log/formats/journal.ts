// journalctl's text formats: short, short-precise, short-iso and with-unit.
import { type Micros, parseTime } from "../../../model/time";
import { ascii, COLON, indexOfByte, isDigit, SPACE, startsWith, twoDigits } from "../bytes";
import { Clock, type LineHead } from "../line-head";
import { localMonth } from "../local-months";
import { monthAt, type Stamp } from "../stamps";
import { zoneOffsetMinutes } from "../zone-names";

const LONGEST_NAME = 255;
const LONGEST_MONTH = 6;
const KERNEL = ascii("kernel: ");

/** `Apr 06 19:14:20[.152475] host tag[pid]: `; syslog pads the day with a space. */
export function readShortJournal(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  let gap = start + 3;
  while (bytes[gap + 6] !== COLON || bytes[gap] !== SPACE || bytes[gap + 3] !== SPACE)
    if (++gap > start + LONGEST_MONTH) return false;
  const month = gap === start + 3 ? monthAt(bytes, start) : localMonth(bytes.toString("utf8", start, gap));
  const padded = bytes[gap + 1] === SPACE && isDigit(bytes[gap + 2]);
  const day = padded ? (bytes[gap + 2] as number) - 0x30 : twoDigits(bytes, gap + 1);
  const at = stamp.yearless(bytes, gap + 4, month, day);
  if (at < 0 || at > end) return false;
  head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  if (!readHostAndTag(bytes, at + 1, end, head, false)) head.body = Math.min(at + 1, end);
  return true;
}

/** `Tue 2021-08-03 09:17:41 UTC host crio.service[9]: ` */
export function readJournalWithUnit(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  if (bytes[start + 3] !== SPACE || !isDigit(bytes[start + 4])) return false;
  const at = stamp.dated(bytes, start + 4);
  if (at < 0 || at >= end) return false;
  let host = at + 1;
  if (stamp.clock !== Clock.utc) {
    const zoneEnd = indexOfByte(bytes, host, Math.min(end, host + 7), SPACE);
    if (zoneEnd < 0) return false;
    const offset = zoneOffsetMinutes(bytes.toString("latin1", host, zoneEnd));
    if (offset !== null) head.offerTime(Clock.utc, stamp.seconds - offset * 60, stamp.micros);
    host = zoneEnd + 1;
  }
  head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  if (!readHostAndTag(bytes, host, end, head, false)) head.body = host;
  return true;
}

/** `host tag[pid]: `. After an ISO time any two words could look like that, so the caller may insist on a pid. */
export function readHostAndTag(bytes: Buffer, start: number, end: number, head: LineHead, needsPid: boolean): boolean {
  const hostEnd = indexOfByte(bytes, start, Math.min(end, start + LONGEST_NAME), SPACE);
  if (hostEnd <= start) return false;
  if (!needsPid && bytes[hostEnd - 1] === COLON) {
    // From `journalctl --no-hostname`.
    head.envelope = "journal";
    head.hostStart = head.hostEnd = start;
    head.body = hostEnd + 1;
    return true;
  }
  const space = indexOfByte(bytes, hostEnd + 1, Math.min(end, hostEnd + LONGEST_NAME), SPACE);
  const tagEnd = space < 0 ? end : space;
  if (bytes[tagEnd - 1] !== COLON) return false;
  const hasPid = bytes[tagEnd - 2] === 0x5d && isDigit(bytes[tagEnd - 3]);
  if (needsPid && !hasPid && !startsWith(bytes, hostEnd + 1, end, KERNEL)) return false;
  head.envelope = "journal";
  head.hostStart = start;
  head.hostEnd = hostEnd;
  head.body = Math.min(tagEnd + 1, end);
  return true;
}

export interface JournalMarker {
  /** From a header: when the journal ends, in local time held as UTC, and its zone if that is beyond doubt. */
  end: Micros | null;
  offsetMinutes: number | null;
}

const MARKER = /^-- (?:(?:Logs begin|Journal begins) at .{1,120}|Reboot|Boot [0-9a-f]{32}|No entries) --$/;
const HEADER_END = /(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) (\S{1,6})\. --$/;

export function readJournalMarker(line: string): JournalMarker | null {
  if (!MARKER.test(line)) return null;
  const header = HEADER_END.exec(line);
  return { end: parseTime(`${header?.[1]}Z`), offsetMinutes: zoneOffsetMinutes(header?.[2] ?? "") };
}
