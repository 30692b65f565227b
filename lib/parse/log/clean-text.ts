// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are this file's subject
const ANSI_SEQUENCE = /\x1b\[[0-9;?]{0,32}[A-Za-z]/g;
const CONTROL = /[\x00-\x08\x0a-\x1f\x7f]/g;

/** Makes a line safe to store and show: no colour codes, no NUL padding, other control characters as their pictures. */
export function cleanText(line: string): string {
  return line
    .replace(ANSI_SEQUENCE, "")
    .replace(/^\0+|\r\r?$/g, "")
    .replace(CONTROL, (found) => (found === "\x7f" ? "\u2421" : String.fromCharCode(0x2400 + found.charCodeAt(0))));
}
