// logrus and CRI-O (`time="…" level=error msg="…"`), and go-kit (`level=info ts=… msg="…"`).
import { after, ascii, QUOTE, startsWith } from "../bytes";
import { levelWordAt } from "../levels";
import { Clock, type LineHead } from "../line-head";
import type { Stamp } from "../stamps";

const LEVEL = ascii("level=");
const TIME = ascii("time=");
const TS = ascii("ts=");
const MESSAGE = ascii(" msg=");
const HEAD_BYTES = 160;

export function readLogfmt(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  const startsWithTime = startsWith(bytes, start, end, TIME);
  if (!startsWithTime && !startsWith(bytes, start, end, LEVEL) && !startsWith(bytes, start, end, TS)) return false;
  const near = Math.min(end, start + HEAD_BYTES);
  head.payload = "other";
  const level = after(bytes, start, near, LEVEL);
  if (level >= 0) head.level = levelWordAt(bytes, bytes[level] === QUOTE ? level + 1 : level);
  const time = head.clock === Clock.none ? after(bytes, start, near, startsWithTime ? TIME : TS) : -1;
  if (time >= 0 && stamp.dated(bytes, bytes[time] === QUOTE ? time + 1 : time) >= 0) {
    head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  }
  const message = after(bytes, Math.max(start, level), near, MESSAGE);
  if (message >= 0) head.words = message;
  return true;
}
