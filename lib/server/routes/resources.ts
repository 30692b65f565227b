import { z } from "zod";
import { objectDiffSchema, tiesSchema, touchesSchema } from "../../model/api/describe";
import { resourceDetailSchema, resourceKindsSchema, resourcePageSchema } from "../../model/api/explore";
import type { Resource } from "../../model/resources";
import type { ArchiveIndex } from "../../store/archive-index";
import { touchesOf } from "../../store/audit/touches";
import { findResource, type ResourceAddress } from "../../store/resources/relatives";
import type { StoredResource } from "../../store/resources/rows";
import { listKinds, listResources, type ResourceQuery, streamResources } from "../../store/resources/table";
import { sliceOf } from "../../store/slices";
import { notFound } from "../api-error";
import { resourceCsv } from "../explore/csv";
import { diffObjects } from "../explore/object-diff";
import { unwellNames, withHealth } from "../explore/object-health";
import { printerColumns } from "../explore/printer-columns";
import { searchText, sliceQuery } from "../explore/queries";
import { describeResource } from "../explore/resource-detail";
import { streamOf } from "../explore/text-export";
import { tiesOf } from "../explore/ties";
import { wholeOf } from "../explore/whole-objects";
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
  return {
    ...query,
    printed: (type) => printerColumns(index, type),
    unwell: query.unhealthy ? (type) => unwellNames(index, type) : undefined,
  };
}

const objectQuery = z.object({ group, kind: z.string(), namespace: z.string().optional(), name: z.string() });

async function mustFind(index: ArchiveIndex, address: ResourceAddress, signal: AbortSignal): Promise<StoredResource> {
  const stored = await findResource(index, address, signal);
  if (stored) return stored;
  const place = address.namespace ? `in ${address.namespace}` : "(give its namespace if it has one)";
  throw notFound(
    `This archive holds no ${address.kind} "${address.name}" ${place}. It may have been deleted, or not collected.`,
  );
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
    query: objectQuery,
    response: resourceDetailSchema,
    handle: async ({ index, query, signal }) => describeResource(index, await mustFind(index, query, signal), signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/resource/ties",
    summary: "What one object needs, and what needs it.",
    query: objectQuery,
    response: tiesSchema,
    handle: async ({ index, query, signal }) => tiesOf(index, await mustFind(index, query, signal), signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/resource/touches",
    summary: "Who changed or read one object, from the audit logs.",
    query: objectQuery,
    response: touchesSchema,
    handle: async ({ index, query, signal }) => ({
      touches: await touchesOf(index, await mustFind(index, query, signal), signal),
    }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/resource/diff",
    summary: "One object beside another of its kind.",
    query: objectQuery.extend({ other: z.string().describe('"name" or "namespace/name"') }),
    response: objectDiffSchema,
    async handle({ index, query, signal }) {
      const own = await mustFind(index, query, signal);
      const [name = "", namespace] = query.other.split("/").reverse();
      const other = await mustFind(index, { group: own.group, kind: own.kind, namespace, name }, signal);
      return diffObjects(...((await wholeOf(index, [own, other])) as [Resource, Resource]));
    },
  }),
];
