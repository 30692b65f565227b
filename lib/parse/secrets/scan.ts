export const MASK = "REDACTED";

export type SecretKind =
  "pull secret" | "private key" | "Secret value" | "password" | "token" | "cloud key" | "API key or client secret";

export interface Span {
  start: number;
  end: number;
  kind: SecretKind;
  /** The rest of a secret that was already counted. */
  continues?: boolean;
  /** Put around the mask where the syntax needs a string. */
  quote?: string;
}

/** What the end of a text leaves unfinished, for the next line to complete. */
export type Unfinished =
  | { awaits: "encoded-lines"; kind: SecretKind; counted: boolean; idleLines: number }
  | { awaits: NextValue; kind: SecretKind; ambiguous?: boolean };

export type NextValue = "env-value" | "block" | "argument" | "printed";

/** One pass over one text. */
export interface Scan {
  readonly text: string;
  readonly spans: Span[];
  unfinished: Unfinished | null;
  /** How far each costly look has reached, so that none covers the same ground twice. */
  readonly reached: { base64: number; percent: number; pem: number; objects: number };
  /** Finds the secrets in something that this text holds encoded. */
  inner(decoded: string): Span[];
}

export interface Rule {
  /** Lower-case literals, one of which is part of every secret that the rule finds, or stands beside it. */
  readonly triggers: readonly string[];
  /** Called for the trigger at `start`..`end`. Returns where the search for triggers goes on. */
  inspect(scan: Scan, start: number, end: number): number;
}

/** In order, with overlapping spans joined under the first one's kind. */
export function mergeSpans(spans: Span[]): Span[] {
  if (spans.length < 2) return spans;
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

/** Replaces merged spans. Each line of a span keeps its indentation, so line numbers and YAML structure hold. */
export function applySpans(text: string, spans: readonly Span[]): string {
  const parts: string[] = [];
  let from = 0;
  for (const { start, end, quote = "" } of spans) {
    parts.push(text.slice(from, start), quote, text.slice(start, end).replace(/\S[^\n]*/g, MASK), quote);
    from = end;
  }
  parts.push(text.slice(from));
  return parts.join("");
}

/** A look-up table of ASCII characters, for walking backwards where a pattern cannot. */
export function characterSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

/** Where the run of `members` that ends at `from` starts, no earlier than `limit`. */
export function runStart(text: string, from: number, members: Uint8Array, limit: number): number {
  let at = from;
  while (at > limit && at > 0 && members[text.charCodeAt(at - 1)] === 1) at--;
  // The letter of an escape such as \n is no part of the run.
  return at < from && text[at - 1] === "\\" && "nrt".includes(text.charAt(at)) ? at + 1 : at;
}
