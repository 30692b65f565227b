export const SPACE = 0x20;
export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const COLON = 0x3a;
export const QUOTE = 0x22;

export function ascii(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function isDigit(byte: number | undefined): boolean {
  return ((byte as number) - 0x30) >>> 0 < 10 && byte !== undefined;
}

export function isLetter(byte: number | undefined): boolean {
  return (((byte as number) | 0x20) - 0x61) >>> 0 < 26;
}

/** The value of two digits; negative if either is none. */
export function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = (bytes[at] as number) - 0x30;
  const ones = (bytes[at + 1] as number) - 0x30;
  return tens >= 0 && tens < 10 && ones >= 0 && ones < 10 ? tens * 10 + ones : -10_000;
}

export function startsWith(bytes: Uint8Array, at: number, end: number, prefix: Uint8Array): boolean {
  if (at + prefix.length > end) return false;
  for (let index = 0; index < prefix.length; index++) if (bytes[at + index] !== prefix[index]) return false;
  return true;
}

// Buffer.indexOf takes no end, and costs a native call; these searches are short.
// They go by a needle's second byte: its first is often a quotation mark, and JSON is full of those.

/** The position after the first `needle`, or -1. */
export function after(bytes: Uint8Array, from: number, end: number, needle: Uint8Array): number {
  const second = needle[1];
  for (let at = from; at < end; at++) {
    if (bytes[at + 1] === second && startsWith(bytes, at, end, needle)) return at + needle.length;
  }
  return -1;
}

/** The position after the last `needle`, or -1. */
export function afterLast(bytes: Uint8Array, from: number, end: number, needle: Uint8Array): number {
  const second = needle[1];
  for (let at = end - needle.length; at >= from; at--) {
    if (bytes[at + 1] === second && startsWith(bytes, at, end, needle)) return at + needle.length;
  }
  return -1;
}

export function indexOfByte(bytes: Uint8Array, from: number, end: number, byte: number): number {
  for (let at = from; at < end; at++) if (bytes[at] === byte) return at;
  return -1;
}
