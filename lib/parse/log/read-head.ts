import { indexOfByte, isDigit, SPACE } from "./bytes";
import { readAuditHost, readHostPrefix, readPodPrefix } from "./formats/collector";
import { readConsoleLine } from "./formats/console";
import { readDatedLine, readEpochLine, readKernelLine, readLeadingLevel } from "./formats/dated";
import { readRouterAccess } from "./formats/haproxy";
import { readHostAndTag, readJournalWithUnit, readShortJournal } from "./formats/journal";
import { readJsonLine } from "./formats/json";
import { readKlog } from "./formats/klog";
import { readLogfmt } from "./formats/logfmt";
import { readDockerEnvelope, readRuntimePrefix } from "./formats/runtime";
import { Clock, Level, LineHead } from "./line-head";
import { Stamp } from "./stamps";

/** Whether a file is a journal. Only `short-iso` needs to know: it starts like a kubelet's prefix. */
export type JournalHint = "yes" | "no" | "maybe" | "host-prefix";

/** Reads a line's envelope, then its payload's header. Formats nest and mix within a file, so each line stands alone. */
export class HeadReader {
  readonly head = new LineHead();
  // One each, as each remembers its last day.
  private readonly envelopeStamp = new Stamp();
  private readonly payloadStamp = new Stamp();

  constructor(public journal: JournalHint) {}

  /** `bytes[end]` must be a newline or lie past the buffer. */
  read(bytes: Buffer, start: number, end: number): LineHead {
    const head = this.head;
    head.reset(start);
    if (this.journal === "host-prefix") readHostPrefix(bytes, start, end, head);
    else if (end - start >= 15) this.readEnvelope(bytes, start, end);
    head.message = head.body;
    head.words = head.body;
    if (head.body >= end || head.level !== Level.unstated || this.readPayload(bytes, head.body, end)) return head;
    // MicroShift is one process, and names the component before klog's header.
    const space =
      head.envelope === "journal" ? indexOfByte(bytes, head.body, Math.min(end, head.body + 48), SPACE) : -1;
    if (space > 0) readKlog(bytes, space + 1, end, head, this.payloadStamp);
    return head;
  }

  private readEnvelope(bytes: Buffer, start: number, end: number): void {
    const { head, envelopeStamp: stamp } = this;
    if (!isDigit(bytes[start]) || bytes[start + 10] !== 0x54) {
      this.readUndatedEnvelope(bytes, start, end);
      return;
    }
    const at = stamp.dated(bytes, start);
    if (at < 0 || stamp.clock !== Clock.utc || (at < end && bytes[at] !== SPACE)) return;
    head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
    if (this.journal !== "no" && readHostAndTag(bytes, at + 1, end, head, this.journal === "maybe")) return;
    readRuntimePrefix(bytes, at + 1, end, head);
  }

  private readUndatedEnvelope(bytes: Buffer, start: number, end: number): void {
    const { head, envelopeStamp: stamp } = this;
    const first = bytes[start] as number;
    if (first === 0x7b) readDockerEnvelope(bytes, start, end, head, stamp);
    else if (first === 0x5b) {
      if (this.journal === "no" || !readConsoleLine(bytes, start, end, head)) this.readPodEnvelope(bytes, start, end);
    } else if (
      !readShortJournal(bytes, start, end, head, stamp) &&
      !readJournalWithUnit(bytes, start, end, head, stamp)
    ) {
      // Names of nodes are in lower case, and klog's lines never.
      if (first > 0x60 && this.journal === "maybe") readAuditHost(bytes, start, end, head);
    }
  }

  private readPodEnvelope(bytes: Buffer, start: number, end: number): void {
    const { head, envelopeStamp: stamp } = this;
    const body = this.journal === "maybe" ? readPodPrefix(bytes, start, end, head) : -1;
    if (body < 0) return;
    const at = body < end && bytes[body + 10] === 0x54 ? stamp.dated(bytes, body) : -1;
    const stamped = at >= 0 && at < end && stamp.clock === Clock.utc && bytes[at] === SPACE;
    if (stamped) head.offerTime(stamp.clock, stamp.seconds, stamp.micros);
    head.envelope = "pod";
    head.body = stamped ? at + 1 : body;
  }

  private readPayload(bytes: Buffer, start: number, end: number): boolean {
    const { head, payloadStamp: stamp } = this;
    const first = bytes[start];
    if (isDigit(first))
      return readDatedLine(bytes, start, end, head, stamp) || readEpochLine(bytes, start, end, head, stamp);
    switch (first) {
      case 0x7b:
        return readJsonLine(bytes, start, end, head, stamp);
      case 0x74:
      case 0x6c:
        return readLogfmt(bytes, start, end, head, stamp);
      case 0x68:
        return readRouterAccess(bytes, start, end, head, stamp);
      case 0x5b:
        return (
          readDatedLine(bytes, start, end, head, stamp) ||
          readKernelLine(bytes, start, end, head, stamp) ||
          readLeadingLevel(bytes, start, end, head, stamp)
        );
      default:
        return readKlog(bytes, start, end, head, stamp) || readLeadingLevel(bytes, start, end, head, stamp);
    }
  }
}
