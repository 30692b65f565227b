import type { Profile } from "../../analysis/profile/profile";
import { greatest, sumOf } from "../../model/collections";
import { type Both, type LogCoverage, mapBoth, otherSide, SIDES, type Side } from "../../model/compare";
import { MINUTE } from "../../model/time";
import { type Recency, recencyOf } from "../recency";
import type { TemplateCount } from "./count-templates";

const FAR_MORE = 5;
const LEAST_FOR_A_RATE = 10;
/** Repeats within less than this are one burst, such as a start-up. */
const SUSTAINED = 5 * MINUTE;
const RECENCY_SCORES: Record<Recency, number> = { recent: 3, earlier: 0, install: -6 };

/** A message that one side alone has, or has far more often. */
export interface Standout {
  component: number;
  /** The same whichever archive is on which side. */
  id: number;
  level: number;
  side: Side;
  /** The index's templates that make it up. */
  templates: Both<TemplateCount[]>;
  counts: Both<number>;
  score: number;
}

/** The most telling first: by level, by whether it still goes on, and by how uneven it is. */
export function standouts(
  groups: Both<TemplateCount[]>[],
  profiles: Both<Profile>,
  coverageOf: (component: number) => Both<LogCoverage>,
): Standout[] {
  const found = groups.flatMap((templates): Standout[] => {
    const all = [...templates.a, ...templates.b];
    const { component, template: id } = greatest(all, ({ template }) => -template) as TemplateCount;
    const counts = mapBoth(templates, (list) => sumOf(list, ({ count }) => count));
    const side = SIDES.find((candidate) => standsOut(candidate, templates[candidate], counts, coverageOf(component)));
    if (!side) return [];
    const { level } = greatest(templates[side], (entry) => entry.level) as TemplateCount;
    const { last } = greatest(templates[side], (entry) => entry.last ?? 0) as TemplateCount;
    const unevenness = Math.log(counts[side] / (1 + counts[otherSide(side)]));
    const score = 4 * Math.max(level, 1) + RECENCY_SCORES[recencyOf(last, profiles[side])] + unevenness;
    return [{ component, id, level, side, templates, counts, score }];
  });
  return found.sort((a, b) => b.score - a.score || a.component - b.component || a.id - b.id);
}

function standsOut(side: Side, templates: TemplateCount[], counts: Both<number>, coverage: Both<LogCoverage>): boolean {
  const other = otherSide(side);
  // An excerpt's silence means nothing, and nor does its rate.
  if (coverage[other].excerpt) return false;
  if (counts[other] === 0) return true;
  if (coverage[side].excerpt || !coverage.a.hours || !coverage.b.hours || counts[side] < LEAST_FOR_A_RATE) return false;
  const rates = mapBoth(counts, (count, at) => count / coverage[at].hours);
  // One burst looks more frequent in the shorter log.
  const beyondOneBurst = counts[side] >= 2 * counts[other] || templates.some(({ span }) => span >= SUSTAINED);
  return beyondOneBurst && rates[side] >= FAR_MORE * rates[other];
}
