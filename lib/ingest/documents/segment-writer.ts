import { countNewlines } from "../../parse/lines";
import { wholeCharacters } from "../../parse/pieces";
import { LineMasker, TextMasker } from "../../parse/secrets";

export interface SegmentSink {
  /** `endLine` is the line of the segment's last character. */
  segment(segment: number, line: number, endLine: number, text: string): void;
  secret(kind: string, line: number): void;
}

/** In characters, for text other than objects. */
export const LARGEST_SEGMENT = 256 * 1024;

/** Masks a file's text, counts its lines, and gathers what lies between objects into segments. */
export class SegmentWriter {
  private readonly masker: TextMasker;
  private readonly logMasker = new LineMasker((kind) => this.sink.secret(kind, this.logLine));
  private logLine = 0;
  /** Text waits unmasked until its neighbours have come, since a secret may span pieces. */
  private unmasked = "";
  private masked = "";
  private segment = 0;
  /** The lines in which `masked` and `unmasked` start. */
  private maskedLine = 1;
  private unmaskedLine = 1;

  constructor(private readonly sink: SegmentSink) {
    this.masker = new TextMasker((kind, line) => sink.secret(kind, line));
  }

  /** The line in which the next text starts. */
  get line(): number {
    return this.unmaskedLine + countNewlines(this.unmasked);
  }

  /** The number that the next object will get. */
  get objectSegment(): number {
    return this.segment + (this.masked === "" ? 0 : 1);
  }

  addText(text: string): void {
    this.unmasked += text;
    if (this.unmasked.length >= LARGEST_SEGMENT) this.maskWaiting();
  }

  /** Masks the text that comes next. Pass the result to `addObject` or `addMasked`. */
  mask(text: string, mayBeSecret = false): string {
    this.maskWaiting();
    return this.masker.mask(text, this.unmaskedLine, mayBeSecret);
  }

  /** The same for lines of a log, which may come one at a time while a secret runs over several. */
  maskLog(text: string): string {
    this.logLine = this.line - 1;
    const lines = text.split("\n").map((line) => {
      this.logLine++;
      return line === "" ? line : this.logMasker.mask(line);
    });
    return this.mask(lines.join("\n"));
  }

  addMasked(text: string): void {
    this.masked += text;
    this.unmaskedLine += countNewlines(text);
    while (this.masked.length > LARGEST_SEGMENT) {
      const cut =
        this.masked.lastIndexOf("\n", LARGEST_SEGMENT - 1) + 1 || wholeCharacters(this.masked, LARGEST_SEGMENT);
      this.emit(this.masked.slice(0, cut));
      this.masked = this.masked.slice(cut);
    }
  }

  addObject(text: string): void {
    this.flush();
    this.emit(text);
    this.unmaskedLine = this.maskedLine;
    this.masker.close();
  }

  flush(): void {
    this.maskWaiting();
    if (this.masked !== "") this.emit(this.masked);
    this.masked = "";
  }

  private maskWaiting(): void {
    if (this.unmasked === "") return;
    const text = this.unmasked;
    this.unmasked = "";
    this.addMasked(this.masker.mask(text, this.unmaskedLine));
  }

  private emit(text: string): void {
    const line = this.maskedLine;
    this.maskedLine += countNewlines(text);
    this.sink.segment(this.segment++, line, this.maskedLine - Number(text.endsWith("\n")), text);
  }
}
