import { NEWLINE } from "../../parse/log/bytes";

/** Beyond this a line is cut, and the file listed: memory stays bounded whatever arrives. */
export const LONGEST_LINE = 32 << 20;

const LINE_END = Buffer.from("\n");

/** Turns chunks into stretches of whole lines, each ending in a newline. Only a line that spans chunks is copied. */
export class LineSplitter {
  cutLines = 0;
  private unfinished: Buffer[] = [];
  private unfinishedBytes = 0;

  constructor(private readonly onLines: (bytes: Buffer, start: number, end: number) => void) {}

  write(chunk: Buffer): void {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    let start = 0;
    if (end > 0 && this.unfinishedBytes > 0) {
      start = chunk.indexOf(NEWLINE) + 1;
      this.keep(chunk.subarray(0, start - 1));
      this.finishLine();
    }
    if (start < end) this.onLines(chunk, start, end);
    if (end < chunk.length) this.keep(chunk.subarray(end));
  }

  end(): void {
    if (this.unfinishedBytes > 0) this.finishLine();
  }

  private keep(piece: Buffer): void {
    const room = LONGEST_LINE - this.unfinishedBytes;
    if (room > 0) this.unfinished.push(Buffer.from(piece.subarray(0, room)));
    this.unfinishedBytes += piece.length;
  }

  private finishLine(): void {
    if (this.unfinishedBytes > LONGEST_LINE) this.cutLines++;
    const line = Buffer.concat([...this.unfinished, LINE_END]);
    this.unfinished = [];
    this.unfinishedBytes = 0;
    this.onLines(line, 0, line.length);
  }
}
