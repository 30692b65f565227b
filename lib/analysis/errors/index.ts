import { ADMISSION_ERRORS } from "./admission-errors";
import { CONNECTION_ERRORS } from "./connection-errors";
import { dialledIn } from "./dialled";
import type { ErrorClass, Fields } from "./error-class";
import { LOCAL_ERRORS } from "./local-errors";
import { SIDE_ERRORS } from "./side-errors";
import { errorText, gist, tellingClause } from "./telling-clause";

/** An error, read. */
export interface Reading {
  /** Null for an error that no class knows. */
  kind: ErrorClass | null;
  fields: Fields;
  /** The telling part, in the program's own words. */
  clause: string;
  /** The few words by which it was recognised, to find their line. */
  words: string;
  /** Equal for two reports of one error. */
  key: string;
}

const vague = ({ nature }: ErrorClass): boolean => nature === "passing";
const ALL = [...ADMISSION_ERRORS, ...CONNECTION_ERRORS, ...LOCAL_ERRORS];
const WEAKEST = new Set(["missing-file", "bad-configuration", "damaged-data"]);
/** Of several that fit, the first counts: a side matter, an exact one, then a failed call, then one whose words turn up anywhere. */
export const ERROR_CLASSES: readonly ErrorClass[] = [
  ...SIDE_ERRORS,
  ...ALL.filter((kind) => !vague(kind) && !WEAKEST.has(kind.id)),
  ...ALL.filter(vague),
  ...ALL.filter((kind) => WEAKEST.has(kind.id)),
];

const WRAPPED_FROM = 60;
const SHORT_OF_PODS =
  /\breplicas?\b|minimum availability|instances are unavailable|not (?:yet )?(?:ready|available)|no \S+ pods available|^\W*$/i;
const MIRROR = /Mirrors also failed: \[(?<mirror>[\w.:-]{1,260})\/(?<error>.{0,1500}?)(?:\]\)|$)/;
const REGISTRY = /(?:docker:\/\/|[Ii]mage "|pull )(?<host>[\w-]{1,63}[.:][\w.:-]{1,253})\//;
const OF_IMAGES = new Set(["no-such-image", "pull-denied", "rate-limited"]);

export function readError(line: string): Reading {
  const whole = errorText(line);
  // Where a mirror is set, its error is the one that matters: the source beyond it is often unreachable by design.
  const { mirror, error: text = whole } = MIRROR.exec(whole)?.groups ?? {};
  for (const kind of ERROR_CLASSES) {
    const match = firstMatch(kind.patterns, text);
    if (!match) continue;
    // After an error that is no failed call, an address is more likely that of a page of advice.
    const registry = OF_IMAGES.has(kind.id) ? (mirror ?? REGISTRY.exec(text)?.groups?.host) : undefined;
    const captured = Object.entries(match.groups ?? {}).filter(([, value]) => value !== undefined);
    const fields = {
      ...(registry ? { host: registry } : dialledIn(kind.blames ? text : text.slice(0, match.index + match[0].length))),
      ...Object.fromEntries(captured),
      mirror,
    };
    const clause = withInnermost(tellingClause(text, match.index + match[0].length - 1), kind, text);
    const words =
      (clause.includes(match[0].slice(-8)) ? match[0] : clause)
        .split(/["\\…]/)
        .findLast((part) => part.trim().length > 3) ?? match[0];
    return { kind, fields, clause, words: words.trim().slice(-40), key: `${kind.id}/${kind.says(fields)}` };
  }
  const clause = tellingClause(text);
  const words = (clause.split(/["\\…]/).findLast((part) => part.trim().length > 3) ?? clause).trim().slice(-40);
  return { kind: null, fields: dialledIn(text), clause, words, key: gist(clause) };
}

/** A weak class may be recognised by an outer clause, and the cause still be in the last. */
function withInnermost(clause: string, { id }: ErrorClass, text: string): string {
  const last = WEAKEST.has(id) ? tellingClause(text) : "";
  return clause.includes(last.slice(-20)) ? clause : last;
}

function firstMatch(patterns: readonly RegExp[], text: string): RegExpExecArray | undefined {
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return match;
  }
}

/** How much a reading says of the cause, from 0 to 4. */
export function weightOf({ kind, fields, clause }: Reading): number {
  if (!kind) return SHORT_OF_PODS.test(clause) ? 0 : 0.5;
  if (SIDE_ERRORS.includes(kind)) return 0;
  if (kind.nature === "answer") return 4;
  if (WEAKEST.has(kind.id)) return 1.5;
  return (kind.nature === "lasting" ? 2.5 : 1) + (kind.blames && fields.host ? 1 : 0);
}

/** Equal for all who have one problem: the error names one thing, or is a peer's and comes from one namespace. */
export function sharedKey({ kind, fields, key }: Reading, namespace: string | null): string | null {
  if (!kind || /^(?:localhost|127\.|\[::1)/.test(fields.host ?? "")) return null;
  if (["host", "name", "quota", "policy", "user", "driver"].some((field) => fields[field])) return key;
  return kind.blames === "peer" ? `${namespace}/${key}` : null;
}

/** What to cite of a message that YAML may have wrapped: wrapping puts the cause last. Nothing for a short one. */
export function tellingWords(message: string): string | undefined {
  return message.length > WRAPPED_FROM ? readError(message).words : undefined;
}
