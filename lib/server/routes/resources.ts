import { z } from "zod";
import { resourceDetailSchema, resourceKindsSchema, resourcePageSchema } from "../../model/api/explore";
import type { ArchiveIndex } from "../../store/archive-index";
import { findResource } from "../../store/resources/relatives";
import { listKinds, listResources, type ResourceQuery, streamResources } from "../../store/resources/table";
import { sliceOf } from "../../store/slices";
import { notFound } from "../api-error";
import { resourceCsv } from "../explore/csv";
import { unwellNames, withHealth } from "../explore/object-health";
import { searchText, sliceQuery } from "../explore/queries";
import { describeResource } from "../explore/resource-detail";
import { streamOf } from "../explore/text-export";
import { queryBoolean, queryList, queryTime } from "../query";
import { defineArchiveRoute, download } from "../route";

const group = z
  .string()
  .optional()
  .describe('The API group, "core" for the one without a name. Needed only where two groups share a kind');

const tableQuery = z.object({
  kind: z.string().optional().describe("Without it, objects of every kind"),
  group,
  namespace: queryList.optional(),
  node: queryList.optional(),
  labels: searchText.optional().describe("A label selector, as `oc get -l` takes it"),
  unhealthy: queryBoolean.optional().describe("Only objects whose health is critical or warning, or Warning events"),
  q: searchText.optional().describe("Words that the name, namespace, node or cells must hold"),
  from: queryTime.optional().describe("For events only"),
  to: queryTime.optional().describe("For events only"),
  sort: z.string().optional().describe("kind, namespace, name, node, created, or one of the table's headings"),
  descending: queryBoolean.optional(),
});

function selecting(index: ArchiveIndex, query: z.infer<typeof tableQuery>): ResourceQuery {
  return query.unhealthy ? { ...query, unwell: (type) => unwellNames(index, type) } : query;
}

export const resourcesRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/resources/kinds",
    summary: "List the kinds of object that the archive holds.",
    response: resourceKindsSchema,
    handle: async ({ index }) => ({ kinds: await listKinds(index) }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/resources",
    summary: "List objects with the columns that `oc get` prints.",
    query: tableQuery.extend(sliceQuery(200)),
    response: resourcePageSchema,
    handle: async ({ index, query, signal }) =>
      withHealth(index, await listResources(index, selecting(index, query), sliceOf(query), signal)),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/resources.csv",
    summary: "Export a whole table of objects as CSV that is safe to open in a spreadsheet.",
    query: tableQuery,
    produces: ["text/csv"],
    async handle({ index, archive, query }) {
      const { headings, batches } = await streamResources(index, selecting(index, query));
      return download(
        streamOf(resourceCsv(headings, batches)),
        "text/csv; charset=utf-8",
        `${archive.name}-${query.kind ?? "resources"}.csv`,
      );
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/resource",
    summary: "Describe one object: its text, conditions, containers, events, logs, owners and children.",
    query: z.object({ group, kind: z.string(), namespace: z.string().optional(), name: z.string() }),
    response: resourceDetailSchema,
    async handle({ index, query, signal }) {
      const stored = await findResource(index, query, signal);
      if (stored) return describeResource(index, stored, signal);
      const place = query.namespace ? `in ${query.namespace}` : "(give its namespace if it has one)";
      throw notFound(
        `This archive holds no ${query.kind} "${query.name}" ${place}. It may have been deleted, or not collected.`,
      );
    },
  }),
];
