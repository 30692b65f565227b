import { deeperLinesEnd, lineEnd, lineStart, matchAt, skipSpaces } from "../lines";
import type { Scan, SecretKind, Span } from "./scan";
import { isRemovedValue, secretName } from "./secret-names";
import { backslashesBefore, isDelimiter, yamlValue } from "./values";

// Every value of a Secret is secret, whatever it is called and however it looks.

export function isPublic(key: string, value: string): boolean {
  if (isRemovedValue(value)) return true;
  if (!/\.(?:crt|pem)$/.test(key)) return false;
  const pem = value.includes("-----") ? value : Buffer.from(value, "base64").toString("latin1");
  return pem.includes("-----BEGIN CERTIFICATE") && !pem.includes("PRIVATE");
}

function valueSpan(text: string, key: string, start: number, end: number): Span[] {
  if (isPublic(key, text.slice(start, end).trim())) return [];
  const named = secretName(key)?.kind;
  const kind: SecretKind = named === "pull secret" || named === "private key" ? named : "Secret value";
  return [{ start, end, kind }];
}

interface OpenObject {
  /** The name of the member being read. */
  key: string;
  kind: string | null;
  holdsValues: boolean;
  spans: Span[];
}

const DEEPEST_OBJECT = 200;
const KIND_BEFORE = /"(kind|resource)\\{0,7}":\s{0,100}(\\{0,7})"$/;

/** Called at the word Secret in `"kind": "Secret"`, or at an audit record's `"resource": "secrets"`. */
export function inspectJsonSecrets(scan: Scan, wordStart: number, wordEnd: number): void {
  const lead = KIND_BEFORE.exec(scan.text.slice(Math.max(0, wordStart - 130), wordStart));
  if (!lead || !/["\\]/.test(scan.text.charAt(wordEnd))) return;
  const escaping = lead[2]?.length ?? 0;
  // An audited patch has values and no kind.
  const everyObject = lead[1] === "resource";
  const look = 1 << (2 * escaping + Number(everyObject));
  if (scan.reached.objects & look) return;
  if (everyObject && !scan.text.slice(Math.max(0, wordStart - 200), wordStart).includes("objectRef")) return;
  scan.reached.objects |= look;
  for (const span of jsonSecretValues(scan.text, escaping, everyObject)) scan.spans.push(span);
}

/** `escaping` is the number of backslashes before this JSON's quotes, for it may lie inside a string. */
export function jsonSecretValues(text: string, escaping: number, everyObject: boolean): Span[] {
  const found: Span[] = [];
  const open: OpenObject[] = [];
  const close = (): void => {
    const object = open.pop();
    if (!object) return;
    const isSecret = object.kind === null ? everyObject : object.kind === "Secret" || object.kind === "SecretList";
    // The items of a list have no kind of their own, so their values wait for the list's.
    const heir = isSecret ? found : object.kind === null ? open.at(-1)?.spans : undefined;
    for (const span of object.spans) heir?.push(span);
  };
  let stringStart = -1;
  let afterColon = false;
  const readString = (end: number): void => {
    const object = open.at(-1);
    if (!object) return;
    if (!afterColon) object.key = text.slice(stringStart, end);
    else if (object.holdsValues) object.spans.push(...valueSpan(text, object.key, stringStart, end));
    else if (object.key === "kind") object.kind = text.slice(stringStart, end);
  };
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      if (!isDelimiter(backslashesBefore(text, at), escaping)) continue;
      if (stringStart >= 0) readString(at - escaping);
      stringStart = stringStart < 0 ? at + 1 : -1;
    } else if (stringStart >= 0) {
      // No JSON string spans lines at its own level; a stray quote in the YAML around it must not hide what follows.
      if (character === "\n" && !open.at(-1)?.holdsValues) stringStart = -1;
    } else if (character === ":" || character === ",") afterColon = character === ":";
    else if (character === "}") close();
    else if (character === "{" && open.length < DEEPEST_OBJECT) {
      const key = open.at(-1)?.key;
      open.push({ key: "", kind: null, holdsValues: key === "data" || key === "stringData", spans: [] });
      afterColon = false;
    }
  }
  if (stringStart >= 0) readString(text.length);
  while (open.length > 0) close();
  return found;
}

const VALUES_KEY = /^([ -]{0,200})(?:data|stringData):(?: *$| +(?=\{))/gm;
const ENTRY_KEY = /["']?([^\s"':]{1,300})["']?:(?: +|(?=\n))|: +/y;
const FLOW_ENTRY = /([\w.-]{1,300})["']?: *("[^"]*"|'[^']*'|[^\s,}]+)/g;

/** The values of the Secrets in YAML, at any depth. `unlessOtherKind` takes a mapping with no kind for one too. */
export function yamlSecretValues(text: string, unlessOtherKind: boolean): Span[] {
  const found: Span[] = [];
  let mapping = { end: -1, column: -1, isSecret: false };
  for (let key = matchAt(VALUES_KEY, text, 0); key; ) {
    const column = key[1]?.length ?? 0;
    if (key.index >= mapping.end || column !== mapping.column) {
      const { kind, end } = mappingAround(text, key.index, column);
      mapping = { end, column, isSecret: kind === null ? unlessOtherKind : kind === "Secret" };
    }
    const from = key.index + key[0].length;
    const end = mapping.isSecret ? deeperLinesEnd(text, from, column) : from;
    if (mapping.isSecret) for (const span of entryValues(text, from, end)) found.push(span);
    key = matchAt(VALUES_KEY, text, end);
  }
  return found;
}

/** The kind of the mapping that has a key at `column` in the line at `at`, and where that mapping ends. */
function mappingAround(text: string, at: number, column: number): { kind: string | null; end: number } {
  const isInside = (start: number): boolean => {
    const content = skipSpaces(text, start);
    return text[content] === "\n" || (content - start >= column && !text.startsWith("---", start));
  };
  let start = at;
  while (start > 0 && isInside(start)) start = lineStart(text, start - 1);
  let kind: string | null = null;
  do {
    if (/^[ -]*$/.test(text.slice(start, start + column))) {
      kind ??= matchAt(/kind: +["']?(\w+)/y, text, start + column)?.[1] ?? null;
    }
    start = lineEnd(text, start) + 1;
  } while (start < text.length && isInside(start));
  return { kind, end: start };
}

function entryValues(text: string, from: number, end: number): Span[] {
  if (text[from] === "{") {
    return [...text.slice(from, end).matchAll(FLOW_ENTRY)].flatMap(
      ({ 0: whole, 1: key = "", 2: value = "", index }) => {
        const quote = Number(/^["']/.test(value));
        const stop = from + index + whole.length;
        return valueSpan(text, key, stop - value.length + quote, stop - quote);
      },
    );
  }
  const spans: Span[] = [];
  for (let start = from + 1; start < end; ) {
    const content = skipSpaces(text, start);
    const key = matchAt(ENTRY_KEY, text, content);
    const value = key && yamlValue(text, content + key[0].length, content - start);
    if (key && value) spans.push(...valueSpan(text, key[1] ?? "", value.start, value.end));
    start = lineEnd(text, value?.end ?? content) + 1;
  }
  return spans;
}
