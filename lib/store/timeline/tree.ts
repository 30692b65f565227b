import { byText } from "../../model/collections";
import { countOf } from "../../model/format";
import {
  type Grouping,
  type LaneRow,
  type LaneTree,
  laneRow,
  moreId,
  type TimelineFilter,
  trackId,
} from "../../model/timeline";
import { filterKey, type ItemMask, maskOf } from "./filter";
import { groupsOf, type LaneGroup } from "./groups";
import { CRITICAL_TONE, type Lane, type Timeline, WARNING_TONE } from "./timeline-index";

export interface TreeQuery extends TimelineFilter {
  grouping: Grouping;
  /** Rows that the user opened or closed; the rest follow their health. */
  open?: readonly string[];
  closed?: readonly string[];
  pin?: readonly string[];
  /** Lanes to list even if they are quiet, such as the selected item's. */
  reveal?: readonly string[];
}

/** Lanes of a group that opens by itself, that the user opened, and whose "more" row the user opened. */
const [BRIEF, OPENED, WHOLE] = [8, 40, 2000];
const MOST_OPEN_GROUPS = 12;
const FEW_LANES = 30;

/** worker-2 comes before worker-10. */
const { compare: byName } = new Intl.Collator("en", { numeric: true });

/** How much a lane asks for attention. */
const Concern = { none: 0, pastWarning: 1, pastCritical: 2, warning: 3, critical: 4, inBreakage: 5 } as const;

function concernOf({ inBreakage, implicated, failing, wasCritical, lastTrouble }: Lane): number {
  if (inBreakage) return Concern.inBreakage;
  if (failing || implicated) return Concern[failing ?? "warning"];
  return wasCritical ? Concern.pastCritical : lastTrouble === null ? Concern.none : Concern.pastWarning;
}

interface RankedGroup extends LaneGroup {
  concern: number;
  failing: LaneRow["failing"];
}

/** The rows to show: unhealthy lanes open and first, the others folded into their groups. */
export async function laneTree(timeline: Timeline, query: TreeQuery): Promise<LaneTree> {
  const mask = await maskOf(timeline, query);
  const filter = filterKey(query);
  const groups = timeline.cached("tree", query.grouping + filter, () => rankGroups(timeline, query.grouping, mask));
  const [open, closed, reveal] = [new Set(query.open), new Set(query.closed), new Set(query.reveal)];
  const total = groups.reduce((sum, group) => sum + group.lanes.length, 0);
  const worst = groups.reduce((most, group) => Math.max(most, group.concern), 0);
  // A healthy cluster opens on its past trouble; a filter or a small archive on everything.
  const threshold =
    filter || total <= FEW_LANES
      ? Concern.none
      : worst >= Concern.critical
        ? Concern.warning
        : Math.min(worst, Concern.pastCritical);
  const brief = total <= FEW_LANES ? FEW_LANES : filter && groups.length <= 3 ? OPENED : BRIEF;

  const rows: LaneRow[] = [];
  let openedByItself = 0;
  for (const group of groups) {
    const revealed = reveal.size > 0 && group.lanes.some(({ id }) => reveal.has(id));
    const notable = (group.section === 0 || group.concern >= threshold) && openedByItself++ < MOST_OPEN_GROUPS;
    const expanded = !closed.has(group.id) && (open.has(group.id) || revealed || notable);
    const { id, label, failing } = group;
    const detail = countOf(group.lanes.length, "lane");
    rows.push({ id, type: "group", depth: 0, label, detail, object: null, failing, expanded, parent: null });
    if (!expanded) continue;

    const asked = open.has(moreId(id)) ? WHOLE : open.has(id) && !notable ? OPENED : null;
    const listed = group.lanes.filter(
      (lane, position) =>
        lane === group.head ||
        lane.object.kind === "Change" ||
        reveal.has(lane.id) ||
        (asked === null ? notable && position < brief && concernOf(lane) >= threshold : position < asked),
    );
    for (const lane of listed) rows.push(...rowsOfLane(timeline, mask, lane, id, open.has(lane.id)));
    const hidden = group.lanes.length - listed.length;
    if (hidden > 0) rows.push(moreRow(id, hidden, asked === WHOLE));
  }
  const pinned = (query.pin ?? []).flatMap((id) => pinnedRow(timeline, id));
  return { pinned, rows, lanes: total };
}

