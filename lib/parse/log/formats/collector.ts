// What `oc` puts before each line when it fetches several logs at once.
import { ascii, indexOfByte, SPACE, startsWith } from "../bytes";
import type { LineHead } from "../line-head";

const POD_PREFIX = ascii("[pod/");
const AUDIT_EVENT = ascii('{"kind":"Event"');
const HOST_NAME = /^(?=.*[a-z])[a-z0-9][a-z0-9.-]*$/;
const LONGEST_NAME = 320;

/** `[pod/etcd-0/etcd] `, from `oc logs --prefix`. Gives the position after it, or -1. */
export function readPodPrefix(bytes: Buffer, start: number, end: number, head: LineHead): number {
  if (!startsWith(bytes, start, end, POD_PREFIX)) return -1;
  const close = indexOfByte(bytes, start, Math.min(end, start + LONGEST_NAME), 0x5d);
  if (close < 0) return -1;
  head.hostStart = start + POD_PREFIX.length;
  head.hostEnd = close;
  return Math.min(close + 2, end);
}

/** `master-0 {"kind":"Event",…`, from `oc adm node-logs --role=master --path=kube-apiserver/audit.log`. */
export function readAuditHost(bytes: Buffer, start: number, end: number, head: LineHead): void {
  const space = indexOfByte(bytes, start, Math.min(end, start + LONGEST_NAME), SPACE);
  if (space <= start || !startsWith(bytes, space + 1, end, AUDIT_EVENT)) return;
  head.envelope = "audit-host";
  head.hostStart = start;
  head.hostEnd = space;
  head.body = space + 1;
}

/** `win-a E0610 …`, from `oc adm node-logs --path`. */
export function readHostPrefix(bytes: Buffer, start: number, end: number, head: LineHead): boolean {
  const space = indexOfByte(bytes, start, Math.min(end, start + LONGEST_NAME), SPACE);
  if (space <= start || !HOST_NAME.test(bytes.toString("latin1", start, space))) return false;
  head.envelope = "journal";
  head.hostStart = start;
  head.hostEnd = space;
  head.body = space + 1;
  return true;
}
