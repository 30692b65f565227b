import type { Evidence } from "./contract";
import type { LogRecord } from "./logs";

const LONGEST_EVIDENCE = 600;

/** The line if it is short, else the part of it around the telling words, or around a position. */
export function quoteLine(text: string, words: string | RegExp | number = 0): string {
  if (text.length <= LONGEST_EVIDENCE) return text;
  const found =
    typeof words === "number" ? words : typeof words === "string" ? text.indexOf(words) : text.search(words);
  const start = Math.max(0, Math.min(found - LONGEST_EVIDENCE / 3, text.length - LONGEST_EVIDENCE));
  // Cutting may split a surrogate pair.
  return text.slice(start, start + LONGEST_EVIDENCE).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
}

const LONGEST_LANDMARK = 120;

/** The words by which a quote is found again in JSON that is formatted for reading, where its line says too little. */
export function landmarkOf({ line, text }: Pick<Evidence, "line" | "text">): string | null {
  // Each end may have lost half a surrogate pair.
  const isCut = text.length >= LONGEST_EVIDENCE - 2;
  if (!isCut && !(line === 1 && text.includes('":'))) return null;
  return isCut && !text.includes('"') ? null : landmarkAt(text, isCut ? LONGEST_EVIDENCE / 3 : 0);
}

export function landmarkAt(text: string, start: number): string {
  return text.slice(start, start + LONGEST_LANDMARK).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
}

export function logEvidence(record: LogRecord, words?: string | RegExp): Evidence {
  return { path: record.source.path, line: record.line, text: quoteLine(record.text, words) };
}
