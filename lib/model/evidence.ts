import type { Evidence } from "./contract";
import type { LogRecord } from "./logs";

const LONGEST_EVIDENCE = 600;

/** The line if it is short, else the part of it around the telling words. */
export function quoteLine(text: string, words?: string | RegExp): string {
  if (text.length <= LONGEST_EVIDENCE) return text;
  const found = words === undefined ? 0 : typeof words === "string" ? text.indexOf(words) : text.search(words);
  const start = Math.max(0, Math.min(found - LONGEST_EVIDENCE / 3, text.length - LONGEST_EVIDENCE));
  // Cutting may split a surrogate pair.
  return text.slice(start, start + LONGEST_EVIDENCE).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
}

export function logEvidence(record: LogRecord, words?: string | RegExp): Evidence {
  return { path: record.source.path, line: record.line, text: quoteLine(record.text, words) };
}
