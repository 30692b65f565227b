// One JSON object a line: zap, klog's JSON, logrus's JSON and API server audit logs.
import { after, afterLast, ascii, QUOTE, SPACE, twoDigits } from "../bytes";
import { levelWordAt } from "../levels";
import { Clock, Level, type LineHead } from "../line-head";
import type { Stamp } from "../stamps";

const LEVEL_KEYS = ['"level":', '"severity":'].map(ascii);
const TIME_KEYS = ['"ts":', '"time":', '"timestamp":', '"@timestamp":'].map(ascii);
const MESSAGE_KEY = ascii('"msg":');
const KLOG_VERBOSITY = ascii('"v":');
const KLOG_ERROR = ascii('"err":');
const AUDIT_ID = ascii('"auditID":');
const AUDIT_VERB = ascii('"verb":');
const AUDIT_TIMES = ['"stageTimestamp":', '"requestReceivedTimestamp":'].map(ascii);
const AUDIT_STATUS = ascii('"responseStatus":');
const AUDIT_CODE = ascii('"code":');
const HEAD_BYTES = 160;

export function readJsonLine(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  if (bytes[bytes[start + 1] === SPACE ? start + 2 : start + 1] !== QUOTE) return false;
  const near = Math.min(end, start + HEAD_BYTES);
  head.payload = "other";
  if (after(bytes, start, near, AUDIT_ID) >= 0) {
    readAuditEvent(bytes, start, end, head, stamp);
    return true;
  }
  const level = firstValue(bytes, start, near, LEVEL_KEYS);
  const levelAt = level < 0 ? firstValue(bytes, start, end, LEVEL_KEYS) : level;
  if (levelAt >= 0) head.level = levelWordAt(bytes, levelAt);
  else if (after(bytes, start, end, KLOG_VERBOSITY) >= 0) head.level = Level.info;
  else if (after(bytes, start, end, KLOG_ERROR) >= 0) head.level = Level.error;
  if (head.clock === Clock.none) takeTime(bytes, firstValue(bytes, start, end, TIME_KEYS), head, stamp);
  const message = after(bytes, start, Math.min(end, near + HEAD_BYTES), MESSAGE_KEY);
  if (message >= 0) head.words = message;
  return true;
}

/** An audit event's own `level` says how much was recorded, so the response's status gives ours. */
function readAuditEvent(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): void {
  head.payload = "audit";
  for (const key of AUDIT_TIMES) {
    if (head.clock === Clock.none) takeTime(bytes, skipToValue(bytes, afterLast(bytes, start, end, key)), head, stamp);
  }
  const status = after(bytes, start, end, AUDIT_STATUS);
  const code = status < 0 ? -1 : skipToValue(bytes, after(bytes, status, end, AUDIT_CODE));
  const tens = code < 0 ? 0 : twoDigits(bytes, code);
  head.level = tens >= 50 ? Level.error : tens >= 40 ? Level.warning : Level.info;
  const verb = after(bytes, start, end, AUDIT_VERB);
  if (verb >= 0) head.words = verb - AUDIT_VERB.length;
}

function takeTime(bytes: Buffer, at: number, head: LineHead, stamp: Stamp): void {
  if (at >= 0 && (stamp.dated(bytes, at) >= 0 || stamp.epoch(bytes, at) >= 0)) {
    head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  }
}

function firstValue(bytes: Buffer, start: number, end: number, keys: readonly Uint8Array[]): number {
  for (const key of keys) {
    const at = after(bytes, start, end, key);
    if (at >= 0) return skipToValue(bytes, at);
  }
  return -1;
}

function skipToValue(bytes: Buffer, start: number): number {
  if (start < 0) return -1;
  const at = bytes[start] === SPACE ? start + 1 : start;
  return bytes[at] === QUOTE ? at + 1 : at;
}
