import { type JournalEntry, journalEntry } from "./journal-entry";

const NEWLINE = 0x0a;
const EQUALS = 0x3d;
const LENGTH_BYTES = 8;
/** journald allows 64. */
const LONGEST_NAME = 64;
/** A value is cut here, and a longer binary length is taken for damage. */
const LONGEST_VALUE = 64 << 20;
const KEPT = new Set([
  "MESSAGE",
  "__REALTIME_TIMESTAMP",
  "_HOSTNAME",
  "UNIT",
  "_SYSTEMD_UNIT",
  "SYSLOG_IDENTIFIER",
  "PRIORITY",
]);

function countNewlines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/**
 * Decodes `journalctl -o export`: entries of `NAME=value` lines, ended by an empty line. A value with a newline or
 * control character is written as `NAME`, a newline, its length in 64 bits, the bytes and a newline.
 */
export class JournalExportDecoder {
  private state: "name" | "text" | "length" | "binary" = "name";
  private name = "";
  private pieces: Buffer[] = [];
  private held = 0;
  /** Bytes still to come of a length or a binary value. */
  private missing = 0;
  /** The next newline ends a binary value, not the entry. */
  private afterBinary = false;
  private line = 1;
  private messageLine = 1;
  private readonly fields = new Map<string, string>();
  private entries: JournalEntry[] = [];

  write(chunk: Buffer): JournalEntry[] {
    for (let at = 0; at < chunk.length; ) {
      if (this.state === "name") at = this.readName(chunk, at);
      else if (this.state === "text") at = this.readText(chunk, at);
      else at = this.readCounted(chunk, at);
    }
    return this.entries.splice(0);
  }

  /** Keeps what there is of an entry that was cut short. */
  end(): JournalEntry[] {
    if (this.state === "text" || this.state === "binary") this.endField();
    this.endEntry();
    return this.entries.splice(0);
  }

  private readName(chunk: Buffer, from: number): number {
    let at = from;
    while (at < chunk.length && chunk[at] !== NEWLINE && chunk[at] !== EQUALS) at++;
    if (this.name.length <= LONGEST_NAME)
      this.name += chunk.toString("latin1", from, Math.min(at, from + LONGEST_NAME + 1));
    if (at === chunk.length) return at;
    const afterBinary = this.afterBinary;
    this.afterBinary = false;
    if (chunk[at] === EQUALS) {
      if (this.name === "__CURSOR") this.endEntry();
      this.beginValue("text");
      return at + 1;
    }
    this.line++;
    if (/^[A-Z_][A-Z0-9_]{0,63}$/.test(this.name)) {
      this.state = "length";
      this.missing = LENGTH_BYTES;
    } else {
      if ((this.name === "" || this.name === "\r") && !afterBinary) this.endEntry();
      this.name = "";
    }
    return at + 1;
  }

  private readText(chunk: Buffer, from: number): number {
    const end = chunk.indexOf(NEWLINE, from);
    this.hold(chunk, from, end < 0 ? chunk.length : end);
    if (end < 0) return chunk.length;
    this.endField();
    this.line++;
    return end + 1;
  }

  private readCounted(chunk: Buffer, from: number): number {
    const end = Math.min(chunk.length, from + this.missing);
    this.hold(chunk, from, end);
    this.line += countNewlines(chunk.subarray(from, end));
    this.missing -= end - from;
    if (this.missing > 0) return end;
    if (this.state === "binary") {
      this.endField();
      this.afterBinary = true;
      return end;
    }
    this.missing = Number(this.take().readBigUInt64LE());
    // After a damaged length, reading on as text finds the next field.
    this.beginValue(this.missing <= LONGEST_VALUE ? "binary" : "text");
    return end;
  }

  private beginValue(state: "text" | "binary"): void {
    this.state = state;
    if (this.name === "MESSAGE" && !this.fields.has("MESSAGE")) this.messageLine = this.line;
  }

  private hold(chunk: Buffer, from: number, to: number): void {
    if (this.state !== "length" && !KEPT.has(this.name)) return;
    const piece = chunk.subarray(from, Math.min(to, from + LONGEST_VALUE - this.held));
    if (piece.length === 0) return;
    this.pieces.push(piece);
    this.held += piece.length;
  }

  private take(): Buffer {
    const bytes = (this.pieces.length === 1 && this.pieces[0]) || Buffer.concat(this.pieces);
    this.pieces = [];
    this.held = 0;
    return bytes;
  }

  private endField(): void {
    if (KEPT.has(this.name)) {
      const value = this.take().toString();
      if (!this.fields.has(this.name)) this.fields.set(this.name, value.endsWith("\r") ? value.slice(0, -1) : value);
    }
    this.name = "";
    this.state = "name";
  }

  private endEntry(): void {
    const entry = journalEntry((name) => this.fields.get(name), this.messageLine);
    if (entry) this.entries.push(entry);
    this.fields.clear();
  }
}
