import { endOfMatch, matchAt } from "../lines";
import type { SecretName } from "./secret-names";
import { bareValue, isMixed, quotedValue, type Value } from "./values";

// Values with no `=` or `:` after their name: in configuration files, SQL and XML properties.

/** Blanks, which JSON may have escaped and YAML folded, or the bracket of SQL's PASSWORD('…'). */
const GAP = /(?:[ \t]|\\{1,4}t|\\?\n +(?:\\(?= ))?){1,200}|\((?=\\{0,7}')/y;
const SYMBOLS = /^(?=.*[A-Za-z])(?=.*\d).*[!@#$%^&*]/;
const WORD_AND_NUMBER = /^(?!(?:sha|md|base|utf|x|v|pbkdf|argon|oauth|ipv)\d)[A-Za-z]{3,}\d+$/;
/** What a log says of a password, in two words. */
const VERDICT =
  /(?:ed|ing|ion|ent|less)$|^(?:in)?(?:valid|correct)$|^(?:reset|error|empty|failure|mismatch|policy|file|prompt|change|only|sync|hash|set|ok)$/i;
/** A line's start, unless the line before is wrapped prose: it has two words at most. */
const AFTER_DIRECTIVE = /(?:^|\n) *\S*(?: \S+)?\n *$/;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** `password X`. A sentence goes on after "password" just the same, so the value must not look like a word of one. */
export function directiveValue(text: string, name: SecretName, nameStart: number, nameEnd: number): Value | null {
  const at = name.ambiguous ? nameEnd : endOfMatch(GAP, text, nameEnd);
  if (at === nameEnd) return null;
  const key = text.slice(nameStart, nameEnd);
  const isPassword = name.kind === "password";
  const quoted = /^(?:password|psk)$/i.test(key) ? quotedValue(text, at, false) : null;
  // "The password is 'password'" documents a default.
  if (quoted) return text.slice(quoted.start, quoted.end) === key ? null : quoted;
  const value = bareValue(text, at);
  const word = text.slice(value.start, Math.min(value.end, value.start + 300));
  if (word.length < 6 || /[=/]./.test(word.replace(/=+$/, "")) || text[value.end] === ":") return null;
  if (!isPassword) return key.includes("_") && word.length >= 16 && (isMixed(word) || UUID.test(word)) ? value : null;
  if (isMixed(word) || SYMBOLS.test(word)) return value;
  if (!matchAt(/$|\n|\\+n/y, text, value.end) || text.slice(nameEnd, at).includes("\n")) return null;
  const startsLine = AFTER_DIRECTIVE.test(text.slice(Math.max(0, nameStart - 200), nameStart));
  return WORD_AND_NUMBER.test(word) || (startsLine && key === "password" && /^\w+$/.test(word) && !VERDICT.test(word))
    ? value
    : null;
}

const ATTRIBUTE_NAME = /\s(?:name|key)=[\\"']{1,8}$/;
const VALUE_ATTRIBUTE = /[\\"']{1,8}[\s\\]{1,200}value=/y;
const CONTENT = /(?:[\\"']{1,8}|<\/name>(?:[\s\\]|(?<=\\)n){0,200}<value)>(?=[^\s<][^<\n]{0,300}<\/)/y;

/** `<property name="password" value="X"/>`, `<entry key="password">X</entry>` or `<name>password</name><value>X…`. */
export function propertyValue(text: string, nameStart: number, nameEnd: number): Value | null {
  const before = text.slice(Math.max(0, nameStart - 16), nameStart);
  if (!ATTRIBUTE_NAME.test(before) && !before.endsWith("<name>")) return null;
  const attribute = endOfMatch(VALUE_ATTRIBUTE, text, nameEnd);
  if (attribute > nameEnd) return quotedValue(text, attribute, false);
  const start = endOfMatch(CONTENT, text, nameEnd);
  return start > nameEnd ? { start, end: text.indexOf("<", start), quoted: true } : null;
}
