// The checks, and the page of each of their areas.
import { z } from "zod";
import { CHECK_AREAS, CHECK_STATUSES, type CheckArea, type CheckStatus } from "../check-areas";
import { diffRowSchema } from "./compare";
import { evidenceSchema, objectRefSchema } from "./contract";
import { count, flag, nextCursor, text, time } from "./fields";
import { alertStandingSchema, standingSchema } from "./overview";

const [someText, someCount, someTime] = [text.nullable(), count.nullable(), time.nullable()];
const groupedRef = objectRefSchema.extend({ group: text });

export const checkSchema = z.object({
  id: text,
  area: z.enum(Object.keys(CHECK_AREAS) as CheckArea[]),
  title: text,
  status: z
    .enum(Object.keys(CHECK_STATUSES) as CheckStatus[])
    .describe("Failed: it is wrong now. Warning: a risk. Unknown: what it needs was not collected"),
  summary: text,
  evidence: z.array(evidenceSchema),
  items: z
    .array(z.object({ object: groupedRef.nullable(), note: text, evidence: evidenceSchema.nullable() }))
    .describe("What keeps it from passing, the worst first; at most 200"),
});
export type Check = z.infer<typeof checkSchema>;
export const checksSchema = z.object({ checks: z.array(checkSchema) });

export const ETCD_MEASURES = ["slowRequests", "slowSyncs", "compactions", "lateHeartbeats", "elections"] as const;
export type EtcdMeasure = (typeof ETCD_MEASURES)[number];
const measure = z.object({
  count,
  medianMs: someCount,
  p99Ms: someCount,
  maxMs: someCount,
  evidence: evidenceSchema.nullable().describe("The longest"),
});
export type Measure = z.infer<typeof measure>;

export const etcdSchema = z.object({
  members: z.array(
    z.object({
      name: text,
      node: someText,
      id: someText,
      version: someText,
      leader: flag.nullable().describe("Null for a member that only its log shows"),
      learner: flag,
      healthy: flag.nullable(),
      dbSize: someCount.describe("In bytes"),
      dbSizeInUse: someCount,
      logged: flag.describe("Its log was collected; without it the counts below say nothing"),
      slowRequests: measure.describe("etcd logs only the requests that are slow"),
      slowSyncs: measure,
      compactions: measure,
      lateHeartbeats: measure,
      elections: measure,
    }),
  ),
  term: someCount,
  quota: someCount,
  alarms: z.array(z.object({ type: text, member: someText })),
  objectCounts: z.array(z.object({ resource: text, count })),
  points: z
    .array(z.object({ member: text, measure: z.enum(ETCD_MEASURES), time, count, maxMs: count }))
    .describe("The longest of each measure in each short stretch of time, with how many that stretch had"),
});
export type Etcd = z.infer<typeof etcdSchema>;

export const certificateSchema = z.object({
  fingerprint: text.describe("SHA-256, in lower-case hex"),
  subject: text,
  issuer: text,
  names: z.array(text),
  notBefore: time,
  notAfter: time,
  authority: flag,
  role: z
    .enum(["presented", "trusted", "kept"])
    .describe(
      "Presented by a server or client; the last to expire in a bundle; or only kept, beside newer ones or as a record",
    ),
  rotates: flag.describe("The cluster renews it by itself"),
  status: z.enum(["failed", "warning", "passed"]),
  uses: z.array(groupedRef),
  evidence: evidenceSchema,
});
export type Certificate = z.infer<typeof certificateSchema>;
export const certificatePageSchema = z.object({
  total: count,
  certificates: z.array(certificateSchema),
  next: nextCursor,
});

const caller = z.object({ user: text, userAgent: text, verbs: z.array(text), requests: count });
export type Caller = z.infer<typeof caller>;

export const upgradeSchema = z.object({
  channel: someText,
  available: z.array(text).describe("The versions that the cluster was offered"),
  history: z
    .array(z.object({ kind: text, version: someText, state: text, start: someTime, end: someTime, seconds: someCount }))
    .describe("Newest first. One that is in progress has its length up to collection"),
  removedApis: z.array(
    z.object({
      name: text,
      removedIn: text.describe("A Kubernetes version"),
      requests: count.describe("In the last 24 hours"),
      callers: z.array(caller.extend({ harmless: flag.describe("It calls every API that exists") })),
    }),
  ),
});
export type Upgrade = z.infer<typeof upgradeSchema>;

const part = standingSchema.extend({ ...groupedRef.shape, collected: flag });
export type OperatorPart = z.infer<typeof part>;
export const operatorsSchema = z.object({
  operators: z.array(
    z.object({
      name: text,
      namespace: someText,
      version: someText,
      channel: someText,
      approval: someText,
      catalog: part.nullable(),
      subscription: part.nullable(),
      installPlan: part.nullable(),
      csv: part.nullable(),
      copies: count.describe("Of its CSV, in other namespaces"),
    }),
  ),
});
export type OperatorRow = z.infer<typeof operatorsSchema>["operators"][number];

const claim = z.object({ allocatable: someCount, requests: count, limits: count });
export const capacitySchema = z.object({
  lowerBound: flag.describe("The archive lacks the pods of some namespaces, or may"),
  namespaces: count.describe("Whose pods are counted"),
  nodes: z.array(
    z.object({
      name: text,
      roles: z.array(text),
      cpu: claim.describe("In cores"),
      memory: claim.describe("In bytes"),
      pods: z.object({ allocatable: someCount, count }),
    }),
  ),
});
export type Capacity = z.infer<typeof capacitySchema>;

export const machineConfigsSchema = z.object({
  nodes: z.array(z.object({ name: text, current: someText, desired: someText, state: someText, reason: someText })),
  configs: z.array(z.object({ name: text, role: someText, rendered: flag, created: someTime })),
});
export type MachineConfigs = z.infer<typeof machineConfigsSchema>;

const ranking = z.array(z.object({ name: text, requests: count, errors: someCount, p99Ms: someCount }));
export type Ranking = z.infer<typeof ranking>;
export const apiLoadSchema = z.object({
  basis: z.enum(["audit", "request-counts", "none"]),
  requests: count.describe("Those that had ended; a watch counts once"),
  errors: someCount.describe("Answers of 429, and of 500 and above"),
  medianMs: someCount.describe("Without watches and other streams"),
  p99Ms: someCount,
  bucketSeconds: count,
  series: z.array(z.object({ time, requests: count, errors: someCount, p99Ms: someCount })),
  top: z.object({ user: ranking, verb: ranking, resource: ranking, status: ranking, source: ranking, agent: ranking }),
});
export type ApiLoad = z.infer<typeof apiLoadSchema>;

export const alertsSchema = z.object({
  alerts: z.array(alertStandingSchema).nullable(),
  targets: z
    .object({
      total: count,
      down: z.array(
        z.object({ job: text, namespace: someText, pod: someText, url: text, error: text, evidence: evidenceSchema }),
      ),
    })
    .nullable(),
});
export type Alerts = z.infer<typeof alertsSchema>;

export const machineConfigSchema = z.object({
  entries: z.array(
    z.object({
      name: text.describe("A path, or a setting such as kernelArguments"),
      note: text,
      change: z.enum(["same", "changed", "added", "removed"]).describe("From `against` to this config"),
    }),
  ),
  shown: someText.describe("The entry that `rows` are of"),
  rows: z.array(diffRowSchema).describe("Decoded, with secrets masked. Side a is `against`, side b this config"),
});
export type MachineConfig = z.infer<typeof machineConfigSchema>;
