import type { Json, JsonObject } from "../../model/json";
import { detach, endOfMatch, lineEnd, matchAt, skipSpaces } from "../lines";
import { choose, type Selection } from "../selection";
import { foldedBreaks, IRREGULAR, resolvePlain, unquoteDouble, unquoteSingle } from "./scalars";

// The subset that go-yaml writes: block collections, literal blocks, plain and quoted scalars that may fold, {} and [].

const [NEWLINE, SPACE, DOUBLE_QUOTE, SINGLE_QUOTE, DASH, COLON, BAR] = [10, 32, 34, 39, 45, 58, 124];
const UNPRINTABLE = "\\x00-\\x09\\x0b-\\x1f\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff";
const HAS_UNPRINTABLE = new RegExp(`[${UNPRINTABLE.replace("x09", "x08")}]`);
const PLAIN_RUN = `[^\\n:#${UNPRINTABLE}]*`;
/** Up to the end of the line, or to the colon that makes it a key. */
const PLAIN = new RegExp(`${PLAIN_RUN}(?:(?::(?![ \\n])|(?<! )#)${PLAIN_RUN})*`, "y");
const SINGLE_QUOTED = new RegExp(`'[^'${UNPRINTABLE}]*(?:''[^'${UNPRINTABLE}]*)*'(?!')`, "y");
const DOUBLE_QUOTED = new RegExp(`"[^"\\\\${UNPRINTABLE}]*(?:\\\\[^${UNPRINTABLE}][^"\\\\${UNPRINTABLE}]*)*"`, "y");
const BLOCK_HEADER = /\|([1-9]?)([-+]?)\n/y;
const INDICATORS = new Set([...",[]{}#&*!|>'\"%@` \n"].map((character) => character.charCodeAt(0)));
const DEEPEST_NESTING = 90;

const entryEnds: RegExp[] = [];

/** Finds the first line that no longer belongs to an entry whose key stands at `column`. */
function entryEndPattern(column: number): RegExp {
  if (column > 4 * DEEPEST_NESTING) throw IRREGULAR;
  entryEnds[column] ??= new RegExp(`\\n(?!${" ".repeat(column)}(?: |-[ \\n])| *\\n)`, "g");
  return entryEnds[column];
}

export interface FastResult {
  value: Json;
  /** Pairs of positions: from the colon of each entry that was left unparsed to the start of the next line read. */
  skipped: number[];
}

/** Parses the selected part of a block mapping or sequence. Null when the text needs the full parser. */
export function parseRegularYaml(text: string, selection: Selection | true): FastResult | null {
  try {
    return new Parser(text.endsWith("\n") ? text : `${text}\n`).document(selection);
  } catch (error) {
    // A scalar with millions of escapes overflows the stack of the pattern that reads it.
    if (error === IRREGULAR || error instanceof RangeError) return null;
    throw error;
  }
}

class Parser {
  /** The first character of the current line that is not yet read, and its column: -1 at the end of the text. */
  private at = 0;
  private column = 0;
  private depth = 0;
  /** Set by `key`: the position after the colon. */
  private afterKey = 0;
  private readonly skipped: number[] = [];

  constructor(private readonly text: string) {}

  document(selection: Selection | true): FastResult {
    this.moveToLine(0);
    if (this.column < 0) throw IRREGULAR;
    const value = this.collection(selection);
    if (this.column >= 0) throw IRREGULAR;
    return { value, skipped: this.skipped };
  }

  /** Moves to the first line from `start` on that is not blank, and returns how many were. */
  private moveToLine(start: number): number {
    const { text } = this;
    for (let blank = 0, line = start; ; blank++) {
      if (line >= text.length) {
        this.at = text.length;
        this.column = -1;
        return blank;
      }
      this.at = skipSpaces(text, line);
      this.column = this.at - line;
      if (text.charCodeAt(this.at) !== NEWLINE) return blank;
      line = this.at + 1;
    }
  }

  private isBreak(at: number): boolean {
    const code = this.text.charCodeAt(at);
    return code === SPACE || code === NEWLINE;
  }

  private atDash(): boolean {
    return this.column >= 0 && this.text.charCodeAt(this.at) === DASH && this.isBreak(this.at + 1);
  }

  private collection(selection: Selection | true): Json {
    if (++this.depth > DEEPEST_NESTING) throw IRREGULAR;
    const value = this.atDash() ? this.sequence(selection) : this.mapping(selection);
    this.depth--;
    return value;
  }

  private sequence(selection: Selection | true): Json[] {
    const { column } = this;
    const list: Json[] = [];
    do {
      const content = skipSpaces(this.text, this.at + 1);
      this.column += content - this.at;
      this.at = content;
      const nests = this.atDash() || this.keyEnd(content) >= 0;
      list.push(nests ? this.collection(selection) : this.scalar(content, column));
    } while (this.column === column && this.atDash());
    if (this.column > column) throw IRREGULAR;
    return list;
  }

