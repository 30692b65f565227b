import type { LogSource } from "../../model/logs";
import type { Micros } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";

// Lines of one shape differ in digits alone, so a pattern that names no digit matches all of them or none.
// It need only be tried on each shape's first line, and those are a fraction of the text.

interface Range {
  from?: Micros;
  to?: Micros;
}

/** Below this share of their files' lines, reading the chosen lines costs less than reading all the shapes. */
const NARROW = 0.25;

export function isDigitBlind(pattern: string): boolean {
  return !/\d/.test(pattern);
}

/** The sources that hold the first lines of these sources' shapes, or null if too few of their lines are wanted. */
export function shapeSources(index: ArchiveIndex, sources: readonly LogSource[], range: Range): LogSource[] | null {
  const paths = new Set(sources.map((source) => source.path));
  const ofFiles = index.sources.filter((source) => paths.has(source.path));
  const held = ofFiles.reduce((sum, source) => sum + source.lines, 0);
  const wanted = sources.reduce((sum, source) => sum + source.lines * shareWithin(source, range), 0);
  return wanted > NARROW * held ? ofFiles : null;
}

function shareWithin({ first, last }: LogSource, { from, to }: Range): number {
  if (first === null || last === null || first === last) return 1;
  return Math.max(0, Math.min(last, to ?? last) - Math.max(first, from ?? first)) / (last - first);
}
