// The rules of built-in.yaml: a team rule's fields, and those that tie a rule into the engine.
import { z } from "zod";
import { MINUTE } from "../../../model/time";
import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import text from "../built-in.yaml?raw";
import { journal, logsOf, networkPodLog, unknown } from "../wanted";
import { guidanceOf } from "./compile";
import { readAs } from "./read-rules";
import { fields, oneOrMore, ownRuleSchema } from "./schema";
import { filled } from "./templates";

const ROLES = {
  "sandbox-failure": {
    layer: "service",
    impact: "fault",
    about: "node",
    traits: ["sandbox-failure"],
    refine: whileNamedPodsTroubled,
  },
  context: { layer: "host", impact: "none", about: "node", context: true, pause: MINUTE },
  symptom: { layer: "pod", impact: "notice", symptom: true },
} satisfies Record<string, Partial<SignalRule>>;

const WANTED = {
  "crio journal": journal("crio"),
  "network log": networkPodLog,
  "multus log": logsOf("the log of its multus pod", /^(?:kube-)?multus(?:-\w{5})?$/),
};

function keyOf<Key extends string>(table: Record<Key, unknown>): z.ZodType<Key> {
  return z.enum(Object.keys(table) as Key[]);
}

/** These patterns are ours and see a bounded stretch of text, so they need no RE2, which is slow to compile. */
const pattern = z.string().transform((source) => new RegExp(source));
const channels = oneOrMore(z.enum(["log", "event", "status"]));
const signature = z
  .preprocess(
    (value) => (typeof value === "string" ? { text: value } : value),
    fields({ text: z.string(), pattern: pattern.optional(), unless: pattern.optional(), in: channels.optional() }),
  )
  .transform(({ text: words, ...limits }) => ({ words, ...limits }));

const schema = ownRuleSchema.pick({ id: true, explanation: true, advice: true, commands: true }).extend({
  name: z.string(),
  title: oneOrMore(z.string()),
  role: keyOf(ROLES),
  match: fields({ words: oneOrMore(signature) }),
  fold: z.literal("all").optional(),
  distinctBy: oneOrMore(z.string()).optional(),
  unknown: z.string().optional(),
  collect: oneOrMore(keyOf(WANTED)).default([]),
});

const { rules, problems } = readAs(schema, [{ name: "built-in.yaml", text }]);

export function builtIn(id: string): SignalRule {
  const rule = rules.find((read) => read.rule.id === id)?.rule;
  if (!rule) throw new Error(`built-in.yaml has no sound rule ${id}: ${JSON.stringify(problems)}`);
  return {
    id,
    name: rule.name,
    ...ROLES[rule.role],
    ...guidanceOf(rule),
    describe: (signal, cluster) => rule.title.flatMap((title) => filled(title, signal, cluster) ?? [])[0] ?? rule.name,
    signatures: rule.match.words,
    distinctBy: rule.distinctBy,
    sameCause: rule.fold && (() => ""),
    evidenceEnds: rule.unknown && unknown(rule.unknown, ...rule.collect.map((name) => WANTED[name])),
    advice: (signal, cluster) => rule.advice.flatMap((step) => filled(step, signal, cluster) ?? []),
  };
}
