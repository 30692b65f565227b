import { toggled } from "@/lib/model/collections";
import { GROUPINGS, ITEM_SORTS, type LaneRow, moreId, type TimelineFilter, type TimeRange } from "@/lib/model/timeline";
import { param, type View } from "@/lib/model/view";
import { clampRange, lengthOf } from "./canvas/viewport";

/** The timeline's own URL parameters, beside the shared range and filters. */
export const TIMELINE_PARAMS = {
  group: param.choice(GROUPINGS, "node"),
  open: param.list(),
  closed: param.list(),
  pin: param.list(),
  lane: param.list(),
  item: param.optionalText(),
  /** The open tab of the selection's details. */
  tab: param.choice(["evidence", "node", "owner", "cluster"], "evidence"),
  spanFrom: param.time(),
  spanTo: param.time(),
  finding: param.optionalText(),
  step: param.integer(1),
  sort: param.choice(ITEM_SORTS, "severity"),
  order: param.choice(["asc", "desc", "natural"], "natural"),
};
export type TimelineView = View<typeof TIMELINE_PARAMS>;

/** Left to itself, the table has the worst, the longest or the most frequent first. */
export function orderOf({ sort, order }: Pick<TimelineView, "sort" | "order">): "asc" | "desc" {
  if (order !== "natural") return order;
  return sort === "severity" || sort === "duration" || sort === "count" ? "desc" : "asc";
}

export function filterOf({ kind, node, namespace, severity, lane, q }: TimelineView): TimelineFilter {
  return { kind, node, namespace, severity, lane, q };
}

/** The range that the address asks for. A missing end is the data's; with neither, the fallback. */
export function rangeOf(view: Pick<TimelineView, "from" | "to">, bounds: TimeRange, fallback: TimeRange): TimeRange {
  if (view.from === null && view.to === null) return fallback;
  const span = Math.max(lengthOf(bounds), lengthOf(fallback));
  const from = view.from ?? (view.to !== null && view.to <= bounds.from ? view.to - span : bounds.from);
  const to = view.to ?? (from >= bounds.to ? from + span : bounds.to);
  return clampRange({ from, to }, { from: Math.min(from, bounds.from), to: Math.max(to, bounds.to) });
}

export function spanOf({ spanFrom, spanTo }: Pick<TimelineView, "spanFrom" | "spanTo">): TimeRange | null {
  const ends = [spanFrom, spanTo].filter((end) => end !== null);
  return ends.length === 0 ? null : { from: Math.min(...ends), to: Math.max(...ends) };
}

/** The address holds only departures from what opens by itself, so a second click leaves no trace. */
export function afterToggle(
  view: Pick<TimelineView, "open" | "closed">,
  row: LaneRow,
): Pick<TimelineView, "open" | "closed"> {
  const { open, closed } = view;
  if (!row.expanded) {
    return closed.includes(row.id) ? { open, closed: toggled(closed, row.id) } : { open: [...open, row.id], closed };
  }
  const rest = open.filter((id) => id !== row.id && id !== moreId(row.id));
  return { open: rest, closed: open.includes(row.id) ? closed : [...closed, row.id] };
}
