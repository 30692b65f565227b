import { scaleUtc } from "d3-scale";
import type { ObjectRef } from "../../model/contract";
import { shortenMiddle } from "../../model/format";
import { DAY, formatDuration, MINUTE, type Micros, SECOND } from "../../model/time";
import {
  gapsIn,
  type LaneMarks,
  laneId,
  type Mark,
  padRange,
  type TimeRange,
  TONES,
  type Tone,
} from "../../model/timeline";
import { formatInZone, wallClock, zoneLabel, zoneOffset } from "../../model/zone";
import type { ArchiveIndex } from "../../store/archive-index";
import { openTimeline } from "../../store/timeline-index";
import { laneTree } from "../../store/timeline-tree";
import { timelineWindow } from "../../store/timeline-window";
import type { Block } from "./document";
import { type Svg, svg } from "./svg";

export interface PictureOptions {
  zone: string;
  /** By default, the stretch on which the timeline opens. */
  range?: TimeRange;
  /** Drawn first, whatever their health. */
  objects?: readonly ObjectRef[];
  /** Numbered flags above the lanes, for notes. */
  flags?: readonly { time: Micros; label: string }[];
}

interface PictureLane extends LaneMarks {
  object: ObjectRef;
}

const MOST_LANES = 22;
const MOST_LISTED = 20;
const [WIDTH, LABELS, TOP, ROW] = [990, 310, 38, 20];
const PLOT = WIDTH - LABELS - 10;
const FILLS: Record<Tone, string> = {
  quiet: "var(--line)",
  neutral: "var(--neutral)",
  good: "var(--ok)",
  busy: "var(--busy)",
  warning: "var(--warning)",
  critical: "var(--critical)",
};
const LEGEND: [fill: string, label: string][] = [
  [FILLS.good, "well"],
  [FILLS.busy, "changing"],
  [FILLS.warning, "warning"],
  [FILLS.critical, "critical"],
  ["url(#uncovered)", "no source"],
];

/** The lanes that matter as a picture, or as a table where there can be none. Empty if nothing has a time. */
export async function timelinePicture(index: ArchiveIndex, options: PictureOptions): Promise<Block[]> {
  const timeline = await openTimeline(index);
  const chosen = options.range ?? timeline.summary.focus;
  if (!chosen) return [];
  const range = chosen.to > chosen.from ? chosen : padRange(chosen, 0, SECOND);
  const { rows } = await laneTree(timeline, { grouping: "node" });
  const listed = rows
    .filter(({ type }) => type === "lane")
    .toSorted((a, b) => Number(b.failing !== null) - Number(a.failing !== null));
  const candidates = [...(options.objects ?? []), ...listed.flatMap(({ object }) => object ?? [])];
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
    `the ${lanes.length} most telling of ${timeline.summary.lanes} lanes. Bars are states, dots are events, ticks are warning and error log lines.`;
  return [{ type: "picture", svg: draw(lanes, range, options), caption, instead: troubleTable(lanes, options.zone) }];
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

type Scale = (time: Micros) => number;

function draw(lanes: readonly PictureLane[], range: TimeRange, { zone, flags = [] }: PictureOptions): Svg {
  const x: Scale = (time) => LABELS + PLOT * Math.min(1, Math.max(0, (time - range.from) / (range.to - range.from)));
  const bottom = TOP + lanes.length * ROW;
  const hatching = svg(
    "pattern",
    { id: "uncovered", width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    svg("line", { x1: 1, x2: 1, y1: 0, y2: 6, stroke: "var(--neutral)" }),
  );
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${bottom + 30}`,
      role: "img",
      "aria-label": "Timeline",
      "font-size": 11,
      fill: "var(--ink)",
    },
    svg("defs", {}, hatching),
    ...ruler(range, zone, x, bottom),
    ...lanes.map((lane, position) => drawLane(lane, range, x, TOP + position * ROW)),
    ...flags
      .filter(({ time }) => time >= range.from && time <= range.to)
      .flatMap(({ time, label }) => [
        svg("line", {
          x1: x(time),
          x2: x(time),
          y1: TOP - 6,
          y2: bottom,
          stroke: "var(--note)",
          "stroke-dasharray": "3 2",
        }),
        svg(
          "text",
          { x: x(time), y: TOP - 9, "text-anchor": x(time) > WIDTH - 40 ? "end" : "middle", fill: "var(--note)" },
          label,
        ),
      ]),
    ...LEGEND.flatMap(([fill, label], position) => [
      svg("rect", { x: LABELS + position * 100, y: bottom + 12, width: 18, height: 10, fill }),
      svg("text", { x: LABELS + position * 100 + 23, y: bottom + 21, fill: "var(--muted)" }, label),
    ]),
  );
}

function ruler(range: TimeRange, zone: string, x: Scale, bottom: number): Svg[] {
  // Ticks fall on round times of the zone's own clock.
  const shift = zoneOffset(range.from, zone) * MINUTE;
  const length = range.to - range.from;
  const [start, end] =
    length > 5 * DAY
      ? [0, 10]
      : length > DAY
        ? [5, 16]
        : length > 10 * MINUTE
          ? [11, 16]
          : [11, length > 10 * SECOND ? 19 : 23];
  const ticks = scaleUtc()
    .domain([(range.from + shift) / 1000, (range.to + shift) / 1000])
    .ticks(6)
    .map((date) => date.getTime() * 1000 - shift);
  return [
    svg(
      "text",
      { x: 0, y: 12, fill: "var(--muted)" },
      `From ${wallClock(range.from, zone).slice(0, 10)}, ${zoneLabel(range.from, zone)}`,
    ),
    ...ticks.flatMap((time) => [
      svg("line", { x1: x(time), x2: x(time), y1: 17, y2: bottom, stroke: "var(--line)" }),
      svg(
        "text",
        { x: x(time), y: 12, "text-anchor": x(time) > WIDTH - 40 ? "end" : "middle", fill: "var(--muted)" },
        wallClock(time, zone, "millisecond").slice(start, end),
      ),
    ]),
  ];
}

function drawLane({ object, marks, covered }: PictureLane, range: TimeRange, x: Scale, top: number): Svg {
  const name = shortenMiddle(object.name, Math.max(16, 46 - object.kind.length));
  return svg(
    "g",
    {},
    svg("text", { x: 0, y: top + 14, fill: "var(--muted)" }, shortenMiddle(object.kind, 22)),
    svg("text", { x: LABELS - 8, y: top + 14, "text-anchor": "end" }, svg("title", {}, object.name), name),
    ...gapsIn(range, covered).map(({ from, to }) =>
      svg("rect", { x: x(from), y: top + 1, width: x(to) - x(from), height: ROW - 2, fill: "url(#uncovered)" }),
    ),
    ...marks
      .toSorted(
        (a, b) =>
          Number(a.shape !== "state") - Number(b.shape !== "state") || TONES.indexOf(a.tone) - TONES.indexOf(b.tone),
      )
      .map((mark) => drawMark(mark, x, top)),
  );
}

function drawMark({ start, end, shape, tone, label }: Mark, x: Scale, top: number): Svg {
  const fill = FILLS[tone];
  const tooltip = label ? [svg("title", {}, label)] : [];
  if (shape === "event")
    return svg("circle", { cx: x(start), cy: top + 9, r: 2.5, fill, stroke: "var(--ground)" }, ...tooltip);
  const [y, height] = shape === "state" ? [top + 3, 12] : [top + 16, 2];
  return svg("rect", { x: x(start), y, width: Math.max(2, x(end) - x(start)), height, fill }, ...tooltip);
}
