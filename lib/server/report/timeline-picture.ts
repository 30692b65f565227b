import { formatDuration, parseTime, SECOND } from "../../model/time";
import { laneId, padRange } from "../../model/timeline";
import { formatInZone } from "../../model/zone";
import type { ArchiveIndex } from "../../store/archive-index";
import { openTimeline } from "../../store/timeline/timeline-index";
import { laneTree } from "../../store/timeline/tree";
import { timelineWindow } from "../../store/timeline/window";
import type { Block } from "./document";
import { drawLanes, type PictureLane, type PictureOptions, PLOT } from "./draw-lanes";

const MOST_LANES = 22;
const MOST_LISTED = 20;

/** The lanes that matter as a picture, or as a table where there can be none. Empty if nothing has a time. */
export async function timelinePicture(index: ArchiveIndex, options: PictureOptions): Promise<Block[]> {
  const timeline = await openTimeline(index);
  const { focus } = timeline.summary;
  const chain = options.chain ?? [];
  const onset = chain.reduce(
    (earliest, { start }) => Math.min(earliest, parseTime(start) ?? earliest),
    focus?.from ?? 0,
  );
  const chosen =
    options.range ?? (focus && onset < focus.from ? padRange({ from: onset, to: focus.to }, 0.03, SECOND) : focus);
  if (!chosen) return [];
  const range = chosen.to > chosen.from ? chosen : padRange(chosen, 0, SECOND);
  const { rows } = await laneTree(timeline, { grouping: "node" });
  const listed = rows
    .filter(({ type }) => type === "lane")
    .toSorted((a, b) => Number(b.failing !== null) - Number(a.failing !== null));
  const candidates = [...chain, ...listed].flatMap(({ object }) => object ?? []);
  const objects = new Map(candidates.map((object) => [laneId(object), object]));
  const drawn = await timelineWindow(timeline, { rows: [...objects.keys()], range, buckets: PLOT / 2 });
  const all = drawn.lanes.flatMap((lane): PictureLane[] => {
    const object = objects.get(lane.id);
    return object && lane.marks.length > 0 ? [{ ...lane, object }] : [];
  });
  const lanes = all.slice(0, MOST_LANES);
  if (lanes.length === 0) return [];
  const caption =
    `${formatInZone(range.from, options.zone)} to ${formatInZone(range.to, options.zone)}: ` +
    `the ${lanes.length} most telling of ${timeline.summary.lanes} lanes. Bars are states, dots are events, ticks are warning and error log lines.` +
    (chain.length > 0 ? " Numbers are the steps of the leading finding." : "") +
    (chain.some(({ gaps }) => gaps.length > 0) ? " A red band is a gap in its cause." : "");
  return [
    { type: "picture", svg: drawLanes(lanes, range, options), caption, instead: troubleTable(lanes, options.zone) },
  ];
}

function troubleTable(lanes: readonly PictureLane[], zone: string): Block[] {
  const troubles = lanes.flatMap(({ object, marks }) =>
    marks
      .filter(({ shape, tone }) => shape === "state" && (tone === "warning" || tone === "critical"))
      .map((mark) => ({ object, mark })),
  );
  if (troubles.length === 0)
    return [{ type: "paragraph", text: "The most telling lanes show no warning or critical state." }];
  const rows = troubles
    .toSorted((a, b) => Number(b.mark.ongoing) - Number(a.mark.ongoing) || b.mark.start - a.mark.start)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.mark.start - b.mark.start)
    .map(({ object, mark: { start, end, label, ongoing } }) => [
      formatInZone(start, zone),
      ongoing ? "until collection" : end > start ? formatDuration(end - start) : "",
      `${object.kind} ${object.name}`,
      label || "several",
    ]);
  const table: Block = { type: "table", headers: ["From", "For", "Object", "State"], rows };
  const rest = `These are ${rows.length} of ${troubles.length} such states: those that still held at collection, then the latest.`;
  return troubles.length > rows.length ? [table, { type: "paragraph", text: rest }] : [table];
}
