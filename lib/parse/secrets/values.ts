import { deeperLinesEnd, endOfMatch, lineEnd, matchAt } from "../lines";
import { MASK } from "./scan";

// Where a value ends, in text that may be YAML, JSON, either of them quoted inside the other, or a command line.

export interface Value {
  start: number;
  end: number;
  quoted: boolean;
}

const STAND_IN =
  /^(?:\*?true|\*?false|null|nil|none|yes|no|~|\*+|x{3,}|\.{3}|<[\w -]*>|\[?(?:redacted|masked|hidden|omitted)\]?|DATA\+OMITTED|VALUE_\w+|%[svqw]|\$[A-Z_][A-Z_]*\d?|\$[a-z_]+|\$[({].*|\{[{.].*|\d+ bytes long)$/i;

/** A reference to a secret or a mark of its removal, rather than the secret. */
export function isStandIn(value: string): boolean {
  return value === "" || value === MASK || (value.length < 300 && STAND_IN.test(value));
}

/** How many backslashes stand right before a position. */
export function backslashesBefore(text: string, at: number): number {
  let from = at;
  while (text.charCodeAt(from - 1) === 92) from--;
  return at - from;
}

/** Each round of JSON quoting turns a quote's n backslashes into 2n + 1. */
export function isDelimiter(backslashes: number, escaping: number): boolean {
  return backslashes % (2 * escaping + 2) === escaping;
}

const OPENING_QUOTE = /(\\{0,7})"|''(?=[^\s',}\]])|'/y;

/** A line that goes on with a string, being no key and no list item. */
const FOLDED_LINE = /\n {1,200}(?![ \n]|- |[\w./-]{1,200}:\s)/y;
const LONGEST_FOLDED = 1000;

/** Null when there is no quote at `at`, or when that quote closes a string instead. */
export function quotedValue(text: string, at: number, mayFold: boolean): Value | null {
  const opening = matchAt(OPENING_QUOTE, text, at);
  if (!opening) return null;
  const start = at + opening[0].length;
  if (!mayFold && /^(?:$|[\s,}\])]|:[\s"{[])/.test(text.slice(start, start + 2))) return null;
  const escaping = opening[1]?.length;
  for (let end = start; end < text.length; end++) {
    const character = text[end];
    if (character === "\n" && !mayFold && !(end - start < LONGEST_FOLDED && matchAt(FOLDED_LINE, text, end))) {
      return { ...bareValue(text, start), quoted: true };
    }
    if (escaping === undefined) {
      // The string around this one may end first.
      if (character === '"' && !mayFold && /^\s*(?:$|[,}\]])/.test(text.slice(end + 1, end + 3))) {
        return { start, end: end - backslashesBefore(text, end), quoted: true };
      }
      if (character !== "'") continue;
      if (opening[0] === "'" && text[end + 1] === "'") end++;
      else return { start, end, quoted: true };
    } else if (character === '"') {
      const backslashes = backslashesBefore(text, end);
      if (backslashes < escaping || isDelimiter(backslashes, escaping)) {
        return { start, end: end - Math.min(backslashes, escaping), quoted: true };
      }
    }
  }
  return { start, end: text.length, quoted: true };
}

const WORD = /[^\s"'\\`]*/y;
const NEXT_FIELD = /[,;&][A-Za-z_]{1,40}[:=]/;
const LONGEST_WORD = 65_536;

/** One word of a command line, a query string or a printed structure. */
export function bareValue(text: string, start: number): Value {
  // Most words are short, and looking far ahead for each of many would take quadratic time.
  let word = "";
  for (let reach = 256; ; reach *= 16) {
    const window = text.slice(start, reach > LONGEST_WORD ? undefined : start + reach);
    word = window.slice(0, endOfMatch(WORD, window, 0));
    const nextField = word.search(NEXT_FIELD);
    if (nextField >= 0) word = word.slice(0, nextField);
    if (word.length < window.length || start + window.length === text.length) break;
  }
  let length = word.length;
  while (length > 0 && ",;:)]}{[".includes(word.charAt(length - 1))) length--;
  return { start, end: start + length, quoted: false };
}

const BLOCK_HEADER = /[|>][-+1-9]{0,2} *(?:\n|$)/y;

/** The scalar at `at`, of a YAML key that stands at `column`, over all its lines. Null for a collection. */
export function yamlValue(text: string, at: number, column: number): Value | null {
  const end = deeperLinesEnd(text, at, column);
  const blockStart = endOfMatch(BLOCK_HEADER, text, at);
  if (blockStart > at) return end > blockStart ? { start: blockStart, end, quoted: false } : null;
  if (at >= end) return null;
  if (text[at] === '"' || text[at] === "'") {
    const value = quotedValue(text.slice(0, end), at, true);
    // A quote alone at the end of the line closes a folded string, whose last line merely looks like a key.
    return value && value.end > value.start ? value : null;
  }
  if (text[at] === "\\") return quotedValue(text, at, false);
  if (text[at] === "\n") {
    const below = text.slice(at, end).trimStart();
    const isScalar = /^[\w+/=.~-]+$/.test(below.slice(0, lineEnd(below, 0))) && !below.startsWith("-");
    return isScalar ? { start: end - below.length, end, quoted: false } : null;
  }
  if (/^(?:[{[#]|[&*][\w-]+(?:\s|$)|!!)/.test(text.slice(at, at + 100))) return null;
  // The same goes for the escapes and the closing quote here: they belong to a string around this line.
  const escapedBreak = text.slice(at, end).search(/(?<!\\)\\+n/);
  let stop = escapedBreak < 0 ? end : at + escapedBreak;
  while (stop > at && "\"'\\ ".includes(text.charAt(stop - 1))) stop--;
  return { start: at, end: stop, quoted: false };
}

/** Of both cases and digits, as generated secrets are, and no word, object's name or time is. */
export function isMixed(word: string): boolean {
  return /[a-z]/.test(word) && /[A-Z]/.test(word) && /\d/.test(word);
}
