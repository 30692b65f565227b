import { endOfMatch, lineEnd, matchAt } from "../lines";
import { inspectUrlEncoded } from "./encoded";
import { characterSet, type Rule, runStart, type Scan } from "./scan";
import { isSecretValue, type SecretName, secretName } from "./secret-names";
import { inspectJsonSecrets } from "./secret-objects";
import { bareValue, quotedValue, type Value, yamlValue } from "./values";

// Secrets that only the name before them gives away: fields, variables, flags and env entries.

const NAME = characterSet(/[\w.-]/);
const REST_OF_NAME = /[\w.-]{0,100}/y;
const INDENTATION = characterSet(/[ -]/);
const SEPARATOR = /(\\{0,7}["']{1,2})?( {0,40})(:=|=>|=(?!=)|:)( {0,40})/y;
/** From an env entry's name to its value, in YAML, JSON and Go's printing of structures. */
const ENV_VALUE = /[\\"']{0,8}(?:,|\s)[\s\\n]{0,200}["']?value[\\"']{0,8}: {0,4}/iy;
const ENV_NAME = /name[\\"']{0,8}: {0,4}[\\"']{0,8}$/i;
const ENV_VALUE_FIRST = /(?:- |\{\s{0,100})"?value"?: ?([^\n]{1,300}?),?\s{0,100}"?name"?: ?["']?$/;
/** From a flag to the next argument: on a command line, in a JSON array or in a YAML list. */
const NEXT_ARGUMENT = /\\{0,7}["'],\s{0,200}|["']?\n {0,200}- |\s{1,200}/y;
const LINE_ENDS = /[\\"',]{0,9} {0,4}\n?$/y;

export const assignmentRule: Rule = {
  triggers: [
    ...["passw", "passphrase", "_pass", "_pwd", "token", "dockercfg", "dockerconfigjson"],
    // "secret" alone is in one log line of thirty.
    ...["secret=", "secret =", "secret:", 'secret"', "secret'", "secret\\", "_secret", "secret_", "client-secret"],
    ...["secretkey", "secret-key", "secretlist", '"secrets"', "name: secret"],
    ...['"auth"', '"auth\\', "'auth'", " auth: "],
    ...["apikey", "api_key", "api-key", "accesskey", "access_key", "access-key", "accountkey", "account_key"],
    ...["privatekey", "private_key", "private-key", "key-data", "tls.key"],
    ...["encryptionkey", "encryption_key", "routing_key"],
  ],
  inspect(scan: Scan, start: number, end: number): number {
    const { text } = scan;
    // Every trigger has a letter of the name here, whatever it has before and after.
    const inside = text[start + 4] === ":" && text[start + 5] === " " ? end - 1 : start + 2;
    const nameStart = runStart(text, inside, NAME, inside - 100);
    const nameEnd = endOfMatch(REST_OF_NAME, text, inside);
    if (text[nameEnd] === "%") inspectUrlEncoded(scan, start);
    const word = text.slice(nameStart, nameEnd);
    if (word === "Secret" || word === "SecretList" || word === "secrets") inspectJsonSecrets(scan, nameStart, nameEnd);
    const name = secretName(word);
    const value = name && valueAfter(scan, name, nameStart, nameEnd);
    if (!name || !value || !isSecretValue(name, text.slice(value.start, value.end).trim())) return nameEnd;
    scan.spans.push({ start: value.start, end: value.end, kind: name.kind, quote: value.quote });
    return Math.max(nameEnd, value.end);
  },
};

type Assigned = Value & { quote?: string };

function valueAfter(scan: Scan, name: SecretName, nameStart: number, nameEnd: number): Assigned | null {
  const { text } = scan;
  const separator = matchAt(SEPARATOR, text, nameEnd);
  if (!separator) {
    if (text.startsWith("--", nameStart)) return flagValue(text, nameEnd);
    return envValue(scan, name, nameStart, nameEnd);
  }
  const [whole, quote = "", spaceBefore, sign, spaceAfter] = separator;
  const at = nameEnd + whole.length;
  if (sign !== ":") {
    if (quote !== "" && sign === "=") return null;
    // "password= user=x" sets no password.
    return spaceAfter && !spaceBefore ? quotedValue(text, at, false) : inlineValue(text, at);
  }
  if (quote !== "") return memberValue(text, at, quote);
  if (spaceBefore) return null;
  const column = keyColumn(text, nameStart);
  if (/^[|>][-+]?$/.test(text.slice(at, at + 3)) && !name.ambiguous) {
    scan.unfinished = { awaits: "value", kind: name.kind };
    return null;
  }
  if (column !== null && (spaceAfter || text[at] === "\n")) {
    return yamlValue(text, at, column) ?? foldedValue(text, at, column);
  }
  if (text[at] === "\n") return sentenceValue(text, name, nameStart, endOfMatch(/\s{0,200}/y, text, at));
  // An image's tag, or a part of a longer identifier such as system:serviceaccount:token:x.
  if (!spaceAfter && /[/:]/.test(text.charAt(nameStart - 1))) return null;
  return sentenceValue(text, name, nameStart, at);
}

/** The key's column, if nothing but indentation and list dashes precede it in its line. */
function keyColumn(text: string, keyStart: number): number | null {
  const from = runStart(text, keyStart, INDENTATION, keyStart - 400);
  return from === 0 || text[from - 1] === "\n" ? keyStart - from : null;
}

/** A folded string may break right after "password:", with that word alone on its line. */
function foldedValue(text: string, at: number, column: number): Value | null {
  const next = matchAt(/\n( {1,200})(?=[^\s:-]{1,300}(?:\s|$))/y, text, at);
  return next?.[1]?.length === column ? bareValue(text, at + next[0].length) : null;
}

function inlineValue(text: string, at: number): Value | null {
  if (/^(?:[{[(]|&\w+[.{]|\$[({]|<)/.test(text.slice(at, at + 60))) return null;
  return quotedValue(text, at, false) ?? bareValue(text, at);
}

/** After a quoted name only a string or a number is a value: `secret "a-token": not found` has none. */
function memberValue(text: string, from: number, quote: string): Assigned | null {
  // YAML may have folded the JSON that it holds.
  const at = endOfMatch(/\s{0,200}/y, text, from);
  const end = endOfMatch(/\d{4,40}(?=[,}\s])/y, text, at);
  return end > at ? { start: at, end, quoted: false, quote } : quotedValue(text, at, false);
}

/** In mid-line, "token: " is more often part of an error message than a field. */
function sentenceValue(text: string, name: SecretName, nameStart: number, at: number): Value | null {
  const value = inlineValue(text, at);
  if (!value) return null;
  const word = text.slice(value.start, Math.min(value.end, value.start + 300));
  const afterWord = /(?:[a-z] |\/)$/.test(text.slice(Math.max(0, nameStart - 2), nameStart));
  if (value.quoted) return afterWord && name.kind !== "password" && !/^(?=.*\d)\S{16,}$/.test(word) ? null : value;
  const endsField = /^(?:$|[\n"',}\\])/.test(text.charAt(value.end)) || text[at - 1] === ":";
  if (!afterWord && endsField) return value;
  const opaque = /\d/.test(word) && /[A-Za-z]/.test(word) && text[value.end] !== ":" && !word.includes("://");
  return opaque && word.length >= (name.kind === "password" ? 6 : 16) && !/^[a-z0-9]+[-/][-/a-z0-9.]*$/.test(word)
    ? value
    : null;
}

function flagValue(text: string, flagEnd: number): Value | null {
  const at = endOfMatch(NEXT_ARGUMENT, text, flagEnd);
  const value = at > flagEnd ? inlineValue(text, at) : null;
  if (!value) return null;
  const word = text.slice(value.start, value.end);
  // The next flag, the next YAML key, or a sentence about the flag.
  const isOther = /^(?:-|(?:flag|option|is|must|or|and|to|was|not|string|instead|for|with|in)$)/.test(word);
  return isOther || (!value.quoted && text[value.end] === ":") ? null : value;
}

function envValue(scan: Scan, name: SecretName, nameStart: number, nameEnd: number): Value | null {
  const { text } = scan;
  if (!ENV_NAME.test(text.slice(Math.max(0, nameStart - 26), nameStart))) return null;
  const at = endOfMatch(ENV_VALUE, text, nameEnd);
  if (at > nameEnd) return valueOfField(text, at);
  if (matchAt(LINE_ENDS, text, nameEnd) && !name.ambiguous) scan.unfinished = { awaits: "env-value", kind: name.kind };
  const before = text.slice(Math.max(0, nameStart - 500), nameStart);
  const first = before.includes("value") ? ENV_VALUE_FIRST.exec(before) : null;
  if (!first) return null;
  return valueOfField(text, nameStart - before.length + endOfMatch(/[^:]*: ?/y, before, first.index));
}

/** The value at `at`, which "value:" precedes. */
function valueOfField(text: string, at: number): Value | null {
  const key = text.lastIndexOf(":", at) - "value".length;
  const column = text.startsWith("value: ", key) ? keyColumn(text, key) : null;
  return column === null ? inlineValue(text, at) : yamlValue(text, at, column);
}

/** The value in a log line that follows an env entry's name, or a block scalar's header. */
export function awaitedValue(line: string, awaits: "env-value" | "value"): Value | null {
  const lead = awaits === "env-value" ? /\bvalue\\?"?: ?/i.exec(line) : / {2}(?=\S+$)/.exec(line.slice(0, 8192));
  if (!lead) return null;
  const at = lead.index + lead[0].length;
  return quotedValue(line, at, false) ?? yamlValue(line.slice(0, lineEnd(line, at)), at, 0);
}
