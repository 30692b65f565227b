import { z } from "zod";
import type { DetailedFinding } from "../../model/findings";
import { defineArchiveRoute, type Route } from "../route";
import { findingSchema, linkSchema, timeSchema } from "../schemas";

const chainLinkSchema = linkSchema.extend({
  signal: z.string().describe("The id of the rule that saw it"),
  label: z.string(),
  why: z.string().nullable().describe("Why it is tied to its cause; null for the root"),
  confidence: findingSchema.shape.confidence,
  ongoing: z.boolean(),
  gaps: z.array(z.object({ start: timeSchema, end: timeSchema })),
  failedAt: timeSchema.nullable(),
});

const peerSchema = z.object({ node: z.string(), start: timeSchema, seconds: z.number(), inChain: z.boolean() });

const detailedFindingSchema = findingSchema.extend({
  chain: z.array(chainLinkSchema),
  confidenceReason: z.string(),
  evidenceEnds: z.string().nullable(),
  commands: z.array(z.object({ purpose: z.string(), command: z.string() })),
  peers: z.object({ title: z.string(), rows: z.array(peerSchema) }).nullable(),
  occurrences: z.number(),
});

export const findingsRoutes: Route[] = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/findings",
    summary: "The findings, most important first, each with its chain from root cause to symptom",
    response: z.object({ findings: z.array(detailedFindingSchema) }),
    handle: async ({ index }) => ({ findings: await index.json<DetailedFinding[]>("findings") }),
  }),
];
