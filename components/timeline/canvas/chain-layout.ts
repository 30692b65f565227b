import { formatDuration } from "@/lib/model/time";
import { NARROWEST_BAR } from "./layout";
import type { Step } from "./rows";
import type { Scale } from "./viewport";

//   (1)[ Slow start      ]
//    +----->(2)[ Installer fails ]x
//            +------------------>(3) Operator degraded · 2 min later →

export const BADGE_RADIUS = 8;
/** An effect's number is at least this far right of its cause's, so that the arrows form a tree. */
const INDENT = 24;
/** From a badge's centre to what follows it. */
const BESIDE = BADGE_RADIUS + 4;

export interface PlacedStep {
  step: Step;
  /** The centre of its number. */
  x: number;
  /** Null when the step has no time, or lies out of sight. */
  bar: { left: number; right: number } | null;
  text: string;
  textX: number;
  textInBar: boolean;
}

/** Where each step's number, bar and words go. `steps` has every cause before its effects. */
export function placeSteps(steps: readonly Step[], scale: Scale, widthOf: (text: string) => number): PlacedStep[] {
  const placed = steps.map((step) => wanted(step, steps[(step.cause ?? 0) - 1], scale, widthOf));
  const causeOf = ({ step }: PlacedStep): PlacedStep | undefined => placed[(step.cause ?? 0) - 1];
  for (const effect of placed.toReversed()) {
    const cause = causeOf(effect);
    if (cause && effect.step.range) cause.x = Math.min(cause.x, effect.x - INDENT);
  }
  for (const own of placed) {
    own.x = Math.max(own.x, (causeOf(own)?.x ?? -Infinity) + INDENT, BESIDE);
    own.textX = own.bar ? Math.max(own.textX, own.x + BESIDE) : own.x + BESIDE;
  }
  return placed;
}

/** Its number stands at no time of its own: the step is out of sight, or the tree has moved the number far off. */
export function isDisplaced({ x, bar }: PlacedStep): boolean {
  return !bar || Math.abs(bar.left - BESIDE - x) > 2 * INDENT;
}

/** The place that a step would take if it were alone. */
function wanted(step: Step, cause: Step | undefined, scale: Scale, widthOf: (text: string) => number): PlacedStep {
  const { range, label, failedAt } = step;
  const inWords = (text: string, x = 0): PlacedStep => ({ step, x, bar: null, text, textX: 0, textInBar: false });
  if (!range) return inWords(`${label} · no time recorded`);
  if (range.to < scale.range.from) return inWords(`← ${label}`);
  if (range.from > scale.range.to) {
    const wait = range.from - (cause?.range?.from ?? Infinity);
    const text = wait > 0 ? `${label} · ${formatDuration(wait)} later →` : `${label} →`;
    return inWords(text, scale.width - widthOf(text) - 2 * BESIDE);
  }
  const left = Math.max(scale.x(range.from), -BESIDE);
  const right = Math.max(left + NARROWEST_BAR, Math.min(scale.x(range.to), scale.width + BESIDE));
  const cross = failedAt === null ? Infinity : Math.max(left, scale.x(failedAt));
  const drawn = {
    step,
    x: Math.min(left, cross - BADGE_RADIUS) - BESIDE,
    bar: { left, right },
    text: label,
    textInBar: false,
  };
  const room = widthOf(label) + BESIDE;
  // A bar that begins out of sight has the numbers of its causes over its first part.
  const start = Math.max(left, Math.min(step.number, 4) * INDENT);
  const fits = (from: number, to: number): boolean => Math.min(to, scale.width) - from >= room;
  if (fits(start, Math.min(right, cross - BADGE_RADIUS))) return { ...drawn, textX: left + 7, textInBar: true };
  const afterCross = Math.max(left + 6, cross + BESIDE);
  if (fits(Math.max(start, afterCross), right)) return { ...drawn, textX: afterCross };
  if (fits(right, scale.width)) return { ...drawn, textX: right + BESIDE };
  return { ...drawn, x: left - room - BESIDE, textX: left - room };
}
