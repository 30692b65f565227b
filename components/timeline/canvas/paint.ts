import { formatDuration } from "@/lib/model/time";
import { overlaps, type TimeRange } from "@/lib/model/timeline";
import { RULER_HEIGHT } from "./layout";
import { paintChain } from "./paint-chain";
import { paintHistogram } from "./paint-histogram";
import { paintRows } from "./paint-rows";
import { FONT, fillRect, type Pen, paintTag, placeTag, type Tag, verticalLine } from "./pen";
import type { NoteMark, Scene } from "./scene";

/** A note's flag is this wide at most, and shows as many characters. */
const [FLAG_WIDTH, FLAG_CHARACTERS] = [130, 20];

export function paint(pen: Pen, scene: Scene): void {
  const { scale, colors, top, height, collectedAt, span, selection, gaps } = scene;
  const tagOf = (text: string, x: number): Tag => placeTag(pen, text, x, scale.width);
  const lengthTag = (prefix: string, range: TimeRange | null | undefined): Tag | null =>
    range && range.to > range.from && overlaps(range, scale.range)
      ? tagOf(prefix + formatDuration(range.to - range.from), scale.x(range.from))
      : null;
  const spanTag = lengthTag("", span);
  const gapTags: Tag[] = [];
  for (const tag of gaps.map((gap) => lengthTag(gaps.length > 1 ? "" : "Gap of ", gap))) {
    if (tag && tag.left >= (gapTags.at(-1)?.right ?? 0)) gapTags.push(tag);
  }
  pen.textBaseline = "middle";
  fillRect(pen, colors.panel, 0, 0, scale.width, height);
  paintRows(pen, scene);
  paintChain(pen, scene);
  paintHeader(pen, scene, [spanTag]);
  if (selection) paintBand(pen, scene, selection, colors.ink, 0, 0.3);
  if (typeof collectedAt === "number" && collectedAt >= scale.range.from && collectedAt <= scale.range.to) {
    const x = scale.x(collectedAt);
    verticalLine(pen, colors.muted, x, RULER_HEIGHT, height);
    if (top > RULER_HEIGHT) paintTag(pen, tagOf("Collected", x + 2), RULER_HEIGHT + 10, colors.sunken, colors.muted);
  }
  for (const note of scene.notes ?? []) {
    if (!paintBand(pen, scene, note, colors.note, 0.08, 0.8)) continue;
    const line = note.text.trim().split("\n", 1)[0] ?? "";
    const text = line.length > FLAG_CHARACTERS ? `${line.slice(0, FLAG_CHARACTERS - 1)}…` : line;
    paintTag(pen, tagOf(text, scale.x(note.from)), top - 9, colors.note, colors["on-accent"]);
  }
  if (span) paintBand(pen, scene, span, colors.accent, 0.12, 1);
  for (const tag of gapTags) paintTag(pen, tag, RULER_HEIGHT + 10, colors.critical, colors["on-accent"]);
  if (spanTag) paintTag(pen, spanTag, RULER_HEIGHT / 2, colors.accent, colors["on-accent"]);
}

/** The note whose flag is at this point. */
export function noteAt({ notes = [], scale, top }: Scene, x: number, y: number): NoteMark | undefined {
  if (y < top - 17 || y >= top) return undefined;
  return notes.findLast(({ from, to, text }) => {
    const left = Math.max(0, scale.x(from));
    return to >= scale.range.from && x >= left && x <= left + Math.min(FLAG_WIDTH, 10 + 6.5 * text.length);
  });
}

function paintHeader(pen: Pen, { scale, colors, ticks, top, histogram }: Scene, tags: readonly (Tag | null)[]): void {
  fillRect(pen, colors.panel, 0, 0, scale.width, top);
  fillRect(pen, colors.sunken, 0, 0, scale.width, RULER_HEIGHT);
  pen.font = FONT;
  for (const { time, label } of ticks) {
    const x = scale.x(time);
    verticalLine(pen, colors["line-strong"], x, 5, RULER_HEIGHT);
    pen.fillStyle = colors.muted;
    const end = x + 7 + 6 * label.length;
    const covered = tags.some((tag) => tag && tag.left < end && tag.right > x + 4);
    if (end < scale.width && !covered) pen.fillText(label, x + 5, RULER_HEIGHT / 2 + 1);
  }
  if (histogram) paintHistogram(pen, histogram, scale, colors, [RULER_HEIGHT + 3, top - 1]);
  fillRect(pen, colors.line, 0, RULER_HEIGHT - 1, scale.width, 1);
  fillRect(pen, colors["line-strong"], 0, top - 1, scale.width, 1);
}

/** False when the range is out of sight. */
function paintBand(pen: Pen, scene: Scene, range: TimeRange, color: string, fill: number, edge: number): boolean {
  const { scale, height } = scene;
  if (!overlaps(range, scale.range)) return false;
  const [left, right] = [Math.max(-2, scale.x(range.from)), Math.min(scale.width + 2, scale.x(range.to))];
  fillRect(pen, color, left, RULER_HEIGHT, right - left, height, fill);
  for (const x of new Set([left, right])) verticalLine(pen, color, x, RULER_HEIGHT, height, edge);
  return true;
}
