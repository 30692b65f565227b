import type { Evidence } from "../model/contract";
import { quoteLine } from "../model/evidence";
import type { JsonPath } from "../model/json";
import { type FieldLines, fieldKey, type Origin } from "../model/resources";
import { apiField } from "./json/go-fields";
import { CUT_MARK, skipWhitespace, valueEnd, visitChildren } from "./json/scan";
import { countNewlines, detach, endOfMatch, lineEnd, lineStart, matchAt, skipSpaces } from "./lines";

/** The stretch of text that holds a field, from its key to the end of its value. */
export interface FieldRange {
  start: number;
  end: number;
}

/** A line of JSON longer than this is minified, and tells more when cut down to the field. */
const LONGEST_WHOLE_JSON_LINE = 200;

/**
 * The physical line of `field` that holds `words`; failing those, the field's first line. A field that is absent gives
 * the nearest one that encloses it. With neither field nor words, an object gives the line of its name.
 */
export function evidenceAt(origin: Origin, field?: JsonPath, words?: string | RegExp): Evidence {
  const { text } = origin;
  const wanted = field ?? (words === undefined ? ["metadata", "name"] : []);
  const range = origin.fields ? locateInPrint(text, origin.fields, wanted) : locateField(text, wanted);
  const at = (words === undefined ? null : findWords(text, range, words)) ?? firstTellingLine(text, range);
  let [start, end] = [lineStart(text, at), lineEnd(text, at)];
  if (end - start > LONGEST_WHOLE_JSON_LINE && isJson(text)) {
    [start, end] = [Math.max(start, range.start), Math.min(end, range.end)];
  }
  const parts = text.slice(start, end).split(CUT_MARK);
  const part = parts.find((candidate) => words !== undefined && search(candidate, words) !== null) ?? parts[0] ?? "";
  return { path: origin.path, line: origin.line + countNewlines(text, 0, at), text: quoteLine(part, words) };
}

