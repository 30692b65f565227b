import { randomBytes } from "node:crypto";

// Crockford's base 32: safe in URLs and file names, and with no letters that are easily misread.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

export function randomId(length: number = 16): string {
  return [...randomBytes(length)].map((byte) => ALPHABET[byte % ALPHABET.length]).join("");
}