function rankGroups(timeline: Timeline, grouping: Grouping, mask: ItemMask): RankedGroup[] {
  const matching = new Uint8Array(timeline.lanes.length);
  for (let item = 0; item < mask.length; item++) if (mask[item]) matching[timeline.columns.lane[item] as number] = 1;
  const ranked: RankedGroup[] = [];
  for (const group of groupsOf(timeline, grouping).values()) {
    const lanes = group.lanes.filter(({ position }) => matching[position]);
    if (lanes.length === 0) continue;
    lanes.sort((a, b) => Number(b === group.head) - Number(a === group.head) || compareLanes(a, b));
    const concern = lanes.reduce((most, lane) => Math.max(most, concernOf(lane)), 0);
    const failing = (["critical", "warning"] as const).find((level) => lanes.some((lane) => lane.failing === level));
    ranked.push({ ...group, lanes, concern, failing: failing ?? null });
  }
  return ranked.sort((a, b) => a.section - b.section || b.concern - a.concern || byName(a.label, b.label));
}

/** Worst first, then the latest trouble, then pods before the objects that only have events. */
function compareLanes(a: Lane, b: Lane): number {
  return (
    concernOf(b) - concernOf(a) ||
    (b.lastTrouble ?? 0) - (a.lastTrouble ?? 0) ||
    Number(b.object.kind === "Pod") - Number(a.object.kind === "Pod") ||
    byText(a.id, b.id)
  );
}

function rowsOfLane(timeline: Timeline, mask: ItemMask, lane: Lane, parent: string, expanded: boolean): LaneRow[] {
  const row = { ...laneRow(lane.object), depth: 1, failing: lane.failing, expanded, parent };
  if (!expanded) return [row];
  const lastingTones = new Map<number, number>();
  const { lane: lanes, track, end, tone } = timeline.columns;
  for (let item = lanes.indexOf(lane.position); item >= 0; item = lanes.indexOf(lane.position, item + 1)) {
    if (!mask[item]) continue;
    const position = track[item] as number;
    const lasting = end[item] === Infinity ? (tone[item] as number) : 0;
    lastingTones.set(position, Math.max(lasting, lastingTones.get(position) ?? 0));
  }
  const tracks = [...lastingTones]
    .sort(([a], [b]) => a - b)
    .map(
      ([position, worst]): LaneRow => ({
        ...trackRow(lane, timeline.catalogue.tracks[position]?.name ?? ""),
        failing: worst === CRITICAL_TONE ? "critical" : worst === WARNING_TONE ? "warning" : null,
        depth: 2,
        parent: lane.id,
      }),
    );
  return [row, ...tracks];
}

function trackRow(lane: Lane, name: string): LaneRow {
  return { ...laneRow(lane.object), id: trackId(lane.id, name), type: "track", label: name, detail: null };
}

function moreRow(group: string, hidden: number, atLimit: boolean): LaneRow {
  const label = `${countOf(hidden, "more lane")}${atLimit ? ": filter to find them" : ""}`;
  const expanded = atLimit ? null : false;
  return {
    id: moreId(group),
    type: "more",
    depth: 1,
    label,
    detail: null,
    object: null,
    failing: null,
    expanded,
    parent: group,
  };
}

/** A pin of a lane that this archive lacks is dropped. */
function pinnedRow(timeline: Timeline, id: string): LaneRow[] {
  const lane = timeline.laneById.get(id.split("~")[0] ?? "");
  if (!lane) return [];
  if (lane.id === id) return [{ ...laneRow(lane.object), failing: lane.failing }];
  const track = timeline.catalogue.tracks.find(({ name }) => trackId(lane.id, name) === id);
  return track ? [{ ...trackRow(lane, track.name), label: `${track.name} · ${lane.object.name}` }] : [];
}
