// A date and time, then perhaps a level: zap's console, capnslog, OVS and OVN, multus, Go's log, Ansible's log file.
import { isLetter, SPACE, TAB } from "../bytes";
import { levelOfLetter, levelWordAt } from "../levels";
import { Level, type LineHead } from "../line-head";
import type { Stamp } from "../stamps";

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

/** `[INFO] …` as CoreDNS writes, `<warn>` as NetworkManager does, or `ERROR: …`. */
export function readLeadingLevel(bytes: Buffer, start: number, end: number, head: LineHead): boolean {
  readLevelField(bytes, start, Math.min(end, start + 2), head, 1);
  if (head.level === Level.unstated) return false;
  head.payload = "other";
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
