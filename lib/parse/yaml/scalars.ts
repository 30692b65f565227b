import { floatCoreTag, intCoreTag, NOT_RESOLVED } from "js-yaml";
import type { Json } from "../../model/json";

/** Thrown by the fast path at anything outside the regular YAML that `oc` writes. */
export const IRREGULAR = Symbol("irregular YAML");

const WORDS = new Map<string, Json>([
  ...["null", "Null", "NULL", "~"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);

/** What an unquoted scalar means in YAML's core schema. */
export function resolvePlain(text: string): Json {
  const first = text.charCodeAt(0);
  if (first > 57) {
    const word = text.length <= 5 ? WORDS.get(text) : undefined;
    return word === undefined ? text : word;
  }
  const integer = intCoreTag.resolve(text, false, intCoreTag.tagName);
  if (integer !== NOT_RESOLVED) return integer;
  const float = floatCoreTag.resolve(text, false, floatCoreTag.tagName);
  return float === NOT_RESOLVED ? text : float;
}

/** One break reads as a space, and each further one as a newline. */
export function foldedBreaks(count: number): string {
  return count === 1 ? " " : "\n".repeat(count - 1);
}

function fold(whitespace: string): string {
  const breaks = whitespace.split("\n").length - 1;
  return breaks === 0 ? whitespace : foldedBreaks(breaks);
}

export function unquoteSingle(content: string): string {
  const unfolded = content.includes("\n") ? content.replace(/\n[ \n]*| [ \n]+/g, fold) : content;
  return unfolded.replaceAll("''", "'");
}

const ESCAPES: Record<string, string> = {
  "0": "\0",
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
  e: "\x1b",
  " ": " ",
  '"': '"',
  "/": "/",
  "\\": "\\",
  N: "\x85",
  _: "\xa0",
  L: "\u2028",
  P: "\u2029",
};
const ESCAPE_OR_FOLD = /\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|\n *(?![ \n])|.?)|\n[ \n]*| [ \n]+/g;

export function unquoteDouble(content: string): string {
  if (!content.includes("\\") && !content.includes("\n")) return content;
  return content.replace(ESCAPE_OR_FOLD, (match) => {
    if (match[0] !== "\\") return fold(match);
    if (match[1] === "\n") return "";
    if (match.length > 2) return String.fromCodePoint(Number.parseInt(match.slice(2), 16));
    const character = ESCAPES[match.charAt(1)];
    if (character === undefined) throw IRREGULAR;
    return character;
  });
}
