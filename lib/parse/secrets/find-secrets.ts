import { assignmentRule } from "./assignments";
import { COMMAND_RULES } from "./commands";
import { BYTE_LIST_RULES, base64Rule, inspectUrlEncoded, urlEncodedRule } from "./encoded";
import { PRINTED_SECRET_TRIGGERS } from "./printed-secrets";
import { privateKeyRule } from "./private-keys";
import { mergeSpans, type Rule, type Scan, type Span } from "./scan";
import { inspectUrlPassword, TOKEN_RULES } from "./tokens";
import { TriggerSearch } from "./trigger-search";

const RULES: readonly Rule[] = [
  privateKeyRule,
  base64Rule,
  urlEncodedRule,
  assignmentRule,
  ...BYTE_LIST_RULES,
  ...TOKEN_RULES,
  ...COMMAND_RULES,
];
const TRIGGERS = RULES.flatMap((rule) => rule.triggers.map((literal) => ({ literal, rule })));
const SEARCH = new TriggerSearch(TRIGGERS.map(({ literal }) => literal));

/** Lower-case literals. A line with none of them, ignoring case, holds no secret unless the masker is open. */
export const SECRET_TRIGGERS: Record<"byName" | "byForm", readonly string[]> = {
  /** Their rules treat all digits alike, except in a percent escape. */
  byName: ["@", ...assignmentRule.triggers],
  byForm: [...PRINTED_SECRET_TRIGGERS, ...RULES.flatMap((rule) => (rule === assignmentRule ? [] : rule.triggers))],
};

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
  for (let start = SEARCH.find(text, 0); start >= 0; ) {
    const { literal, rule } = TRIGGERS[SEARCH.found] as (typeof TRIGGERS)[number];
    const end = start + literal.length;
    if (text[end] === "%" || text[start - 3] === "%") inspectUrlEncoded(scan, start);
    start = SEARCH.find(text, Math.max(rule.inspect(scan, start, end), start + 1));
  }
  for (let at = text.indexOf("@"); at >= 0; ) at = text.indexOf("@", inspectUrlPassword(scan, at));
  // An option's value may be the next item of a YAML list, and with its dash masked the whole object would be lost.
  return { ...scan, spans: scan.spans.filter(({ start, end }) => end - start !== 1 || text[start] !== "-") };
}
