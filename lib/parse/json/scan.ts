import { endOfMatch } from "../lines";

// Finds where JSON values start and end, without building them.

/** Stands where bulk was cut out of a line, so that no quotation spans the cut. */
export const CUT_MARK = "\x7f";

const QUOTE = 34;
const BACKSLASH = 92;
const STRUCTURE = /["{}[\]]/g;
const LITERAL = /[^\s,\]}]*/y;

export function skipWhitespace(text: string, from: number): number {
  let at = from;
  for (let code = text.charCodeAt(at); code === 32 || code === 10 || code === 9 || code === 13; ) {
    code = text.charCodeAt(++at);
  }
  return at;
}

/** Follows one string, object or array through text that may arrive in parts. */
export class ValueScanner {
  private depth = 0;
  private inString = false;
  private escaped = false;

  /** The position after the value, or -1 when the text ends first: then call again with what follows. */
  scan(text: string, from: number): number {
    let at = from;
    while (at < text.length) {
      if (this.inString) {
        at = this.stringEnd(text, at);
        if (at < 0) return -1;
        this.inString = false;
      } else {
        // Between two strings of minified JSON there is one character, too few to pay for a search.
        let code = text.charCodeAt(at++);
        if (code === 58 || code === 44) code = text.charCodeAt(at++);
        if (code !== QUOTE && (code | 32) !== 123 && (code | 32) !== 125) {
          STRUCTURE.lastIndex = at;
          if (!STRUCTURE.test(text)) return -1;
          at = STRUCTURE.lastIndex;
          code = text.charCodeAt(at - 1);
        }
        if (code === QUOTE) this.inString = true;
        else this.depth += (code | 32) === 123 ? 1 : -1;
      }
      if (this.depth <= 0 && !this.inString) return at;
    }
    return -1;
  }

  private stringEnd(text: string, from: number): number {
    const start = this.escaped ? from + 1 : from;
    for (let at = start; ; ) {
      const quote = text.indexOf('"', at);
      const stop = quote < 0 ? text.length : quote;
      let backslashes = 0;
      while (stop - backslashes > start && text.charCodeAt(stop - backslashes - 1) === BACKSLASH) backslashes++;
      this.escaped = quote < 0 && backslashes % 2 === 1;
      if (quote < 0) return -1;
      if (backslashes % 2 === 0) return quote + 1;
      at = quote + 1;
    }
  }
}

export function opensValue(character: string | undefined): boolean {
  return character === '"' || character === "{" || character === "[";
}

/** The end of the value at `at`, or of the text if the value is cut short. */
export function valueEnd(text: string, at: number): number {
  if (!opensValue(text[at])) return endOfMatch(LITERAL, text, at);
  const end = new ValueScanner().scan(text, at);
  return end < 0 ? text.length : end;
}

/**
 * Visits the members or elements of the object or array at `at`, and returns its end. The visitor returns the end of
 * the value that it was given, or -1 to stop.
 */
export function visitChildren(
  text: string,
  at: number,
  visit: (key: string | number, start: number, valueStart: number) => number,
): number {
  const isObject = text[at] === "{";
  let start = skipWhitespace(text, at + 1);
  for (let index = 0; start < text.length && text[start] !== "}" && text[start] !== "]"; index++) {
    const keyEnd = isObject ? valueEnd(text, start) : start;
    const valueStart = isObject ? skipWhitespace(text, skipWhitespace(text, keyEnd) + 1) : start;
    const end = visit(isObject ? text.slice(start + 1, keyEnd - 1) : index, start, valueStart);
    if (end < 0) return -1;
    start = skipWhitespace(text, end);
    if (text[start] !== ",") break;
    start = skipWhitespace(text, start + 1);
  }
  return start + 1;
}
