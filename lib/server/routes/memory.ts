import { z } from "zod";
import { withoutDismissed } from "../../analysis/overview/assessment";
import { similarArchivesSchema, sincePreviousSchema } from "../../model/api/memory";
import type { DetailedFinding } from "../../model/findings";
import { similarArchives } from "../archives/similar";
import { sincePrevious } from "../archives/since-previous";
import { queryInteger } from "../query";
import { defineArchiveRoute } from "../route";

export const memoryRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/similar",
    summary: "The other archives that you may see with the same cause as a finding of this one, most alike first.",
    query: z.object({
      finding: z.string().optional().describe("One finding's id; by default all that are not dismissed"),
      limit: queryInteger(1, 200).default(20),
    }),
    response: similarArchivesSchema,
    async handle({ services, user, query, archive, index, finding, verdicts }) {
      const sought = query.finding
        ? [await finding(query.finding)]
        : withoutDismissed(await index.json<DetailedFinding[]>("findings"), await verdicts());
      return similarArchives(services.catalogue, user, {
        archiveId: archive.id,
        clusterId: archive.cluster.id,
        findingIds: sought.map(({ id }) => id),
        limit: query.limit,
      });
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/since-previous",
    summary: "Which faults are new, still there and mended since the same cluster's gather before this one.",
    response: sincePreviousSchema,
    handle: (context) => sincePrevious(context.services.catalogue, context.user, context),
  }),
];
