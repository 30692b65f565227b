import type { Span } from "./scan";
import { isPublic } from "./secret-objects";

export const PRINTED_SECRET_TRIGGERS = ["data:", '"data": {'];

const OPENS_VALUES = /(?:(?:^|\s)data:|"data": \{)$/;
const ENTRY = / {2}"?([\w.-]{1,253})"?: "?/;
const SHORTEST_BINARY = 24;

/**
 * Follows a Secret that was printed into a log, line by line. Its kind comes after its values, so they are known by
 * their form: entries under `data` that are base64 of text, or long base64 of anything.
 */
export class PrintedSecrets {
  open = false;

  find(line: string): Span | null {
    const entry = this.open ? ENTRY.exec(line.slice(0, 1000)) : null;
    this.open = entry !== null || OPENS_VALUES.test(line.slice(-12));
    if (!entry) return null;
    const start = entry.index + entry[0].length;
    const value = /^[A-Za-z0-9+/]+={0,2}(?="?,?$)/.exec(line.slice(start))?.[0];
    if (!value || value.length % 4 !== 0 || value.length < 8 || isPublic(entry[1] ?? "", value)) return null;
    const isText = !/[^\s!-~]/.test(Buffer.from(value, "base64").toString("latin1"));
    const isBinary = value.length >= SHORTEST_BINARY && /[A-Z]/.test(value) && /\d/.test(value);
    return isText || isBinary ? { start, end: start + value.length, kind: "Secret value" } : null;
  }
}
