// A message's template is its first constant words. A word varies if it holds a digit, a dash or a slash: that covers
// numbers, addresses, ids, paths and nearly every Kubernetes name, so templates also match across clusters. So does the
// value of an id, which may be letters alone: `id=jAtNe`.
import { HeadReader } from "./read-head";

const MOST_WORDS = 16;
const MOST_BYTES = 320;
const SEPARATOR = 0;
const CONSTANT = 1;
const VARYING = 2;

const KIND = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (/[0-9/-]/.test(character)) return VARYING;
  return byte > 0x7f || /[A-Za-z_.]/.test(character) ? CONSTANT : SEPARATOR;
});

const ID_KEY = /(?:(?<![A-Za-z])(?:u{0,2}id|U{0,2}ID|Id)|[a-z](?:U{0,2}ID|Id|Uu?id))\\?"?(?:=|: ?)\\?"?$/;
const PLUS = 0x2b;
const LONGEST_KEY = 11;

/** Whether the word at `at` follows a key such as `id=`, `"request_id": "` or `traceID=`. */
function isIdValue(bytes: Uint8Array, start: number, word: number): boolean {
  // An id in base64 may hold a plus, which would otherwise start a new word.
  let at = word;
  if (bytes[at - 1] === PLUS) {
    while (at > start && (bytes[at - 1] === PLUS || KIND[bytes[at - 1] as number] !== SEPARATOR)) at--;
  }
  // Nearly every word is ruled out by what precedes its separators, before any string is made.
  let last = at - 1;
  while (last > start && last > at - 7 && KIND[bytes[last] as number] === SEPARATOR) last--;
  if (last <= start || ((bytes[last] as number) | 0x20) !== 0x64 || ((bytes[last - 1] as number) | 0x20) !== 0x69)
    return false;
  return ID_KEY.test(String.fromCharCode(...bytes.subarray(Math.max(start, at - LONGEST_KEY), at)));
}

export function templateHash(bytes: Uint8Array, start: number, lineEnd: number): number {
  const end = Math.min(lineEnd, start + MOST_BYTES);
  let hash = 0;
  let words = 0;
  let at = start;
  while (at < end && words < MOST_WORDS) {
    const first = at;
    let word = 0;
    let kinds = 0;
    for (; at < end; at++) {
      const byte = bytes[at] as number;
      const kind = KIND[byte] as number;
      if (kind === SEPARATOR) break;
      kinds |= kind;
      word = (Math.imul(word, 31) + byte) | 0;
    }
    // A word that the byte limit cut could be any word.
    if (kinds === CONSTANT && (at < end || end === lineEnd) && !isIdValue(bytes, start, first)) {
      hash = Math.imul(hash ^ word, 0x9e3779b1);
      hash ^= hash >>> 15;
      words++;
    }
    at++;
  }
  return hash >>> 0;
}

/** The readable form of a message's template: what varies becomes `<*>`, and what the template ignores `…`. */
export function templateOf(message: string): string {
  const bytes = Buffer.from(message.slice(0, 4 * MOST_BYTES));
  const start = new HeadReader("no").read(bytes, 0, bytes.length).words;
  const end = Math.min(bytes.length, start + MOST_BYTES);
  let text = "";
  let words = 0;
  let at = start;
  while (at < end && words < MOST_WORDS) {
    const first = at;
    const separator = KIND[bytes[at] as number] === SEPARATOR;
    let kinds = 0;
    for (; at < bytes.length && (KIND[bytes[at] as number] === SEPARATOR) === separator; at++)
      kinds |= KIND[bytes[at] as number] as number;
    if (kinds === CONSTANT && isIdValue(bytes, start, first)) kinds = VARYING;
    if (kinds === CONSTANT) words++;
    text += kinds & VARYING ? "<*>" : bytes.toString("utf8", first, Math.min(at, end));
  }
  const tidy = text
    .replace(/<\*>(?:[:,]<\*>)+/g, "<*>")
    .replace(/\s+/g, " ")
    .trim();
  return at < bytes.length ? `${tidy} …` : tidy;
}
