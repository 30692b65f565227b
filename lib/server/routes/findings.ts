import { z } from "zod";
import { detailedFindingSchema, foundFindingSchema } from "../../model/api/findings";
import type { DetailedFinding } from "../../model/findings";
import { defineArchiveRoute } from "../route";

export const findingsRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/findings",
    summary: "The findings, most important first, each with its chain from root cause to symptom",
    response: z.object({ findings: z.array(detailedFindingSchema) }),
    handle: async ({ index }) => ({ findings: await index.json<DetailedFinding[]>("findings") }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/findings/{findingId}",
    summary: "One finding; for an id from an earlier analysis, the one that took its place",
    params: z.object({ id: z.string(), findingId: z.string() }),
    response: foundFindingSchema,
    handle: ({ params, finding }) => finding(params.findingId),
  }),
];
