import type { LogSource } from "../../model/logs";
import type { Micros } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";
import { type TextQuery, toPattern } from "./text-match";

// Lines of one shape differ in digits alone, so a pattern that names no digit matches all of them or none.
// It need only be tried on each shape's first line, and those are a fraction of the text.

export interface TextTest {
  pattern: string;
  wanted: boolean;
}

export interface TextPlan {
  /** To try on the first line of each shape. */
  onShapes: TextTest[];
  /** To try on every line whose shape passed. */
  onLines: TextTest[];
}

/** Below this share of their files' lines, reading the chosen lines costs less than reading all the shapes. */
const NARROW = 0.2;

export function planText(query: TextQuery, byShape: boolean): TextPlan {
  const plan: TextPlan = { onShapes: [], onLines: [] };
  const add = (words: string | undefined, wanted: boolean): void => {
    if (!words) return;
    const pattern = toPattern(words, query.regex);
    const exact = byShape && !/\d/.test(pattern);
    (exact ? plan.onShapes : plan.onLines).push({ pattern, wanted });
    // A literal with its digits left open still rules out most shapes, unless digits are all it has.
    if (byShape && !exact && wanted && !query.regex && /\D/.test(words)) {
      plan.onShapes.push({ pattern: pattern.replace(/\d/g, "\\d"), wanted });
    }
  };
  add(query.q, true);
  for (const words of query.exclude ?? []) add(words, false);
  return plan;
}

/** The sources that hold the first lines of these sources' shapes, or null if too few of their lines are wanted. */
export function shapeSources(
  index: ArchiveIndex,
  sources: readonly LogSource[],
  range: { from?: Micros; to?: Micros },
): LogSource[] | null {
  const paths = new Set(sources.map((source) => source.path));
  const ofFiles = index.sources.filter((source) => paths.has(source.path));
  const held = ofFiles.reduce((sum, source) => sum + source.lines, 0);
  const wanted = sources.reduce((sum, source) => sum + source.lines * shareWithin(source, range), 0);
  return wanted > NARROW * held ? ofFiles : null;
}

function shareWithin({ first, last }: LogSource, { from, to }: { from?: Micros; to?: Micros }): number {
  if (first === null || last === null || first === last) return 1;
  return Math.max(0, Math.min(last, to ?? last) - Math.max(first, from ?? first)) / (last - first);
}
