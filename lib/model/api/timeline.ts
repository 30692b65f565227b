// Items go out with RFC 3339 times, as everywhere in the API. What only serves drawing (ranges, marks,
// histograms) carries epoch microseconds, so that a frame never parses a date.
import { z } from "zod";
import { TONES } from "./choices";
import { objectRefSchema, severitySchema, timelineItemSchema } from "./contract";
import { count, flag, micros, nextCursor, text, time } from "./fields";

export const timeRangeSchema = z.object({ from: micros, to: micros });
export type TimeRange = z.infer<typeof timeRangeSchema>;

/** An item with what the timeline page needs beyond the contract. A moment ends when it starts. */
export const detailedItemSchema = timelineItemSchema.extend({
  id: text.describe("Made from what the item says, so it survives re-indexing"),
  severity: severitySchema,
  lane: text,
  track: text.describe('The row within the lane: "Degraded", "Container etcd", "Events"'),
  label: text.describe('A word or two: "Running", "Error (exit 1)", an event\'s reason'),
  tone: z.enum(TONES),
  count: count.describe("How often an event occurred, or how many log lines there were"),
  ongoing: flag.describe("Still so when the archive was collected; `end` is then null"),
});
export type DetailedItem = z.infer<typeof detailedItemSchema>;

export const timelinePageSchema = z.object({ total: count, items: z.array(detailedItemSchema), next: nextCursor });
export type TimelinePage = z.infer<typeof timelinePageSchema>;

/** One row of the lane tree. */
export const laneRowSchema = z.object({
  id: text,
  type: z
    .enum(["group", "lane", "track", "more"])
    .describe('"more" stands for the lanes of its group that are not listed'),
  depth: count,
  label: text,
  detail: text.nullable().describe("Shown faintly after the label: a kind, a number of lanes"),
  object: objectRefSchema.nullable(),
  failing: z
    .enum(["warning", "critical"])
    .nullable()
    .describe("The worst state that still held at collection; null if none was a warning or worse"),
  expanded: flag.nullable().describe("Null for a row with nothing beneath it"),
  parent: text.nullable().describe("The id of the row above it in the tree"),
});
export type LaneRow = z.infer<typeof laneRowSchema>;

export const laneTreeSchema = z.object({
  pinned: z.array(laneRowSchema),
  rows: z.array(laneRowSchema),
  lanes: count.describe("Lanes that match the filter, listed or not"),
});
export type LaneTree = z.infer<typeof laneTreeSchema>;

/** One item as drawn, or several that are too close to tell apart at this zoom. */
export const markSchema = z.object({
  id: text.describe("The item's id; of several, the first"),
  start: micros,
  end: micros,
  tone: z.enum(TONES),
  shape: z.enum(["state", "event", "density"]),
  label: text,
  items: count.describe("How many items it stands for"),
  count: count.describe("Occurrences of an event, or log lines"),
  ongoing: flag,
});
export type Mark = z.infer<typeof markSchema>;

export const laneMarksSchema = z.object({
  id: text,
  marks: z.array(markSchema),
  covered: z.array(timeRangeSchema).describe("When some source would have recorded a change. The rest is hatched"),
});
export type LaneMarks = z.infer<typeof laneMarksSchema>;

export const timelineWindowSchema = timeRangeSchema.extend({ lanes: z.array(laneMarksSchema) });
export type TimelineWindow = z.infer<typeof timelineWindowSchema>;

/** Items that begin in each of the equal buckets of a range, and the warning and error log lines in it. */
export const severityHistogramSchema = timeRangeSchema.extend({
  info: z.array(count),
  warning: z.array(count),
  critical: z.array(count),
  logLines: z.array(count),
});
export type SeverityHistogram = z.infer<typeof severityHistogramSchema>;

export const timelineSummarySchema = z.object({
  bounds: timeRangeSchema
    .nullable()
    .describe("From the first item to the last; null when nothing in the archive has a time"),
  focus: timeRangeSchema.nullable().describe("The stretch that matters, on which the timeline opens"),
  collectedAt: micros.nullable(),
  items: count,
  lanes: count,
  kinds: z.array(text).describe("The values that the `kind` filter can take"),
});
export type TimelineSummary = z.infer<typeof timelineSummarySchema>;

/** What else happened around a moment, on one node and to one owner. Nearness claims no cause. */
export const nearbyItemsSchema = z.object({
  from: time,
  to: time,
  underWay: z
    .array(detailedItemSchema)
    .describe("Outages of the API and trouble of the node itself that held then or had just ended, however old"),
  node: z.object({ name: text, total: count, items: z.array(detailedItemSchema) }).nullable(),
  owner: z.object({ object: objectRefSchema, total: count, items: z.array(detailedItemSchema) }).nullable(),
  cluster: z
    .object({ total: count, items: z.array(detailedItemSchema) })
    .describe("Trouble and change that is on neither"),
});
export type NearbyItems = z.infer<typeof nearbyItemsSchema>;

export const relatedItemsSchema = nearbyItemsSchema.extend({
  previous: detailedItemSchema.nullable().describe("The items before and after it in its own lane"),
  next: detailedItemSchema.nullable(),
});
export type RelatedItems = z.infer<typeof relatedItemsSchema>;
