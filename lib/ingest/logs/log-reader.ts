import type { SourceIdentity } from "../../model/logs";
import type { Placement } from "../../model/upload";
import { cleanText } from "../../parse/log/clean-text";
import { NOT_PLAIN } from "../../parse/log/keyword-scanner";
import { Clock, Level, type LineHead } from "../../parse/log/line-head";
import { HeadReader } from "../../parse/log/read-head";
import { LineMasker } from "../../parse/secrets";
import { LineFlag } from "../../store/tables";
import { LineSplitter } from "./line-splitter";
import { type LogOutput, Mark } from "./log-output";
import { PartialLines } from "./partial-lines";
import type { LogRowWriter, RowFields } from "./row-writer";
import { type LogFacts, Shares } from "./shares";

export interface LogResult extends LogFacts {
  lines: number;
  cutLines: number;
}

const MAY_BE_SECRET = Mark.secretByName | Mark.secretByForm;

/**
 * Turns one log file into rows. An ordinary line goes from the input to its page as bytes;
 * only a line with odd characters or a possible secret becomes a string on the way.
 */
export class LogReader {
  private readonly splitter = new LineSplitter((bytes, start, end) => this.readLines(bytes, start, end));
  private readonly partials = new PartialLines(({ line, text }) => this.addText(text, line));
  private readonly heads: HeadReader;
  private readonly shares: Shares;
  private readonly masker: LineMasker;
  private rows: LogRowWriter;
  private lines = 0;

  constructor(
    path: string,
    placement: Placement,
    private readonly output: LogOutput,
    onSecret: (kind: string, line: number) => void,
  ) {
    const kind = placement.source?.kind;
    this.heads = new HeadReader(
      placement.hostPrefix ? "host-prefix" : kind === "journal" ? "yes" : kind === "container" ? "no" : "maybe",
    );
    this.shares = new Shares(path, placement);
    this.masker = new LineMasker((secretKind) => onSecret(secretKind, this.lines));
    this.rows = output.settled;
    output.settled.startFile();
    output.unsettled.startFile();
  }

  write(chunk: Buffer): void {
    this.splitter.write(chunk);
  }

  /** For a log inside a document: whole lines, from the one with this number on. */
  writeFrom(line: number, text: string): void {
    this.lines = line - 1;
    this.splitter.write(Buffer.from(text));
  }

  /** For a capture, whose commands say whose lines follow. */
  enterSource(identity: Partial<SourceIdentity>): void {
    this.shares.enterSource(identity);
  }

  /** For a journal in another format: one line as `short-iso` has it, with the level that its priority gives. */
  writeJournalLine(text: string, line: number, level: number): void {
    this.heads.journal = "yes";
    this.lines = line;
    this.addText(text, line, level);
  }

  end(): LogResult {
    this.splitter.end();
    this.partials.end();
    return { ...this.shares.finish(), lines: this.lines, cutLines: this.splitter.cutLines };
  }

  private readLines(bytes: Buffer, first: number, limit: number): void {
    const { shapes } = this.output;
    for (let start = first; start < limit; ) {
      const end = shapes.read(bytes, start);
      this.readLine(bytes, start, end, shapes.marks);
      start = end + 1;
    }
  }

  private readLine(bytes: Buffer, start: number, end: number, marks: number): void {
    const head = this.heads.read(bytes, start, end);
    const line = ++this.lines;
    if (this.partials.concerns(head)) this.addChunk(bytes, start, end, head);
    else if (marks & NOT_PLAIN) this.addText(bytes.toString("utf8", start, end), line);
    else if (!(marks & MAY_BE_SECRET || this.masker.open) || !this.addIfMasked(bytes.toString("latin1", start, end))) {
      this.addRow(bytes, start, end, head, line, marks, false);
    }
  }

  private addIfMasked(text: string): boolean {
    const { masker } = this;
    const wasOpen = masker.open;
    const masked = masker.mask(text);
    if (masked !== text) this.addSafeText(masked, this.lines, Level.unstated, false);
    // Other digits would not turn this mention of a token or a password into its value.
    else if (!wasOpen && !masker.open && !text.includes("%")) this.output.shapes.clear(Mark.secretByName);
    return masked !== text;
  }

  private addChunk(bytes: Buffer, start: number, end: number, head: LineHead): void {
    const prefix = head.envelope === "cri" ? bytes.toString("latin1", start, head.body) : "";
    const joinedTo = this.partials.add(bytes, start, end, head, this.lines);
    if (joinedTo !== null) this.addSafeText(`${prefix}[joined to line ${joinedTo}]`, this.lines, Level.unstated, true);
  }

  private addText(text: string, line: number, level: number = Level.unstated): void {
    this.addSafeText(this.masker.mask(cleanText(text)), line, level, false);
  }

  private addSafeText(text: string, line: number, level: number, fileOnly: boolean): void {
    const bytes = Buffer.from(`${text}\n`);
    const end = this.output.shapes.read(bytes, 0);
    const head = this.heads.read(bytes, 0, end);
    if (head.level === Level.unstated) head.level = level;
    this.addRow(bytes, 0, end, head, line, this.output.shapes.marks, fileOnly);
  }

  private addRow(
    bytes: Buffer,
    start: number,
    end: number,
    head: LineHead,
    line: number,
    marks: number,
    fileOnly: boolean,
  ): void {
    const { shapes } = this.output;
    const marker = this.shares.enter(bytes, start, end, head) || fileOnly;
    const share = this.shares.current;
    if (!marker) share.follow(bytes, end, head, (marks & Mark.level) !== 0);
    const row: RowFields = marker ? { ...share.row, level: Level.info, flags: LineFlag.fileOnly } : share.row;
    row.line = line;
    row.template = shapes.template(start, head.words, end);
    row.head = marks & NOT_PLAIN ? [...bytes.toString("utf8", start, head.message)].length : head.message - start;
    // Once a file has such a row the rest of it follows, so that its lines stay together.
    if (row.clock > Clock.utc) this.rows = this.output.unsettled;
    this.rows.add(row, bytes, start, end);
    share.tally(row, this.rows.parts.part);
  }
}