function isJson(text: string): boolean {
  return matchAt(/\s*[{[]/y, text, 0) !== null;
}

/** The range of the field, or of the nearest one that encloses it, in the YAML or JSON of one object. */
export function locateField(text: string, field: JsonPath): FieldRange {
  return isJson(text) ? locateInJson(text, field) : locateInYaml(text, field);
}

function locateInPrint(text: string, fields: FieldLines, field: JsonPath): FieldRange {
  const keys = field.map((_, depth) => fieldKey(field.slice(0, depth + 1)));
  const [first, last] = fields[keys.findLast((key) => Object.hasOwn(fields, key)) ?? ""] ?? [];
  if (first === undefined || last === undefined) return { start: 0, end: text.length };
  const startOf = (line: number): number => {
    let at = 0;
    for (let passed = 0; passed < line; passed++) at = lineEnd(text, at) + 1;
    return at;
  };
  return { start: startOf(first), end: lineEnd(text, startOf(last)) };
}

function locateInJson(text: string, field: JsonPath): FieldRange {
  let start = skipWhitespace(text, 0);
  let value = start;
  for (const step of field) {
    if (text[value] !== "{" && text[value] !== "[") break;
    const parent = value;
    visitChildren(text, parent, (key, keyStart, valueStart) => {
      if (key !== step && (typeof key !== "string" || apiField(key) !== step)) return valueEnd(text, valueStart);
      [start, value] = [keyStart, valueStart];
      return -1;
    });
    // Old dumps have the metadata inline.
    if (value === parent && step !== "metadata") break;
  }
  return { start, end: valueEnd(text, value) };
}

const IGNORED_LINES = /(?: *(?:#.*|---.*)?\n){0,2000}/y;
const YAML_KEY = /(?:"([^"\n]*)"|'([^'\n]*)'|([^\n]*?)) {0,40}:(?= |\n|$)/y;

function isDash(text: string, at: number): boolean {
  return text[at] === "-" && (text[at + 1] === " " || text[at + 1] === "\n");
}

/** The first character of content at or after `from`. */
function contentAt(text: string, from: number): number {
  let at = from;
  for (let next = endOfMatch(IGNORED_LINES, text, at); next > at; next = endOfMatch(IGNORED_LINES, text, at)) at = next;
  return skipSpaces(text, at);
}

function locateInYaml(text: string, field: JsonPath): FieldRange {
  let node = contentAt(text, 0);
  let range = { start: node, end: text.length };
  // An item of a list keeps its dash.
  if (isDash(text, node) && typeof field[0] !== "number") node = contentAt(text, node + 1);
  for (const step of field) {
    const child = node < range.end ? yamlChild(text, node, range.end, step) : null;
    if (!child) break;
    range = child;
    node = contentAt(text, child.value);
  }
  return range;
}

/** The entry or element of the collection whose first one starts at `first`. */
function yamlChild(
  text: string,
  first: number,
  end: number,
  step: string | number,
): (FieldRange & { value: number }) | null {
  const column = first - lineStart(text, first);
  const isList = isDash(text, first);
  if (isList !== (typeof step === "number")) return null;
  let found: { start: number; value: number } | null = null;
  let index = 0;
  for (let line = first - column, at = first; at < end; at = skipSpaces(text, line)) {
    if (at - line === column && text[at] !== "\n" && text[at] !== "#" && isDash(text, at) === isList) {
      if (found) return { ...found, end: line - 1 };
      const key = isList ? null : matchAt(YAML_KEY, text, at);
      if (isList ? index++ === step : key && (key[1] ?? key[2] ?? key[3]) === step) {
        found = { start: at, value: at + (key?.[0].length ?? 1) };
      }
    }
    line = lineEnd(text, at) + 1;
  }
  return found && { ...found, end };
}

/** The field's first line, unless that only announces a block of text or opens an object. */
function firstTellingLine(text: string, { start, end }: FieldRange): number {
  const stop = lineEnd(text, start);
  const announces = /(?:: [|>][-+\d]{0,2}|^\{)$/.test(text.slice(start, stop));
  const next = announces ? skipWhitespace(text, stop) : start;
  return next < end ? next : start;
}

function search(text: string, words: string | RegExp): { at: number; length: number } | null {
  if (typeof words === "string") {
    const at = text.indexOf(words);
    return at < 0 ? null : { at, length: words.length };
  }
  words.lastIndex = 0;
  const match = words.exec(text);
  words.lastIndex = 0;
  return match && { at: match.index, length: match[0].length };
}

function unquote(line: string): string {
  return line
    .replace(/\\u([0-9a-fA-F]{4})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nt]/g, " ")
    .replace(/\\(.|$)/g, "$1");
}

function squeeze(text: string): string {
  return text.replaceAll("''", "'").replace(/\s+/g, " ").trim();
}

/** A position in the line that holds the words, or the most of them where they are folded or escaped. */
function findWords(text: string, range: FieldRange, words: string | RegExp): number | null {
  const field = text.slice(range.start, range.end);
  const verbatim = search(field, words);
  if (verbatim && !field.slice(verbatim.at, verbatim.at + verbatim.length).includes("\n")) {
    return range.start + verbatim.at;
  }
  const lines = field.split("\n");
  const readable = lines.map((line) => squeeze(unquote(line))).map((line) => (line === "" ? "" : `${line} `));
  const found = search(readable.join(""), typeof words === "string" ? squeeze(unquote(words)) : words);
  if (!found) return verbatim && range.start + verbatim.at;
  let best = { at: range.start, shared: 0 };
  let [at, offset] = [range.start, 0];
  readable.forEach((line, index) => {
    const shared = Math.min(offset + line.length, found.at + found.length) - Math.max(offset, found.at);
    if (shared > best.shared) best = { at, shared };
    at += (lines[index]?.length ?? 0) + 1;
    offset += line.length;
  });
  return best.at;
}

/** The text of one field alone. */
export function fieldOrigin({ path, line, text }: Origin, field: JsonPath): Origin {
  const { start, end } = locateField(text, field);
  // YAML needs its indentation to be read again; minified JSON has none.
  const from = text[0] === "{" || text[start] === "{" ? start : Math.max(lineStart(text, start), start - 200);
  return { path, line: line + countNewlines(text, 0, start), text: detach(text.slice(from, end).trimEnd()) };
}
