import { type Mark, type MarkShape, TONES, type Tone } from "@/lib/model/timeline";
import type { CanvasRow } from "./rows";
import type { Scale } from "./viewport";

//            0                                   width
//          0 +-----------------------------------+
//            | ruler                             |
//            | histogram, if there is one        |
//        top +-----------------------------------+
//            | pinned rows                       |
//            | other rows, scrolling under them  |
//     height +-----------------------------------+

export const RULER_HEIGHT = 22;
export const HISTOGRAM_HEIGHT = 34;
export const ROW_HEIGHT = 26;
/** A state shorter than this is drawn as a symbol. */
export const NARROWEST_BAR = 7;

export interface PlacedRow {
  row: CanvasRow;
  /** Its place among all rows. The same lane can be both pinned and in the tree. */
  position: number;
  y: number;
  pinned: boolean;
}

export interface RowLayout {
  top: number;
  height: number;
  scrollTop: number;
  /** How many of the first rows stay in place. They may take half the height; any more scroll. */
  pinned: number;
}

/** The rows in sight, the pinned ones last so that they are drawn over the others. */
export function placeRows(rows: readonly CanvasRow[], { top, height, scrollTop, pinned }: RowLayout): PlacedRow[] {
  const fixed = Math.max(0, Math.min(pinned, rows.length, Math.floor((height - top) / 2 / ROW_HEIGHT)));
  const first = fixed + Math.floor(scrollTop / ROW_HEIGHT);
  const last = Math.ceil((scrollTop + height - top) / ROW_HEIGHT);
  const place = (row: CanvasRow, position: number): PlacedRow => {
    const stays = position < fixed;
    return { row, position, pinned: stays, y: top + position * ROW_HEIGHT - (stays ? 0 : scrollTop) };
  };
  return [
    ...rows.slice(first, last).map((row, offset) => place(row, first + offset)),
    ...rows.slice(0, fixed).map(place),
  ];
}

export function rowAt<Row extends PlacedRow>(placed: readonly Row[], y: number): Row | undefined {
  return placed.findLast((row) => y >= row.y && y < row.y + ROW_HEIGHT);
}

/** Where a mark is drawn. Far-off ends are cut just outside the canvas, where they would lose precision. */
export interface Box {
  mark: Mark;
  left: number;
  right: number;
  /** From the top of its row. */
  top: number;
  height: number;
}

type Strip = readonly [top: number, height: number];
const ALONE: Strip = [5, 16];
const STACKED: Record<MarkShape, Strip> = { state: [2, 15], event: [17, 6], density: [23, 2] };
export const STEP_BAR: Strip = [2, 16];
const UNDER_STEP: Strip = [20, 3];
const OFF_CANVAS = 20;
const TONE_RANKS = Object.fromEntries(TONES.map((tone, rank) => [tone, rank])) as Record<Tone, number>;

/** A row's marks in sight, in drawing order: the worst last, and of equal ones the shortest. */
export function boxesOf(row: CanvasRow, marks: readonly Mark[], scale: Scale): Box[] {
  const hasStates = row.type !== "track" && marks.some(({ shape }) => shape === "state");
  const boxes: Box[] = [];
  for (const mark of marks) {
    if (row.step && (mark.shape !== "state" || mark.tone === "quiet")) continue;
    const [left, right] = [scale.x(mark.start), scale.x(mark.end)];
    if (right < -NARROWEST_BAR || left > scale.width + NARROWEST_BAR) continue;
    const stacked = hasStates || (row.type !== "track" && mark.shape === "density");
    const [top, height] = row.step ? UNDER_STEP : stacked ? STACKED[mark.shape] : ALONE;
    boxes.push({
      mark,
      left: Math.max(left, -OFF_CANVAS),
      right: Math.min(right, scale.width + OFF_CANVAS),
      top,
      height,
    });
  }
  const layer = (box: Box): number => (isSymbol(box) ? TONES.length : 0) + TONE_RANKS[box.mark.tone];
  return boxes.sort((a, b) => layer(a) - layer(b) || b.right - b.left - (a.right - a.left));
}

export function isSymbol({ mark, left, right }: Box): boolean {
  return mark.shape === "state" && mark.tone !== "quiet" && right - left < NARROWEST_BAR;
}

/** The widest stretch of a bar that no later bar hides, which is where its label goes. */
export function visiblePart(boxes: readonly Box[], position: number, width: number): [left: number, right: number] {
  const box = boxes[position] as Box;
  let parts: [number, number][] = [[Math.max(0, box.left), Math.min(width, box.right)]];
  for (const over of boxes.slice(position + 1)) {
    if (over.mark.shape !== "state" || over.right < box.left || over.left > box.right) continue;
    const margin = isSymbol(over) ? NARROWEST_BAR / 2 : 0;
    parts = parts
      .flatMap(([left, right]): [number, number][] => [
        [left, Math.min(right, over.left - margin)],
        [Math.max(left, over.right + margin), right],
      ])
      .filter(([left, right]) => right > left);
  }
  return parts.reduce((widest, part) => (part[1] - part[0] > widest[1] - widest[0] ? part : widest), [0, 0]);
}

const POINTER_SLACK = 4;

/** The mark that a pointer means: the one on top, and of events the one whose first or last time is nearest. */
export function hitTest(boxes: readonly Box[], x: number, yInRow: number): Box | null {
  let best: { box: Box; miss: number } | null = null;
  for (const box of boxes) {
    const across = Math.max(0, box.left - x, x - box.right);
    const down = Math.max(0, box.top - yInRow, yInRow - box.top - box.height);
    const small = box.mark.shape === "event" || isSymbol(box);
    if (across > (small ? POINTER_SLACK : 0) || down > POINTER_SLACK) continue;
    const toEnd = Math.min(Math.abs(x - box.left), Math.abs(x - box.right));
    const miss = 10 * down + (small ? Math.min(toEnd, POINTER_SLACK + 1) : POINTER_SLACK + 1);
    if (!best || miss <= best.miss) best = { box, miss };
  }
  return best?.box ?? null;
}
