import { z } from "zod";
import { CHECK_STATUSES, type CheckStatus } from "../check-areas";
import type { LayoutKind } from "../upload";
import { SEVERITIES } from "./choices";
import { clusterIdentitySchema, countsSchema, evidenceSchema, findingSchema, linkSchema } from "./contract";
import { count, flag, text, time } from "./fields";
import { hostingSchema } from "./hosting";

/** The choices of the shared filters. */
export const facetsSchema = z.object({
  nodes: z.array(text),
  namespaces: z.array(text),
  kinds: z.array(text),
  collectedAt: time.nullable(),
});
export type Facets = z.infer<typeof facetsSchema>;

/** How an object stood at collection. */
export const standingSchema = z.object({
  name: text,
  health: z.enum([...SEVERITIES, "ok", "unknown"]),
  state: text.describe('A word or two: "Degraded", "NotReady", "CrashLoopBackOff"'),
  since: time.nullable(),
  message: text,
  evidence: evidenceSchema.nullable(),
});
export type Standing = z.infer<typeof standingSchema>;

export const operatorStandingSchema = standingSchema.extend({ version: text.nullable() });
export type OperatorStanding = z.infer<typeof operatorStandingSchema>;

export const nodeStandingSchema = standingSchema.extend({
  roles: z.array(text),
  kubeletVersion: text.nullable(),
  collected: flag.describe("False for a node that only pods or logs name"),
  hasJournal: flag,
});
export type NodeStanding = z.infer<typeof nodeStandingSchema>;

export const poolStandingSchema = standingSchema.extend({
  machines: count.nullable(),
  updated: count.nullable(),
  ready: count.nullable(),
});
export type PoolStanding = z.infer<typeof poolStandingSchema>;

export const podStandingSchema = standingSchema.extend({
  namespace: text.nullable(),
  node: text.nullable(),
  restarts: count,
});
export type PodStanding = z.infer<typeof podStandingSchema>;

export const alertStandingSchema = standingSchema.extend({
  namespace: text.nullable(),
  labels: z.record(text, text).optional(),
  runbook: text.nullable().optional().describe("An http or https address"),
});
export type AlertStanding = z.infer<typeof alertStandingSchema>;

export const unwellObjectSchema = standingSchema.extend({
  group: text,
  kind: text.describe('"Alert" for a critical alert that fires'),
  namespace: text.nullable(),
  node: text.nullable(),
  ended: flag.describe("A run that failed, and is over"),
  owners: z.array(text).describe('Its owners and theirs, each as "kind/namespace/name"'),
});
export type UnwellObject = z.infer<typeof unwellObjectSchema>;

export const upgradeStateSchema = z.object({
  state: z.enum(["installing", "upgrading", "settled"]),
  summary: text.describe('A sentence: "Upgrading from 4.14.1 to 4.14.8 for 3 h 2 min"'),
  failing: text.nullable().describe("The message of ClusterVersion's Failing condition, while it holds"),
  evidence: evidenceSchema.nullable(),
});
export type UpgradeState = z.infer<typeof upgradeStateSchema>;

export const clusterSetupSchema = z.object({
  infrastructureName: text.nullable(),
  channel: text.nullable(),
  proxy: z
    .array(z.object({ setting: text, value: text }))
    .nullable()
    .describe("Null when not collected; empty when there is no proxy"),
  mirrors: z
    .array(z.object({ source: text, mirrors: z.array(text) }))
    .nullable()
    .describe("Null when the archive cannot tell"),
});
export type ClusterSetup = z.infer<typeof clusterSetupSchema>;

/** One thing that an archive may or may not let a reader see. */
export const coveredSubjectSchema = z.object({ subject: text, covered: z.enum(["yes", "partly", "no"]), detail: text });
export type CoveredSubject = z.infer<typeof coveredSubjectSchema>;

export const secretSummarySchema = z.object({
  kind: text,
  count,
  files: count,
  places: z.array(z.object({ path: text, line: count, count })).describe("The first of those files"),
});
export type SecretSummary = z.infer<typeof secretSummarySchema>;

/** The cluster at collection. Lists come worst first. */
export const overviewSchema = z.object({
  cluster: clusterIdentitySchema,
  collectedAt: time.nullable(),
  collectedAtBasis: z.enum(["recorded", "inferred"]).nullable(),
  counts: countsSchema,
  incomplete: flag,
  unread: z
    .object({ files: count, example: text, mayHideFault: flag })
    .optional()
    .describe("Files that were skipped or not understood, other than a collector's routine dumps"),
  hosting: hostingSchema.optional(),
  setup: clusterSetupSchema,
  upgrade: upgradeStateSchema.nullable().describe("Null without a ClusterVersion"),
  operators: z.array(operatorStandingSchema),
  nodes: z.array(nodeStandingSchema),
  pools: z.array(poolStandingSchema),
  unhealthyPods: z.array(podStandingSchema).describe("The worst of `unhealthyPodCount`, then those too young to tell"),
  unhealthyPodCount: count,
  unwell: z.array(unwellObjectSchema).optional(),
  examined: z.object({ objects: count, kinds: count }).optional().describe("Absent until an older index is renewed"),
  checks: z
    .array(
      z.object({ id: text, title: text, status: z.enum(Object.keys(CHECK_STATUSES) as CheckStatus[]), summary: text }),
    )
    .optional(),
  alerts: z.array(alertStandingSchema).nullable().describe("Null when not collected"),
  covers: z.array(coveredSubjectSchema),
  secrets: z.array(secretSummarySchema),
});
export type Overview = z.infer<typeof overviewSchema>;

export const findingSummarySchema = findingSchema.pick({
  id: true,
  title: true,
  severity: true,
  status: true,
  confidence: true,
});
export type FindingSummary = z.infer<typeof findingSummarySchema>;

/** One link on the way from the root cause to a symptom. */
export const chainStepSchema = linkSchema
  .pick({ start: true, object: true, node: true })
  .extend({ label: text, evidence: evidenceSchema.nullable() });
export type ChainStep = z.infer<typeof chainStepSchema>;

/** The answer to "is it broken, and why?". Findings that a user dismissed take no part in it. */
export const assessmentSchema = z.object({
  health: z
    .enum(["broken", "warning", "healthy", "unknown"])
    .describe(
      '"unknown" means that nothing wrong was found, in an archive that covers too little to call the cluster healthy',
    ),
  headline: text,
  detail: text,
  finding: findingSummarySchema
    .extend({ confidenceReason: text, steps: z.array(chainStepSchema) })
    .nullable()
    .describe("The finding that the headline states"),
  caveat: text.nullable().describe("What limits the trust that it deserves"),
  unexplained: z.array(unwellObjectSchema).describe("The worst of `unexplainedCount`"),
  unexplainedCount: count.describe("Unwell objects and critical alerts that no active finding's chain holds"),
  caseText: text.describe("All of the above with the cluster's identity, to paste into a case"),
});
export type Assessment = z.infer<typeof assessmentSchema>;

export const overviewPageSchema = overviewSchema.omit({ unwell: true }).extend({
  assessment: assessmentSchema,
  findings: z.array(findingSummarySchema).describe("Those that are not dismissed, most important first"),
  layouts: z.array(text as z.ZodType<LayoutKind>).describe("The kinds of archive that the upload holds"),
});
export type OverviewPage = z.infer<typeof overviewPageSchema>;
