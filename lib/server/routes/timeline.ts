import { z } from "zod";
import { QueryError } from "../../model/errors";
import { GROUPINGS, ITEM_SORTS, type TimeRange, TONES } from "../../model/timeline";
import { describeItem, listItems } from "../../store/timeline/items";
import { nearbyItems, relatedItems } from "../../store/timeline/related";
import { openTimeline, type Timeline } from "../../store/timeline/timeline-index";
import { laneTree } from "../../store/timeline/tree";
import { severityHistogram, timelineWindow } from "../../store/timeline/window";
import { notFound } from "../api-error";
import { queryInteger, queryList, queryTime } from "../query";
import { defineArchiveRoute, type Route } from "../route";
import { nextSchema, objectRefSchema, timelineItemSchema, timeSchema } from "../schemas";

const severitySchema = z.enum(["critical", "warning", "info"]);
const filter = z.object({
  kind: queryList.optional().describe("Of the item's object: Pod, Node, ClusterOperator, ClusterVersion, …"),
  node: queryList.optional(),
  namespace: queryList.optional(),
  severity: z.array(severitySchema).optional(),
  lane: queryList.optional().describe("Kind/namespace/name"),
  q: z.string().optional().describe("A literal, ignoring case, in the summary, the label or the object's name"),
});
const drawnRange = filter.extend({ from: queryTime, to: queryTime, buckets: queryInteger(1, 4000).default(500) });
const itemParams = z.object({ id: z.string(), itemId: z.string() });

const micros = z.number().describe("Epoch microseconds");
const rangeSchema = z.object({ from: micros, to: micros });
const itemSchema = timelineItemSchema.extend({
  id: z.string(),
  severity: severitySchema,
  lane: z.string(),
  track: z.string(),
  label: z.string(),
  tone: z.enum(TONES),
  count: z.number(),
  ongoing: z.boolean(),
});
const someItems = z.object({ total: z.number(), items: z.array(itemSchema) });
const nearbySchema = z.object({
  from: timeSchema,
  to: timeSchema,
  node: someItems.extend({ name: z.string() }).nullable(),
  owner: someItems.extend({ object: objectRefSchema }).nullable(),
});
const rowSchema = z.object({
  id: z.string(),
  type: z.enum(["group", "lane", "track", "more"]),
  depth: z.number(),
  label: z.string(),
  detail: z.string().nullable(),
  object: objectRefSchema.nullable(),
  failing: z.enum(["warning", "critical"]).nullable(),
  expanded: z.boolean().nullable(),
  parent: z.string().nullable(),
});
const markSchema = itemSchema
  .pick({ id: true, tone: true, label: true, count: true, ongoing: true })
  .extend({ start: micros, end: micros, shape: z.enum(["state", "event", "density"]), items: z.number() });
const counts = z.array(z.number());

function rangeOf({ from, to }: TimeRange): TimeRange {
  if (from >= to) throw new QueryError("`from` must be before `to`.");
  return { from, to };
}

function findItem(timeline: Timeline, id: string): number {
  const item = timeline.itemWithId(id);
  if (item === null)
    throw notFound("This archive's timeline has no such item. The link may be cut short, or from another archive.");
  return item;
}

export const timelineRoutes: Route[] = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline",
    summary: "List the timeline's items that overlap a range",
    query: filter.extend({
      from: queryTime.optional(),
      to: queryTime.optional(),
      sort: z.enum(ITEM_SORTS).default("start"),
      order: z.enum(["asc", "desc"]).default("asc"),
      limit: queryInteger(1, 10_000).default(500),
      cursor: z.string().optional(),
    }),
    response: someItems.extend({ next: nextSchema }),
    handle: async ({ index, query, signal }) => listItems(await openTimeline(index), query, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/summary",
    summary: "Get the timeline's extent, and the stretch that matters",
    response: z.object({
      bounds: rangeSchema.nullable(),
      focus: rangeSchema.nullable(),
      collectedAt: micros.nullable(),
      items: z.number(),
      lanes: z.number(),
      kinds: z.array(z.string()),
    }),
    handle: async ({ index }) => (await openTimeline(index)).summary,
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/lanes",
    summary: "Get the rows of the lane tree, with what is unhealthy open",
    query: filter.extend({
      group: z.enum(GROUPINGS).default("node"),
      open: queryList.optional(),
      closed: queryList.optional(),
      pin: queryList.optional(),
      reveal: queryList.optional(),
    }),
    response: z.object({ pinned: z.array(rowSchema), rows: z.array(rowSchema), lanes: z.number() }),
    handle: async ({ index, query }) => laneTree(await openTimeline(index), { ...query, grouping: query.group }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/window",
    summary: "Get what to draw on some rows, merged to the given resolution",
    query: drawnRange.extend({ row: queryList.max(100) }),
    response: rangeSchema.extend({
      lanes: z.array(z.object({ id: z.string(), marks: z.array(markSchema), covered: z.array(rangeSchema) })),
    }),
    handle: async ({ index, query }) =>
      timelineWindow(await openTimeline(index), { ...query, rows: query.row, range: rangeOf(query) }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/histogram",
    summary: "Count items by severity, and warning and error log lines, over a range",
    query: drawnRange,
    response: rangeSchema.extend({ info: counts, warning: counts, critical: counts, logLines: counts }),
    handle: async ({ index, query }) =>
      severityHistogram(await openTimeline(index), { ...query, range: rangeOf(query) }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/nearby",
    summary: "List what began or ended within five minutes of a moment, on a node and to a lane's owner",
    query: z.object({
      at: queryTime,
      node: z.string().optional(),
      lane: z.string().optional().describe("Kind/namespace/name"),
    }),
    response: nearbySchema,
    handle: async ({ index, query, signal }) => nearbyItems(await openTimeline(index), query, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/items/{itemId}",
    summary: "Get one timeline item",
    params: itemParams,
    response: itemSchema,
    async handle({ index, params, signal }) {
      const timeline = await openTimeline(index);
      return describeItem(timeline, findItem(timeline, params.itemId), signal);
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/items/{itemId}/related",
    summary: "List what else happened on an item's node and to its owner around then",
    params: itemParams,
    query: filter,
    response: nearbySchema.extend({ previous: itemSchema.nullable(), next: itemSchema.nullable() }),
    async handle({ index, params, query, signal }) {
      const timeline = await openTimeline(index);
      return relatedItems(timeline, findItem(timeline, params.itemId), query, signal);
    },
  }),
];
