// What kubelets and container runtimes put before a container's line.
import { afterLast, ascii, SPACE, startsWith } from "../bytes";
import type { LineHead } from "../line-head";
import type { Stamp } from "../stamps";

const STDOUT = ascii("stdout ");
const STDERR = ascii("stderr ");
const DOCKER_START = ascii('{"log":"');
const DOCKER_TIME = ascii('"time":"');
const DOCKER_STREAM = ascii('","stream":"');

/** After an RFC 3339 time and a space: CRI's `stderr F `, or nothing more from a kubelet. */
export function readRuntimePrefix(bytes: Buffer, at: number, end: number, head: LineHead): void {
  head.envelope = "kubelet";
  head.body = Math.min(at, end);
  if (bytes[at] !== 0x73) return;
  const stderr = startsWith(bytes, at, end, STDERR);
  const tag = bytes[at + 7];
  if (!(stderr || startsWith(bytes, at, end, STDOUT)) || (tag !== 0x46 && tag !== 0x50)) return;
  if (at + 8 < end && bytes[at + 8] !== SPACE) return;
  head.envelope = "cri";
  head.stderr = stderr;
  head.partial = tag === 0x50;
  head.trailer = 0;
  head.body = Math.min(at + 9, end);
}

/** Docker's json-file driver: `{"log":"msg\n","stream":"stderr","time":"…"}`. */
export function readDockerEnvelope(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  if (!startsWith(bytes, start, end, DOCKER_START)) return false;
  const time = afterLast(bytes, Math.max(start, end - 60), end, DOCKER_TIME);
  if (time < 0 || stamp.dated(bytes, time) < 0) return false;
  head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
  head.envelope = "docker";
  head.body = start + DOCKER_START.length;
  const stream = afterLast(bytes, Math.max(head.body, end - 200), end, DOCKER_STREAM);
  const textEnd = stream - DOCKER_STREAM.length;
  head.stderr = bytes[stream + 3] === 0x65;
  head.partial = stream >= 0 && !(bytes[textEnd - 2] === 0x5c && bytes[textEnd - 1] === 0x6e);
  head.trailer = end - textEnd;
  return true;
}
