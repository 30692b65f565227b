import { endOfMatch, lineEnd, matchAt } from "../lines";
import { directiveValue, propertyValue } from "./directives";
import { inspectUrlEncoded } from "./encoded";
import { characterSet, type NextValue, type Rule, runStart, type Scan } from "./scan";
import { isSecretValue, type SecretName, secretName } from "./secret-names";
import { inspectJsonSecrets } from "./secret-objects";
import { bareValue, quotedValue, type Value, yamlValue } from "./values";

// Secrets that only the name before them gives away: fields, variables, flags and env entries.

const NAME = characterSet(/[\w.-]/);
const REST_OF_NAME = /[\w.-]{0,100}/y;
const INDENTATION = characterSet(/[ -]/);
const SEPARATOR = /(\\{0,7}["']{1,2})?( {0,40}|\n {1,200}(?== |=\n))(:=|=>|=(?!=)|:)([ \t]{0,200})/y;
/** From an env entry's name to its value, in YAML, JSON and Go's printing of structures. */
const ENV_VALUE = /[\\"']{0,8}(?:,|\s|(?<=\\)n)[\s\\n]{0,200}["']?value([\\"']{0,8}):\s{0,100}/iy;
const ENV_NAME = /name[\\"']{0,8}:\s{0,100}[\\"']{0,8}$/i;
const ENV_VALUE_FIRST = /(?:- |\{\s{0,100})"?value"?: ?([^\n]{1,300}?),?\s{0,100}"?name"?: ?["']?$/;
/** From a flag to the next argument: on a command line, in a JSON array or in a YAML list. */
const NEXT_ARGUMENT =
  /\\{0,7}["'],[\s\\n]{0,200}?(?=\\{0,7}["'])|["']?(?:\n|\\{1,4}n)[\s\\]{0,200}-\s{1,100}|\s{1,200}/y;
/** The text ends here, or the line that Docker's JSON wraps does. */
const LINE_ENDS = /[\\"',]{0,9} {0,4}(?:\n?$|(?<=\\)n",")/y;
const FOLD = /\n {1,200}(?![\w./-]{1,200}(?::\s| ?=))/y;
/** A block scalar's header, in YAML that is itself inside a string. */
const INNER_BLOCK = /\s{0,200}[|>][-+]?(?:\\{1,4}n|\n\n)(?:\s|\\(?= ))+/y;
const ELEMENT_CONTENT = />[^<\n]{1,300}(?=<\/)/y;
/** What `oc describe` prints in place of a value. */
const DESCRIBED_REFERENCE = /<set to the key '|\d{1,9} bytes *(?:\n|$)/y;
/** How Go prints a []byte. */
const BYTE_LIST = /\[\d{2,3}(?: \d{1,3}){3,8192}/y;

const KEYTOOL_FLAG = /^-(?:src|dest)?(?:store|key)pass$/;
const PRINTS_PASSWORD_FILE = /\bcat \S*kubeadmin-password\n?$/;
const INSTALLER_PASSWORD = /\w{5}(?:-\w{5}){3}/y;

export const assignmentRule: Rule = {
  triggers: [
    ...["passw", "passphrase", "_pass", "_pw", "token", "dockercfg", "dockerconfigjson"],
    ...[
      "dbpass",
      "pass=",
      "pass:",
      'pass"',
      " pass",
      "pwd",
      "psk=",
      "psk:",
      "psk ",
      " psk",
      "storepass",
      "keypass",
      "activationkey",
    ],
    ...["creds", "_credentials", "credentials:", " credentials"],
    // "secret" alone is in one log line of thirty.
    ...["secret=", "secret =", "secret:", 'secret"', "secret'", "secret\\", "_secret", "secret_", "client-secret"],
    ...["secretkey", "secret-key", "secretlist", '"secrets"', '"secrets\\', "me: secret"],
    ...['"auth"', '"auth\\', "'auth'", " auth: ", "me: auth"],
    ...["_key", "apikey", "api-key", "accesskey", "access-key", "accountkey", "encryptionkey"],
    ...["privatekey", "private-key", "key-data", "tls.key"],
  ],
  inspect(scan: Scan, _start: number, end: number): number {
    const { text } = scan;
    // Every trigger has a letter of the name here, whatever it has before and after.
    const inside = end - 3;
    const nameStart = runStart(text, inside, NAME, inside - 100);
    const nameEnd = endOfMatch(REST_OF_NAME, text, inside);
    if (text[nameEnd] === "%") inspectUrlEncoded(scan, inside);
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
    if (text.startsWith("--", nameStart) || KEYTOOL_FLAG.test(text.slice(nameStart, nameEnd)))
      return flagValue(scan, name, nameEnd);
    // keepalived's configuration has nothing between a name and its value.
    if (text.startsWith("auth_pass", nameStart)) return flagValue(scan, name, nameEnd);
    const element = text[nameStart - 1] === "<" ? endOfMatch(ELEMENT_CONTENT, text, nameEnd) : nameEnd;
    if (element > nameEnd) return { start: nameEnd + 1, end: element, quoted: true };
    if (PRINTS_PASSWORD_FILE.test(text.slice(Math.max(0, nameStart - 200), nameEnd + 1)))
      return printedPassword(scan, nameEnd);
    return (
      propertyValue(text, nameStart, nameEnd) ??
      envValue(scan, name, nameStart, nameEnd) ??
      directiveValue(text, name, nameStart, nameEnd)
    );
  }
  const [whole, quote = "", spaceBefore, sign, spaceAfter] = separator;
  const at = nameEnd + whole.length;
  if (sign !== ":") {
    if (quote !== "" && sign === "=") return null;
    // "password= user=x" sets no password.
    if (spaceAfter && !spaceBefore) return quotedValue(text, at, false);
    return inlineValue(text, spaceBefore ? endOfMatch(FOLD, text, at) : at);
  }
  if (quote !== "") return memberValue(text, at, quote);
  if (spaceBefore) return null;
  // `oc describe configmap` underlines a key, and prints its value below.
  if (text.startsWith("\n----\n", at)) return restOfLine(text, at + "\n----\n".length);
  if (matchAt(DESCRIBED_REFERENCE, text, at)) return null;
  const column = keyColumn(text, nameStart);
  if (!name.ambiguous && matchAt(LINE_ENDS, text, endOfMatch(/[|>][-+]?/y, text, at)) && /[|>]/.test(text.charAt(at))) {
    scan.unfinished = { awaits: "block", kind: name.kind };
    return null;
  }
  const innerBlock = endOfMatch(INNER_BLOCK, text, at);
  if (innerBlock > at && text[innerBlock] !== "-") return bareValue(text, innerBlock);
  if (column !== null && (spaceAfter || text[at] === "\n")) {
    return yamlValue(text, at, column) ?? foldedValue(text, at, column);
  }
  if (text[at] === "\n") return sentenceValue(text, name, nameStart, endOfMatch(/\s{0,200}/y, text, at));
  // An image's tag, or a part of a longer identifier such as system:serviceaccount:token:x.
  if (!spaceAfter && /[/:]/.test(text.charAt(nameStart - 1))) return null;
  const isIndented = spaceAfter && /[ -] $/.test(text.slice(Math.max(0, nameStart - 2), nameStart));
  return (isIndented && prefixedYamlValue(text, at)) || sentenceValue(text, name, nameStart, at);
}

function restOfLine(text: string, at: number): Value | null {
  const end = lineEnd(text, at);
  return end > at ? { start: at, end, quoted: false } : null;
}

/** YAML behind a log's prefix, or inside a string: the value runs to the end of that inner line. */
function prefixedYamlValue(text: string, at: number): Value | null {
  const end = endOfMatch(/[^\s"'\\{[|>#][^\n"'\\]{0,300}(?=$|\n|\\+n)/y, text, at);
  return end > at ? { start: at, end, quoted: false } : null;
}

/** The key's column, if nothing but indentation and list dashes precede it in its line. */
function keyColumn(text: string, keyStart: number): number | null {
  const from = runStart(text, keyStart, INDENTATION, keyStart - 400);
  return from === 0 || text[from - 1] === "\n" ? keyStart - from : null;
}

/** A folded string may break right after "password:", with that word alone on its line. */
function foldedValue(text: string, at: number, column: number): Value | null {
  const next = matchAt(/\n( {1,200})(?=[^\s:-]\S{0,300}(?<!:)(?:\s|$))/y, text, at);
  return next?.[1]?.length === column ? bareValue(text, at + next[0].length) : null;
}

function inlineValue(text: string, at: number): Value | null {
  const bytesEnd = endOfMatch(BYTE_LIST, text, at);
  if (bytesEnd > at) return { start: at + 1, end: bytesEnd, quoted: true };
  if (/^(?:[{[(]|&\w+[.{]|\$[({]|<)/.test(text.slice(at, at + 60))) return null;
  return quotedValue(text, at, false) ?? bareValue(text, at);
}

/** After a quoted name only a string or a number is a value: `secret "a-token": not found` has none. */
function memberValue(text: string, from: number, quote: string): Assigned | null {
  // YAML may have folded the JSON that it holds.
  // Python 2, and so Ansible, prints a string as u'…'.
  const at = endOfMatch(/\s{0,200}(?:[ub](?='))?/y, text, from);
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

function printedPassword(scan: Scan, nameEnd: number): Value | null {
  if (nameEnd + 1 >= scan.text.length) scan.unfinished = { awaits: "printed", kind: "password" };
  const start = endOfMatch(/\s{0,200}/y, scan.text, nameEnd);
  const end = endOfMatch(INSTALLER_PASSWORD, scan.text, start);
  return end > start ? { start, end, quoted: false } : null;
}

function flagValue(scan: Scan, name: SecretName, flagEnd: number): Value | null {
  const { text } = scan;
  if (matchAt(LINE_ENDS, text, flagEnd) && !name.ambiguous) scan.unfinished = { awaits: "argument", kind: name.kind };
  const at = endOfMatch(NEXT_ARGUMENT, text, flagEnd);
  const value = at > flagEnd ? inlineValue(text, at) : null;
  if (!value) return null;
  const word = text.slice(value.start, value.end);
  // The next flag, the next YAML key, or a sentence about the flag.
  const isOther = /^(?:-|(?:flag|option|is|must|or|and|to|was|not|string|instead|for|with|in)$)/.test(word);
  return isOther || (!value.quoted && text[value.end] === ":") ? null : value;
}

function envValue(scan: Scan, name: SecretName, nameStart: number, nameEnd: number): Assigned | null {
  const { text } = scan;
  if (!ENV_NAME.test(text.slice(Math.max(0, nameStart - 130), nameStart))) return null;
  const [lead, quote] = matchAt(ENV_VALUE, text, nameEnd) ?? [];
  if (lead) return quote ? memberValue(text, nameEnd + lead.length, quote) : valueOfField(text, nameEnd + lead.length);
  if (matchAt(LINE_ENDS, text, nameEnd)) scan.unfinished = { awaits: "env-value", ...name };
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

const LEADS: Record<NextValue, RegExp> = {
  "env-value": /\bvalue\\?"?: ?/i,
  printed: /(?:^| )(?=\w{5}(?:-\w{5}){3})/,
  block: / {2}(?=[^\s-]\S*$)/,
  argument: /(?:^|[ "])- (?=[^\s:-][^\s:]*(?:$|\\n"))| {2}(?=\\?"[^\s-][^\s:]*(?:$|\\n"))/,
};

/** The value in a log line that follows an env entry's name, a block scalar's header or a flag in a list. */
export function awaitedValue(line: string, awaits: NextValue): Value | null {
  const lead = LEADS[awaits].exec(line.slice(0, 8192));
  if (!lead) return null;
  const at = lead.index + lead[0].length;
  return quotedValue(line, at, false) ?? yamlValue(line, at, 0);
}
