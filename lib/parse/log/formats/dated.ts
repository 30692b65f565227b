// A date and time, then perhaps a level: zap's console, capnslog, OVS and OVN, multus, Go's log, Ansible's log file.
import { isDigit, isLetter, SPACE, TAB, twoDigits } from "../bytes";
import { levelOfLetter, levelWordAt } from "../levels";
import { Clock, Level, type LineHead } from "../line-head";
import { monthAt, type Stamp } from "../stamps";

const PIPE = 0x7c;
const LEVEL_WITHIN = 64;

export function readDatedLine(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  const at = stamp.dated(bytes, bytes[start] === 0x5b ? start + 1 : start);
  if (at < 0 || at > end) return false;
  head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  head.payload = "other";
  head.words = at;
  if (bytes[at] === SPACE && bytes[at + 2] === SPACE && bytes[at + 3] === PIPE)
    head.level = levelOfLetter(bytes[at + 1]);
  else readLevelField(bytes, at, Math.min(end, at + LEVEL_WITHIN), head, 4);
  return true;
}

/** zap's console as controller-runtime long wrote it: `1.6279824294e+09⇥ERROR⇥name⇥msg`. */
export function readEpochLine(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  const at = bytes[start + 1] === 0x2e ? stamp.epoch(bytes, start) : -1;
  if (at < 0 || bytes[at] !== TAB) return false;
  head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  head.payload = "other";
  head.words = at;
  readLevelField(bytes, at, Math.min(end, at + LEVEL_WITHIN), head, 1);
  return true;
}

/** `[Tue Aug  3 09:17:41 2021] …`, from `dmesg -T`. */
export function readKernelLine(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  if (start + 26 > end || bytes[start + 25] !== 0x5d || !isDigit(bytes[start + 10])) return false;
  const day = bytes[start + 9] === SPACE ? (bytes[start + 10] as number) - 0x30 : twoDigits(bytes, start + 9);
  const year = twoDigits(bytes, start + 21) * 100 + twoDigits(bytes, start + 23);
  if (stamp.onDay(bytes, start + 12, year, monthAt(bytes, start + 5), day) < 0) return false;
  head.offerTime(Clock.zoneless, stamp.seconds, stamp.micros);
  head.payload = "other";
  head.words = start + 26;
  return true;
}

/** `[INFO] …` as CoreDNS writes, `<warn>` as NetworkManager does, `ERROR: …`, or logrus's `ERRO[time] …`. */
export function readLeadingLevel(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  readLevelField(bytes, start, Math.min(end, start + 2), head, 1);
  if (head.level === Level.unstated) return false;
  head.payload = "other";
  if (bytes[start + 4] === 0x5b && stamp.dated(bytes, start + 5) >= 0)
    head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  return true;
}

/** A level among the first words counts if it is in capitals, or set off by brackets or tabs: prose is neither. */
function readLevelField(bytes: Buffer, start: number, end: number, head: LineHead, mostWords: number): void {
  let words = 0;
  for (let at = start; at < end && words < mostWords; at++) {
    if (!isLetter(bytes[at])) continue;
    const first = at;
    while (isLetter(bytes[at])) at++;
    const before = first > start ? bytes[first - 1] : SPACE;
    const capitals = (bytes[at - 1] as number) < 0x5b && (before === SPACE || before === PIPE);
    const setOff =
      (before === 0x5b && bytes[at] === 0x5d) ||
      (before === 0x3c && bytes[at] === 0x3e) ||
      (before === TAB && first > start && bytes[at] === TAB);
    if ((capitals && bytes[at] !== 0x5f && bytes[at] !== 0x3d) || setOff) head.level = levelWordAt(bytes, first);
    if (head.level !== Level.unstated) return;
    // OVS's module name is one field, whatever it holds.
    if (before === PIPE) while (at < end && bytes[at] !== PIPE) at++;
    words++;
  }
}
