// logrus and CRI-O (`time="…" level=error msg="…"`), and go-kit (`level=info ts=… msg="…"`).
import { after, ascii, QUOTE, startsWith, twoDigits } from "../bytes";
import { levelWordAt } from "../levels";
import { Clock, type LineHead } from "../line-head";
import type { Stamp } from "../stamps";

const LEVEL = ascii("level=");
const TIME = ascii("time=");
const TS = ascii("ts=");
const MESSAGE = ascii(" msg=");
const CALLER = ascii(' file="');
const HEAD_BYTES = 160;

export function readLogfmt(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  const startsWithTime = startsWith(bytes, start, end, TIME);
  if (!startsWithTime && !startsWith(bytes, start, end, LEVEL) && !startsWith(bytes, start, end, TS)) return false;
  const near = Math.min(end, start + HEAD_BYTES);
  head.payload = "other";
  const level = after(bytes, start, near, LEVEL);
  if (level >= 0) head.level = levelWordAt(bytes, bytes[level] === QUOTE ? level + 1 : level);
  const time = head.clock === Clock.none ? after(bytes, start, near, startsWithTime ? TIME : TS) : -1;
  const value = bytes[time] === QUOTE ? time + 1 : time;
  if (time >= 0 && stamp.dated(bytes, value) >= 0) head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  else if (time >= 0 && isAgentTime(bytes, value, end, stamp))
    head.offerTime(Clock.zoneless, stamp.seconds, stamp.micros);
  const message = after(bytes, Math.max(start, level), near, MESSAGE);
  if (message >= 0) head.words = message;
  return true;
}

/** The assisted installer's agent puts the day first, `11-04-2023 10:00:00`, and names its source file. */
function isAgentTime(bytes: Buffer, at: number, end: number, stamp: Stamp): boolean {
  if (bytes[at + 2] !== 0x2d || bytes[at + 5] !== 0x2d || after(bytes, at, end, CALLER) < 0) return false;
  const year = twoDigits(bytes, at + 6) * 100 + twoDigits(bytes, at + 8);
  return stamp.onDay(bytes, at + 11, year, twoDigits(bytes, at + 3), twoDigits(bytes, at)) >= 0;
}
