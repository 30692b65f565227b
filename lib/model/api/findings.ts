import { z } from "zod";
import { confidenceSchema, findingSchema, linkSchema, objectRefSchema } from "./contract";
import { count, flag, text, time } from "./fields";
import { earlierFindingSchema } from "./notes";

/** A link with what the finding's page needs beyond the contract. */
export const chainLinkSchema = linkSchema.extend({
  signal: text.describe('The kind of signal, such as "network-plugin-slow-start"'),
  label: text.describe("A few words for the diagram's box; `summary` has the whole message"),
  why: text
    .nullable()
    .describe('Why it is tied to its cause: "same node; the pod\'s run overlaps the gap by 7.4 s". Null for the root'),
  confidence: confidenceSchema,
  errorClass: text.optional().describe('The kind of error that it reports, such as "refused"'),
  ongoing: flag.describe("Still so when the archive was collected"),
  gaps: z
    .array(z.object({ start: time, end: time }))
    .describe("The parts of the interval that did the harm, such as the silence within a slow start; in time order"),
  failedAt: time.nullable().describe("The moment of failure within the interval, such as a pod's fatal line"),
});
export type ChainLink = z.infer<typeof chainLinkSchema>;

/** The same measure on every node, to show what is normal in this cluster. */
export const peerComparisonSchema = z.object({
  title: text,
  rows: z.array(z.object({ node: text, start: time, seconds: count, inChain: flag })),
});
export type PeerComparison = z.infer<typeof peerComparisonSchema>;

/** A finding's part of the dependency graph. */
export const dependenciesSchema = z.object({
  objects: z
    .array(
      z.object({
        object: objectRefSchema,
        state: z.enum(["unwell", "missing", "well", "unknown"]),
        note: text.nullable(),
      }),
    )
    .describe("The root cause's first, if it has one"),
  needs: z.array(z.object({ from: count, to: count, role: text })).describe("By position in `objects`"),
});
export type Dependencies = z.infer<typeof dependenciesSchema>;

export const detailedFindingSchema = findingSchema.extend({
  chain: z.array(chainLinkSchema),
  confidenceReason: text,
  evidenceEnds: text.nullable().describe("Where the evidence ends, when the root has no known cause in this archive"),
  commands: z
    .array(z.object({ purpose: text, command: text }))
    .describe("Shell commands, properly quoted. Each also appears within `nextSteps`"),
  peers: peerComparisonSchema.nullable(),
  dependencies: dependenciesSchema.optional(),
  runnerUp: z
    .object({ cause: text, test: text.describe("What would tell it from the finding's own cause") })
    .nullish()
    .describe("Another cause that would fit"),
  occurrences: count.describe("How many like episodes are folded into this finding"),
  folded: z.array(objectRefSchema).optional().describe("The objects that it stands for and has no link for"),
  teamRules: z
    .array(z.object({ id: text, title: text, link: text.nullable() }))
    .optional()
    .describe("The team's own rules in its chain, with their articles"),
});
export type DetailedFinding = z.infer<typeof detailedFindingSchema>;

export const foundFindingSchema = detailedFindingSchema.extend({
  formerly: earlierFindingSchema.nullable().describe("The earlier finding that was asked for, whose place this took"),
});
export type FoundFinding = z.infer<typeof foundFindingSchema>;
