import { StringDecoder } from "node:string_decoder";

// A script that joins a log's lines with newlines, and is handed one string, writes one character on each line.

const SHORTEST = 40;
const KUBELET_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{9}(?:Z|[+-]\d\d:\d\d) /g;
const ENTRY_START = /(?<![\s"'=[(])\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d|(?<!\t)\t|Caused by: |(?<=\})\{"/g;
/** More than any pattern above matches. */
const HELD = 64;

export function hasOneLetterPerLine(head: Buffer): boolean {
  return head[1] === 10 || head[2] === 10 || head[3] === 10
    ? new RegExp(`^(?:[^\\n]\\n+){${SHORTEST}}(?:[^\\n]\\n+)*[^\\n]{0,3}$`, "u").test(head.toString())
    : false;
}

/** Puts such a log together again. Where its own line breaks are lost, a line starts at each time and stack frame. */
export class LetterJoiner {
  private readonly decoder = new StringDecoder("utf8");
  private isSeparator = false;
  private text = "";
  /** How much of `text` is already passed on, and is kept for the patterns to look back at. */
  private passed = 0;
  private lineStart: RegExp | undefined;

  constructor(private readonly pass: (bytes: Buffer) => void) {}

  write(chunk: Buffer): void {
    const letters: string[] = [];
    for (const letter of this.decoder.write(chunk)) {
      const isDropped: boolean = this.isSeparator && letter === "\n";
      if (!isDropped) letters.push(letter);
      this.isSeparator = !isDropped;
    }
    this.text += letters.join("");
    if (this.text.length > 2 * HELD) this.flush(this.text.length - HELD);
  }

  end(): void {
    this.flush(this.text.length);
  }

  private flush(limit: number): void {
    const { text } = this;
    const end = (text.charCodeAt(limit) & 0xfc00) === 0xdc00 ? limit + 1 : limit;
    this.lineStart ??= text.search(KUBELET_TIME) === 0 ? KUBELET_TIME : ENTRY_START;
    const starts = [...text.matchAll(this.lineStart)].map(({ index }) => index);
    const cuts = starts.filter((at) => at > 0 && at >= this.passed && at < end && text[at - 1] !== "\n");
    this.pass(Buffer.from([this.passed, ...cuts].map((from, at) => text.slice(from, cuts[at] ?? end)).join("\n")));
    this.text = text.slice(end - 1);
    this.passed = 1;
  }
}
