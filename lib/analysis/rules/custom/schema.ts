// A team's rule, as YAML. Every scalar arrives as text, so that 4.10 stays a version and True a status.
import { RE2JS } from "re2js";
import { z } from "zod";
import { messageOf } from "../../../model/errors";
import { parseVersionRange } from "./versions";

const LONGEST_PATTERN = 2000;

function words(what: string, longest: number): z.ZodString {
  return z
    .string({ error: `give ${what}` })
    .trim()
    .min(1, `give ${what}`)
    .max(longest, `keep it to ${longest} characters`);
}

/** RE2 takes linear time whatever the pattern, which JavaScript's own engine does not. */
const pattern = z
  .string({ error: "give a pattern, between single quotes" })
  .min(1, "give a pattern, between single quotes")
  .max(LONGEST_PATTERN, `keep it to ${LONGEST_PATTERN} characters`)
  .transform((text, context) => {
    try {
      return RE2JS.compile(text);
    } catch (error) {
      const reason = messageOf(error).replace(/^error parsing regexp: /, "");
      context.addIssue({
        code: "custom",
        message: `${reason}. Patterns are RE2, without look-around or back-references`,
      });
      return z.NEVER;
    }
  });

/** A block scalar's last line break is no part of what its writer meant to find. */
const sought = z
  .preprocess((text) => (typeof text === "string" ? text.replace(/\n$/, "") : text), pattern)
  .refine((compiled) => !compiled.matcher("").find(), "this matches every message; make it say more");

export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `there is no such field; known are ${known}` : `give fields: ${known}`,
  });
}

/** A bare pattern stands for the message. */
function orMessage<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (typeof value === "string" ? { message: value } : value), schema).optional();
}

export function oneOrMore<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess(
    (value) => (Array.isArray(value) ? value : [value]),
    z.array(schema, { error: "give one, or a list" }),
  );
}

const name = pattern.optional();
const place = { kind: name, namespace: name, name };

const matchSchema = fields({
  log: orMessage(fields({ message: sought, namespace: name, pod: name, container: name, unit: name })),
  event: orMessage(
    fields({ message: sought.optional(), reason: name, ...place }).refine(
      (event) => event.message || event.reason,
      "give a message or a reason",
    ),
  ),
  condition: orMessage(
    fields({ message: sought.optional(), type: name, status: name, reason: name, ...place }).refine(
      ({ message, reason, type, status }) => message || reason || (type && status),
      "give a message, a reason, or a type with its status",
    ),
  ),
  object: fields({
    ...place,
    kind: words("the object's kind, such as ConfigMap", 200),
    group: z.string().optional(),
    fields: z
      .record(z.string(), pattern, { error: "give paths with a pattern each, such as spec.paused: 'true'" })
      .refine((all) => Object.keys(all).length > 0, "give at least one field"),
  }).optional(),
}).refine((match) => Object.keys(match).length > 0, "give log, event, condition or object");

const versionRange = z.string().transform((text, context) => {
  const range = parseVersionRange(text);
  if (!range) context.addIssue({ code: "custom", message: "write a range as 4.16, 4.16.3 or '>=4.14 <4.16.3'" });
  return range ?? z.NEVER;
});

export const ownRuleSchema = fields({
  id: words("an id", 80).regex(/^[A-Za-z0-9][\w.-]*$/, "use letters, digits and hyphens"),
  title: words("a title that says what is wrong", 300).overwrite((title) => title.replace(/\s+/g, " ")),
  severity: z.enum(["critical", "warning", "info"], { error: "give critical, warning or info" }).default("warning"),
  match: matchSchema,
  versions: oneOrMore(versionRange).optional(),
  platforms: oneOrMore(words("a platform, such as AWS", 100)).optional(),
  explanation: words("a sentence or two", 4000).optional(),
  advice: oneOrMore(words("what to do, or leave advice out", 4000)).default([]),
  commands: z
    .record(words("what the command is for", 200), words("a command", 2000), {
      error: "give each command after its purpose, such as See the node: oc describe node {node}",
    })
    .default({}),
  link: z
    .url({ protocol: /^https?$/, error: "give an http or https address" })
    .max(2000)
    .optional(),
});

export type OwnRule = z.infer<typeof ownRuleSchema>;
export type Pattern = RE2JS;

/** DuckDB's RE2 knows only the older spelling of a named group. */
export function forLogSearch(pattern: Pattern): string {
  return pattern.pattern().replace(/(?<!\\)\(\?<(?=\w)/g, "(?P<");
}
