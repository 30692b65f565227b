import { z } from "zod";
import { assess, summariseFinding, withoutDismissed } from "../../analysis/overview/assessment";
import { facetsSchema, overviewPageSchema } from "../../model/api/overview";
import type { DetailedFinding } from "../../model/findings";
import type { Manifest } from "../../model/manifest";
import type { Facets, Overview } from "../../model/overview";
import type { LayoutKind } from "../../model/upload";
import { reportQuery } from "../report/response";
import { defineArchiveRoute } from "../route";

/** Most gathers have a stray file or two beside them, which does not make them loose files. */
function layoutsOf({ layouts }: Manifest): LayoutKind[] {
  const kinds = [...new Set(layouts.filter(({ historic }) => !historic).map(({ kind }) => kind))];
  return kinds.length > 1 ? kinds.filter((kind) => kind !== "loose") : kinds;
}

export const overviewRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/overview",
    summary: "Whether the cluster is broken and why, its state at collection, and what the archive covers",
    query: z.object({ tz: reportQuery.tz }),
    response: overviewPageSchema,
    async handle({ index, query, verdicts }) {
      const [overview, all, marks] = await Promise.all([
        index.json<Overview>("overview"),
        index.json<DetailedFinding[]>("findings"),
        verdicts(),
      ]);
      const { unwell: _, ...shown } = overview;
      return {
        assessment: assess(overview, all, marks, query.tz),
        findings: withoutDismissed(all, marks).map(summariseFinding),
        layouts: layoutsOf(index.manifest),
        ...shown,
      };
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/facets",
    summary: "The nodes, namespaces and kinds that filters can name",
    response: facetsSchema,
    handle: ({ index }) => index.json<Facets>("facets"),
  }),
];
