import { indexOfByte, SPACE, twoDigits } from "../bytes";
import { levelOfLetter } from "../levels";
import { Level, type LineHead } from "../line-head";
import type { Stamp } from "../stamps";

const LONGEST_LOCATION = 200;

/** `E0416 18:32:30.188392    1 file.go:445] `, and the OVN scripts' imitation `I0803 09:18:31.123456789 - `. */
export function readKlog(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  if (bytes[start + 5] !== SPACE) return false;
  const level = levelOfLetter(bytes[start]);
  if (level === Level.unstated) return false;
  const at = stamp.yearless(bytes, start + 6, twoDigits(bytes, start + 1), twoDigits(bytes, start + 3));
  if (at < 0 || at > end) return false;
  head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  head.level = level;
  head.payload = "klog";
  const close = bytes[at + 1] === 0x2d ? at + 1 : indexOfByte(bytes, at, Math.min(end, at + LONGEST_LOCATION), 0x5d);
  head.message = Math.min(close < 0 ? at + 1 : close + 2, end);
  head.words = head.message;
  return true;
}
