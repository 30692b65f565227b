import { z } from "zod";
import { assess, summariseFinding, withoutDismissed } from "../../analysis/overview/assessment";
import type { DetailedFinding } from "../../model/findings";
import type { Manifest } from "../../model/manifest";
import type { Facets, Overview } from "../../model/overview";
import type { LayoutKind } from "../../model/upload";
import { reportQuery } from "../report/document";
import { defineArchiveRoute, type Route } from "../route";
import { evidenceSchema, findingSchema, timeSchema } from "../schemas";

const text = z.string().nullable();
const count = z.number().nullable();
const names = z.array(z.string());

const standing = z.object({
  name: z.string(),
  health: z.enum(["critical", "warning", "info", "ok", "unknown"]),
  state: z.string(),
  since: timeSchema.nullable(),
  message: z.string(),
  evidence: evidenceSchema.nullable(),
});

const findingSummary = findingSchema.pick({ id: true, title: true, severity: true, status: true, confidence: true });

const step = findingSchema.shape.chain.element
  .pick({ start: true, object: true, node: true })
  .extend({ label: z.string(), evidence: evidenceSchema.nullable() });

const overviewSchema = z.object({
  assessment: z.object({
    health: z.enum(["broken", "warning", "healthy", "unknown"]),
    headline: z.string(),
    detail: z.string(),
    finding: findingSummary.extend({ confidenceReason: z.string(), steps: z.array(step) }).nullable(),
    caveat: text,
    caseText: z.string(),
  }),
  findings: z.array(findingSummary),
  layouts: names,
  cluster: z.object({ id: text, version: text, platform: text, networkType: text }),
  collectedAt: timeSchema.nullable(),
  collectedAtBasis: z.enum(["recorded", "inferred"]).nullable(),
  counts: z.object({
    nodes: z.number(),
    pods: z.number(),
    operators: z.number(),
    events: z.number(),
    logLines: z.number(),
  }),
  incomplete: z.boolean(),
  setup: z.object({
    infrastructureName: text,
    channel: text,
    proxy: z.array(z.object({ setting: z.string(), value: z.string() })).nullable(),
    mirrors: z.array(z.object({ source: z.string(), mirrors: names })).nullable(),
  }),
  upgrade: z
    .object({
      state: z.enum(["installing", "upgrading", "settled"]),
      summary: z.string(),
      failing: text,
      evidence: evidenceSchema.nullable(),
    })
    .nullable(),
  operators: z.array(standing.extend({ version: text })),
  nodes: z.array(
    standing.extend({ roles: names, kubeletVersion: text, collected: z.boolean(), hasJournal: z.boolean() }),
  ),
  pools: z.array(standing.extend({ machines: count, updated: count, ready: count })),
  unhealthyPods: z.array(standing.extend({ namespace: text, node: text, restarts: z.number() })),
  unhealthyPodCount: z.number(),
  alerts: z.array(standing.extend({ namespace: text })).nullable(),
  covers: z.array(z.object({ subject: z.string(), covered: z.enum(["yes", "partly", "no"]), detail: z.string() })),
  secrets: z.array(
    z.object({
      kind: z.string(),
      count: z.number(),
      files: z.number(),
      places: z.array(z.object({ path: z.string(), line: z.number(), count: z.number() })),
    }),
  ),
});

/** Most gathers have a stray file or two beside them, which does not make them loose files. */
function layoutsOf({ layouts }: Manifest): LayoutKind[] {
  const kinds = [...new Set(layouts.filter(({ historic }) => !historic).map(({ kind }) => kind))];
  return kinds.length > 1 ? kinds.filter((kind) => kind !== "loose") : kinds;
}

export const overviewRoutes: Route[] = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/overview",
    summary: "Whether the cluster is broken and why, its state at collection, and what the archive covers",
    query: z.object({ tz: reportQuery.tz }),
    response: overviewSchema,
    async handle({ index, query, verdicts }) {
      const [overview, all, marks] = await Promise.all([
        index.json<Overview>("overview"),
        index.json<DetailedFinding[]>("findings"),
        verdicts(),
      ]);
      return {
        assessment: assess(overview, all, marks, query.tz),
        findings: withoutDismissed(all, marks).map(summariseFinding),
        layouts: layoutsOf(index.manifest),
        ...overview,
      };
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/facets",
    summary: "The nodes, namespaces and kinds that filters can name",
    response: z.object({ nodes: names, namespaces: names, kinds: names, collectedAt: timeSchema.nullable() }),
    handle: ({ index }) => index.json<Facets>("facets"),
  }),
];
