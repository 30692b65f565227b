import { SECOND } from "@/lib/model/time";
import { gapsIn, type Tone } from "@/lib/model/timeline";
import { type Box, isSymbol, ROW_HEIGHT, visiblePart } from "./layout";
import { BOLD_FONT, FONT, fillRect, fitText, hatchOf, type Pen, traceSymbol, verticalLine } from "./pen";
import type { Colors, Scene } from "./scene";

type Row = Scene["rows"][number];

interface Look {
  /** A bar's inside, its outline (and a symbol's colour), and its label. */
  fill: string;
  edge: string;
  ink: string;
}

/** Trouble is solid, and all else pale, so that the eye finds it among hundreds of bars. */
export function looksOf(colors: Colors): Record<Tone, Look> {
  return {
    quiet: { fill: colors["neutral-fill"], edge: colors["neutral-fill"], ink: colors.muted },
    neutral: { fill: colors.sunken, edge: colors["line-strong"], ink: colors.muted },
    good: { fill: colors["ok-soft"], edge: colors["ok-fill"], ink: colors.ok },
    busy: { fill: colors["info-soft"], edge: colors["info-fill"], ink: colors.info },
    warning: { fill: colors["warning-fill"], edge: colors["warning-fill"], ink: "#241700" },
    critical: { fill: colors["critical-fill"], edge: colors["critical-fill"], ink: "#ffffff" },
  };
}

export function paintRows(pen: Pen, scene: Scene): void {
  const looks = looksOf(scene.colors);
  for (const row of scene.rows) {
    paintGround(pen, scene, row);
    for (const [position, box] of row.boxes.entries()) {
      const look = looks[box.mark.tone];
      if (row.row.step)
        fillRect(pen, look.edge, box.left, row.y + box.top, Math.max(2, box.right - box.left), box.height);
      else if (box.mark.shape === "density") paintDensity(pen, box, row.y, look);
      else if (box.mark.shape === "event") paintEvent(pen, box, row.y, look, scene.colors);
      else if (isSymbol(box)) paintSymbol(pen, box, row.y, look, scene.colors);
      else paintBar(pen, scene, row, position, look);
    }
    paintSelection(pen, scene, row);
  }
  const lastPinned = scene.rows.findLast(({ pinned }) => pinned);
  if (lastPinned) fillRect(pen, scene.colors["line-strong"], 0, lastPinned.y + ROW_HEIGHT - 1, scene.scale.width, 1);
}

function paintGround(pen: Pen, { scale, colors, ticks, gaps }: Scene, { row, y, lane }: Row): void {
  fillRect(pen, row.type === "group" ? colors.sunken : colors.panel, 0, y, scale.width, ROW_HEIGHT);
  for (const { time } of ticks) verticalLine(pen, colors.line, scale.x(time), y, y + ROW_HEIGHT, 0.55);
  // A link is evidence of its own, whatever its lane covers.
  if (lane && !row.step) {
    const known = { from: Math.max(scale.range.from, lane.loaded.from), to: Math.min(scale.range.to, lane.loaded.to) };
    pen.fillStyle = hatchOf(pen, colors["line-strong"]);
    pen.globalAlpha = 0.7;
    for (const { from, to } of gapsIn(known, lane.covered)) {
      pen.fillRect(scale.x(from), y, scale.x(to) - scale.x(from), ROW_HEIGHT);
    }
    pen.globalAlpha = 1;
  }
  fillRect(pen, colors.line, 0, y + ROW_HEIGHT - 1, scale.width, 1, 0.7);
  for (const gap of gaps) {
    const [left, right] = [Math.max(-2, scale.x(gap.from)), Math.min(scale.width + 2, scale.x(gap.to))];
    fillRect(pen, colors["critical-fill"], left, y, right - left, ROW_HEIGHT, 0.14);
    for (const x of [left, right]) verticalLine(pen, colors["critical-fill"], x, y, y + ROW_HEIGHT, 0.6);
  }
}

