import { matchAt } from "../lines";
import { assignmentRule } from "./assignments";
import { base64Rule, inspectUrlEncoded, urlEncodedRule } from "./encoded";
import { privateKeyRule } from "./private-keys";
import { mergeSpans, type Rule, type Scan, type Span } from "./scan";
import { TOKEN_RULES } from "./tokens";

const RULES: readonly Rule[] = [privateKeyRule, base64Rule, urlEncodedRule, assignmentRule, ...TOKEN_RULES];
const RULE_OF_TRIGGER = new Map(RULES.flatMap((rule) => rule.triggers.map((trigger) => [trigger, rule] as const)));

/** Lower-case literals. A line with none of them, ignoring case, holds no secret unless the masker is open. */
export const SECRET_TRIGGERS: readonly string[] = [...RULE_OF_TRIGGER.keys()];

const ANY_TRIGGER = new RegExp(SECRET_TRIGGERS.map((trigger) => trigger.replace(/[.\\+]/g, "\\$&")).join("|"), "gi");

/** A kubeconfig in a data URL holds its key in base64 again; nothing real goes deeper than this. */
const DEEPEST_ENCODING = 3;

/** Lets each rule look around its triggers, in one line or in many. */
export function findSecrets(text: string, depth = 0): Scan {
  const scan: Scan = {
    text,
    spans: [],
    unfinished: null,
    reached: { base64: 0, percent: 0, pem: 0, objects: 0 },
    inner: (decoded: string): Span[] =>
      depth < DEEPEST_ENCODING ? mergeSpans(findSecrets(decoded, depth + 1).spans) : [],
  };
  for (let hit = matchAt(ANY_TRIGGER, text, 0); hit; ) {
    const start = hit.index;
    const end = start + hit[0].length;
    if (text[end] === "%" || text[start - 3] === "%") inspectUrlEncoded(scan, start);
    const next = RULE_OF_TRIGGER.get(hit[0].toLowerCase())?.inspect(scan, start, end) ?? end;
    hit = matchAt(ANY_TRIGGER, text, Math.max(next, start + 1));
  }
  return scan;
}
