import type { LineHead } from "../../parse/log/line-head";
import { LONGEST_LINE } from "./line-splitter";

export interface JoinedLine {
  line: number;
  text: string;
}

interface Unfinished {
  line: number;
  pieces: Buffer[];
  bytes: number;
  /** Docker's envelope ends after the text, and holds the time. */
  trailer: Buffer;
}

const NOTHING = Buffer.alloc(0);

/** Joins the chunks into which a runtime cuts a long line, per stream, so that search and masking see it whole. */
export class PartialLines {
  private readonly streams: (Unfinished | undefined)[] = [undefined, undefined];

  constructor(private readonly onJoined: (joined: JoinedLine) => void) {}

  concerns(head: LineHead): boolean {
    if (head.envelope !== "cri" && head.envelope !== "docker") return false;
    return head.partial || this.streams[Number(head.stderr)] !== undefined;
  }

  /** Gives the line that this chunk was joined to; null if it is the first chunk. */
  add(bytes: Buffer, start: number, end: number, head: LineHead, line: number): number | null {
    const stream = Number(head.stderr);
    const earlier = this.streams[stream];
    const unfinished = earlier ?? { line, pieces: [], bytes: 0, trailer: NOTHING };
    const textEnd = head.partial ? end - head.trailer : end;
    const piece = Buffer.from(bytes.subarray(earlier ? head.body : start, textEnd));
    unfinished.trailer = Buffer.from(bytes.subarray(textEnd, end));
    unfinished.pieces.push(piece);
    unfinished.bytes += piece.length;
    this.streams[stream] = unfinished;
    if (!head.partial || unfinished.bytes > LONGEST_LINE) this.finish(stream);
    return earlier ? earlier.line : null;
  }

  end(): void {
    this.finish(0);
    this.finish(1);
  }

  private finish(stream: number): void {
    const unfinished = this.streams[stream];
    this.streams[stream] = undefined;
    if (!unfinished) return;
    this.onJoined({
      line: unfinished.line,
      text: Buffer.concat([...unfinished.pieces, unfinished.trailer]).toString(),
    });
  }
}
