// A message's template is its first constant words. A word varies if it holds a digit, a dash or a slash: that covers
// numbers, addresses, ids, paths and nearly every Kubernetes name, so templates also match across clusters.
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

export function templateHash(bytes: Uint8Array, start: number, lineEnd: number): number {
  const end = Math.min(lineEnd, start + MOST_BYTES);
  let hash = 0;
  let words = 0;
  let at = start;
  while (at < end && words < MOST_WORDS) {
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
    if (kinds === CONSTANT && (at < end || end === lineEnd)) {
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
    if (kinds === CONSTANT) words++;
    text += kinds & VARYING ? "<*>" : bytes.toString("utf8", first, Math.min(at, end));
  }
  const tidy = text
    .replace(/<\*>(?:[:,]<\*>)+/g, "<*>")
    .replace(/\s+/g, " ")
    .trim();
  return at < bytes.length ? `${tidy} …` : tidy;
}
