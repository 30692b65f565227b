import { scaleUtc } from "d3-scale";
import type { ObjectRef } from "../../model/contract";
import type { ChainLink } from "../../model/findings";
import { shortenMiddle } from "../../model/format";
import { DAY, MINUTE, type Micros, parseTime, SECOND } from "../../model/time";
import { gapsIn, type LaneMarks, laneId, type Mark, type TimeRange, TONES, type Tone } from "../../model/timeline";
import { wallClock, zoneLabel, zoneOffset } from "../../model/zone";
import { type Svg, svg } from "./svg";

export interface PictureOptions {
  zone: string;
  /** By default, the stretch on which the timeline opens. */
  range?: TimeRange;
  /** A finding's chain: its lanes are drawn first, whatever their health, with each step's number where it starts. */
  chain?: readonly Pick<ChainLink, "object" | "start" | "gaps">[];
  /** Numbered flags above the lanes, for notes. */
  flags?: readonly { time: Micros; label: string }[];
}

export interface PictureLane extends LaneMarks {
  object: ObjectRef;
}

const [WIDTH, LABELS, TOP, ROW] = [990, 310, 38, 20];
export const PLOT = WIDTH - LABELS - 10;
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

type Scale = (time: Micros) => number;

export function drawLanes(
  lanes: readonly PictureLane[],
  range: TimeRange,
  { zone, chain = [], flags = [] }: PictureOptions,
): Svg {
  const x: Scale = (time) => LABELS + PLOT * Math.min(1, Math.max(0, (time - range.from) / (range.to - range.from)));
  const bottom = TOP + lanes.length * ROW;
  const steps = chain.flatMap(({ object, start }, position) => {
    const [row, time] = [lanes.findIndex((lane) => object && lane.id === laneId(object)), parseTime(start)];
    return row < 0 || time === null ? [] : { number: position + 1, row, at: x(time) };
  });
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
    ...chain.flatMap(({ gaps }) => gaps).flatMap((gap) => shadeGap(gap, range, x, bottom)),
    ...steps.flatMap((step, position) => {
      const crowding = steps
        .slice(position + 1)
        .filter(({ row, at }) => row === step.row && Math.abs(at - step.at) < 16);
      return stepNumber(step.number, step.at - 16 * crowding.length, TOP + step.row * ROW);
    }),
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

function shadeGap(gap: ChainLink["gaps"][number], range: TimeRange, x: Scale, bottom: number): Svg[] {
  const [start, end] = [parseTime(gap.start), parseTime(gap.end)];
  if (start === null || end === null || end < range.from || start > range.to) return [];
  const band = { x: x(start), y: TOP, width: Math.max(2, x(end) - x(start)), height: bottom - TOP };
  return [svg("rect", { ...band, fill: FILLS.critical, opacity: 0.35 }, svg("title", {}, "Gap"))];
}

/** Just before the moment, so that it hides no short failure. */
function stepNumber(step: number, at: number, top: number): Svg[] {
  return [
    svg("circle", { cx: at - 9, cy: top + 9, r: 7.5, fill: "var(--ink)" }),
    svg(
      "text",
      { x: at - 9, y: top + 13, "text-anchor": "middle", "font-size": 10, fill: "var(--ground)" },
      String(step),
    ),
  ];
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
    ...stateLabels(marks, x, top),
  );
}

/** Words on the unhealthy bars that have room, since paper has no tooltips and may have no colour. */
function stateLabels(marks: readonly Mark[], x: Scale, top: number): Svg[] {
  const taken: [number, number][] = [];
  return marks
    .filter(({ shape, tone, label }) => shape === "state" && label && (tone === "warning" || tone === "critical"))
    .toSorted((a, b) => TONES.indexOf(b.tone) - TONES.indexOf(a.tone))
    .flatMap(({ start, end, label }) => {
      const [left, right] = [x(start), x(end)];
      if (right - left < label.length * 6 + 8 || taken.some(([from, to]) => left < to && right > from)) return [];
      taken.push([left, right]);
      return svg("text", { x: left + 4, y: top + 12.5, "font-size": 10, fill: "#000" }, label);
    });
}

function drawMark({ start, end, shape, tone, label }: Mark, x: Scale, top: number): Svg {
  const fill = FILLS[tone];
  const tooltip = label ? [svg("title", {}, label)] : [];
  if (shape === "event")
    return svg("circle", { cx: x(start), cy: top + 9, r: 2.5, fill, stroke: "var(--ground)" }, ...tooltip);
  const [y, height] = shape === "state" ? [top + 3, 12] : [top + 16, 2];
  return svg("rect", { x: x(start), y, width: Math.max(2, x(end) - x(start)), height, fill }, ...tooltip);
}
