import { z } from "zod";
import { severitySchema } from "../../model/api/contract";
import {
  detailedItemSchema,
  laneTreeSchema,
  nearbyItemsSchema,
  relatedItemsSchema,
  severityHistogramSchema,
  timelinePageSchema,
  timelineSummarySchema,
  timelineWindowSchema,
} from "../../model/api/timeline";
import { QueryError } from "../../model/errors";
import { GROUPINGS, ITEM_SORTS, NEARBY_ITEMS, type TimeRange } from "../../model/timeline";
import { describeItem, listItems } from "../../store/timeline/items";
import { nearbyItems, relatedItems } from "../../store/timeline/related";
import { openTimeline, type Timeline } from "../../store/timeline/timeline-index";
import { laneTree } from "../../store/timeline/tree";
import { severityHistogram, timelineWindow } from "../../store/timeline/window";
import { notFound } from "../api-error";
import { follow, movesOf } from "../marks/moved-ids";
import { queryInteger, queryList, queryTime } from "../query";
import { defineArchiveRoute, type RouteContext } from "../route";

const filter = z.object({
  kind: queryList.optional().describe("Of the item's object: Pod, Node, ClusterOperator, ClusterVersion, …"),
  node: queryList.optional(),
  namespace: queryList.optional(),
  severity: z.array(severitySchema).optional(),
  lane: queryList.optional().describe("Kind/namespace/name"),
  q: z.string().optional().describe("A literal, ignoring case, in the summary, the label or the object's name"),
});
const drawnRange = filter.extend({ from: queryTime, to: queryTime, buckets: queryInteger(1, 4000).default(500) });
const nearbyLimit = queryInteger(1, NEARBY_ITEMS.most).default(NEARBY_ITEMS.usual).describe("Of each list");
const itemParams = z.object({ id: z.string(), itemId: z.string() });

function rangeOf({ from, to }: TimeRange): TimeRange {
  if (from >= to) throw new QueryError("`from` must be before `to`.");
  return { from, to };
}

async function findItem(
  timeline: Timeline,
  { services, params }: RouteContext<z.infer<typeof itemParams>>,
): Promise<number> {
  const own = timeline.itemWithId(params.itemId);
  if (own !== null) return own;
  const [successor] = follow((await movesOf(services.catalogue, params.id)).items, params.itemId);
  const item = successor === undefined ? null : timeline.itemWithId(successor);
  if (item !== null) return item;
  throw notFound(
    successor === undefined
      ? "The archive was analysed again, and its timeline no longer has this item. See what its lane shows at that time."
      : "This archive's timeline has no such item. The link may be cut short, or from another archive.",
  );
}

export const timelineRoutes = [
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
    response: timelinePageSchema,
    handle: async ({ index, query, signal }) => listItems(await openTimeline(index), query, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/summary",
    summary: "Get the timeline's extent, and the stretch that matters",
    response: timelineSummarySchema,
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
    response: laneTreeSchema,
    handle: async ({ index, query }) => laneTree(await openTimeline(index), { ...query, grouping: query.group }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/window",
    summary: "Get what to draw on some rows, merged to the given resolution",
    query: drawnRange.extend({ row: queryList.max(100) }),
    response: timelineWindowSchema,
    handle: async ({ index, query }) =>
      timelineWindow(await openTimeline(index), { ...query, rows: query.row, range: rangeOf(query) }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/histogram",
    summary: "Count items by severity, and warning and error log lines, over a range",
    query: drawnRange,
    response: severityHistogramSchema,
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
      limit: nearbyLimit,
    }),
    response: nearbyItemsSchema,
    handle: async ({ index, query, signal }) => nearbyItems(await openTimeline(index), query, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/items/{itemId}",
    summary: "Get one timeline item",
    params: itemParams,
    response: detailedItemSchema,
    async handle(context) {
      const timeline = await openTimeline(context.index);
      return describeItem(timeline, await findItem(timeline, context), context.signal);
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/timeline/items/{itemId}/related",
    summary: "List what else happened on an item's node and to its owner around then",
    params: itemParams,
    query: filter.extend({ limit: nearbyLimit }),
    response: relatedItemsSchema,
    async handle(context) {
      const timeline = await openTimeline(context.index);
      return relatedItems(timeline, await findItem(timeline, context), context.query, context.signal);
    },
  }),
];