function paintBar(pen: Pen, scene: Scene, { row, y, boxes }: Row, position: number, look: Look): void {
  const { mark, left, right, top, height } = boxes[position] as Box;
  const middle = y + top + height / 2;
  if (mark.tone === "quiet") {
    const base = row.type === "track" ? y + top + height - 1 : middle;
    fillRect(pen, look.fill, left, Math.round(base), right - left, 1);
    verticalLine(pen, look.fill, left, base - 3, base + 3);
    if (row.type !== "track") return;
  } else if (row.type === "group") {
    // A summary of many lanes: thin, so that it is not taken for one object's state.
    const thickness = mark.tone === "critical" ? 6 : 3;
    fillRect(pen, look.fill, left, middle + 2 - thickness / 2, right - left, thickness, 0.8);
    return;
  } else {
    pen.beginPath();
    pen.roundRect(Math.round(left) + 0.5, y + top + 0.5, Math.round(right) - Math.round(left) - 1, height - 1, 3);
    pen.fillStyle = look.fill;
    pen.fill();
    pen.strokeStyle = look.fill === look.edge ? scene.colors.panel : look.edge;
    pen.stroke();
  }
  if (right - left < 14) return;

  let [from, to] = visiblePart(boxes, position, scene.scale.width);
  const trouble = mark.tone === "warning" || mark.tone === "critical";
  pen.fillStyle = look.ink;
  if (trouble && to - from >= 14) {
    traceSymbol(pen, mark.tone, from + 8, middle, 3.5);
    pen.fill();
    from += 10;
  }
  pen.font = trouble ? BOLD_FONT : FONT;
  fitText(pen, mark.label, from + 5, middle + 0.5, to - from - 8);
}

function paintSymbol(pen: Pen, { mark, left, right, top, height }: Box, y: number, look: Look, colors: Colors): void {
  traceSymbol(pen, mark.tone, (left + right) / 2, y + top + height / 2, 6);
  pen.fillStyle = look.edge;
  pen.fill();
  pen.strokeStyle = colors.panel;
  pen.stroke();
}

/** Only the first and last times of a repeated event are known, so a thin line joins them. */
function paintEvent(pen: Pen, { mark, left, right, top, height }: Box, y: number, look: Look, colors: Colors): void {
  const middle = y + top + height / 2;
  const warning = mark.tone === "warning";
  const color = warning ? look.edge : colors.muted;
  const repeated = right - left > 3;
  if (repeated) fillRect(pen, color, left, Math.floor(middle), right - left, 1, warning ? 0.7 : 0.2);
  for (const x of repeated ? [left, right] : [left]) {
    if (warning) {
      traceSymbol(pen, mark.tone, x, middle, Math.min(4.5, height / 2 + 0.5));
      pen.fillStyle = color;
      pen.fill();
    } else fillRect(pen, color, Math.round(x), middle - height / 3, 1.5, (2 * height) / 3, 0.65);
  }
}

/** From faint at a line a minute to solid at a hundred a second. */
function paintDensity(pen: Pen, { mark, left, right, top, height }: Box, y: number, look: Look): void {
  const perMinute = (mark.count * 60 * SECOND) / Math.max(1, mark.end - mark.start);
  const share = Math.min(1, Math.max(0.15, Math.log10(1 + perMinute) / 3.8));
  const tall = height > 4;
  const drawn = tall ? Math.max(2, height * share) : height;
  fillRect(
    pen,
    look.fill,
    left,
    y + top + height - drawn,
    Math.max(1, right - left),
    drawn,
    tall ? 0.85 : 0.25 + 0.75 * share,
  );
}

function paintSelection(pen: Pen, { selection, selectedId, scale, colors }: Scene, { row, y, boxes }: Row): void {
  const exact = row.type === "group" ? undefined : boxes.find(({ mark }) => mark.id === selectedId && mark.items === 1);
  const merged = !row.step &&
    selection?.rows.includes(row.id) && {
      left: Math.max(-20, scale.x(selection.from)),
      right: Math.min(scale.width + 20, scale.x(selection.to)),
      top: 2,
      height: ROW_HEIGHT - 5,
    };
  const box = exact ?? merged;
  if (!box || box.right < box.left) return;
  const margin = box.right - box.left < 10 ? 6 : 1;
  pen.beginPath();
  pen.roundRect(box.left - margin, y + box.top - 1, box.right - box.left + 2 * margin, box.height + 2, 4);
  pen.strokeStyle = colors.ink;
  pen.lineWidth = 2;
  pen.stroke();
  pen.lineWidth = 1;
}