  private mapping(selection: Selection | true): JsonObject {
    const { text, column } = this;
    const object: JsonObject = {};
    do {
      const key = this.key();
      const choice = choose(selection, key);
      if (choice === false || choice === "key") {
        if (choice === "key") object[key] = null;
        const end = endOfMatch(entryEndPattern(column), text, this.afterKey);
        this.skipped.push(this.afterKey, end);
        this.moveToLine(end);
        continue;
      }
      const start = skipSpaces(text, this.afterKey);
      if (text.charCodeAt(start) !== NEWLINE) {
        object[key] = this.scalar(start, column);
        continue;
      }
      this.moveToLine(start + 1);
      const nests = this.column > column || (this.column === column && this.atDash());
      object[key] = nests ? this.collection(choice) : null;
    } while (this.column === column);
    if (this.column > column) throw IRREGULAR;
    return object;
  }

  /** The position of the colon, if a key starts at `start`; else -1. */
  private keyEnd(start: number): number {
    const code = this.text.charCodeAt(start);
    const pattern = code === DOUBLE_QUOTE ? DOUBLE_QUOTED : code === SINGLE_QUOTE ? SINGLE_QUOTED : PLAIN;
    const end = endOfMatch(pattern, this.text, start);
    return end > start && this.text.charCodeAt(end) === COLON && this.isBreak(end + 1) ? end : -1;
  }

  private key(): string {
    const { text, at } = this;
    const end = this.keyEnd(at);
    if (end < 0 || end - at > 1000 || text.charCodeAt(end - 1) === SPACE) throw IRREGULAR;
    this.afterKey = end + 1;
    const code = text.charCodeAt(at);
    if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) {
      const content = text.slice(at + 1, end - 1);
      if (content.includes("\n")) throw IRREGULAR;
      return code === DOUBLE_QUOTE ? unquoteDouble(content) : unquoteSingle(content);
    }
    this.expectPlain(at);
    const key = text.slice(at, end);
    if (key === "<<") throw IRREGULAR;
    return String(resolvePlain(key));
  }

  private expectPlain(start: number): void {
    const code = this.text.charCodeAt(start);
    if (code >= 97 && code <= 122) return;
    if (INDICATORS.has(code) || ((code === DASH || code === COLON || code === 63) && this.isBreak(start + 1))) {
      throw IRREGULAR;
    }
    if (this.column === 0 && /^(?:---|\.\.\.)\s/.test(this.text.slice(start, start + 4))) throw IRREGULAR;
  }

  /** A value that starts within its parent's line. Its further lines lie deeper than `parent`. */
  private scalar(start: number, parent: number): Json {
    const { text } = this;
    const code = text.charCodeAt(start);
    if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) return this.quoted(start, parent, code === DOUBLE_QUOTE);
    if (code === BAR) return this.literal(start, parent);
    if ((code | 32) === 123 && text.charCodeAt(start + 1) === code + 2 && text.charCodeAt(start + 2) === NEWLINE) {
      this.moveToLine(start + 3);
      return code === 123 ? {} : [];
    }
    this.expectPlain(start);
    let value = "";
    for (let from = start; ; from = this.at) {
      const end = endOfMatch(PLAIN, text, from);
      if (text.charCodeAt(end) !== NEWLINE || text.charCodeAt(end - 1) === SPACE) throw IRREGULAR;
      value += text.slice(from, end);
      const blank = this.moveToLine(end + 1);
      if (this.column <= parent) return resolvePlain(detach(value));
      value += foldedBreaks(blank + 1);
    }
  }

  private quoted(start: number, parent: number, double: boolean): string {
    const { text } = this;
    const end = endOfMatch(double ? DOUBLE_QUOTED : SINGLE_QUOTED, text, start);
    if (end === start || text.charCodeAt(end) !== NEWLINE) throw IRREGULAR;
    for (let at = text.indexOf("\n", start); at < end; at = text.indexOf("\n", this.at)) {
      this.moveToLine(at + 1);
      if (this.column <= parent) throw IRREGULAR;
    }
    this.moveToLine(end + 1);
    const content = text.slice(start + 1, end - 1);
    return detach(double ? unquoteDouble(content) : unquoteSingle(content));
  }

  private literal(start: number, parent: number): string {
    const { text } = this;
    const header = matchAt(BLOCK_HEADER, text, start);
    if (!header) throw IRREGULAR;
    const first = start + header[0].length;
    const indent = header[1] ? parent + Number(header[1]) : skipSpaces(text, first) - first;
    if (indent <= parent || (!header[1] && text.charCodeAt(first + indent) === NEWLINE)) throw IRREGULAR;
    const lines: string[] = [];
    let filled = 0;
    let line = first;
    while (line < text.length) {
      const content = skipSpaces(text, line);
      const end = lineEnd(text, content);
      if (end > content && content - line < indent) break;
      lines.push(text.slice(Math.min(line + indent, end), end));
      if (end > line + indent) filled = lines.length;
      line = end + 1;
    }
    const body = lines.slice(0, filled).join("\n");
    if (filled === 0 || HAS_UNPRINTABLE.test(body)) throw IRREGULAR;
    this.moveToLine(line);
    return detach(body + "\n".repeat(header[2] === "-" ? 0 : header[2] === "+" ? lines.length - filled + 1 : 1));
  }
}
