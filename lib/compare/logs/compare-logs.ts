import { LOG_COMPONENTS_FILE, type LogComponentSources } from "../../analysis/profile/log-components";
import { NameMasker } from "../../analysis/profile/names";
import type { Profile } from "../../analysis/profile/profile";
import { awaitBoth, byText, greatest, pairItems } from "../../model/collections";
import {
  type Both,
  type LogComparison,
  type LogComponent,
  mapBoth,
  type Side,
  type TemplateDifference,
} from "../../model/compare";
import { LOG_LEVELS, type LogLevel } from "../../model/contract";
import { quoteLine } from "../../model/evidence";
import { templateOf } from "../../parse/log/template";
import type { ArchiveIndex } from "../../store/archive-index";
import { fetchTexts, SAMPLE_CHARACTERS } from "../../store/logs/log-rows";
import { readProfiles } from "../compare-profiles";
import { memoPair } from "../pair-memo";
import { countTemplates } from "./count-templates";
import { pairTemplates, withoutNames } from "./pair-templates";
import { type Standout, standouts } from "./standing-out";

/** A row's link to its lines names no more of the index's templates than this. */
const MOST_PATTERNS = 50;

export interface LogQuery {
  component?: string;
  /** A literal in the component's name, ignoring case. */
  q?: string;
  side?: Side;
  level?: LogLevel;
  limit: number;
  /** The id of a row that is to be listed, however far down it is. */
  row?: string;
}

type ComponentPair = [name: string, sides: Both<LogComponentSources | null>];

/** Per component, the templates that one side alone has, or has far more often per hour covered. */
export async function compareLogs(
  indexes: Both<ArchiveIndex>,
  query: LogQuery,
  signal?: AbortSignal,
): Promise<LogComparison> {
  const components = await awaitBoth(indexes, (index) => index.json<LogComponentSources[]>(LOG_COMPONENTS_FILE));
  const pairs = pairItems(components, ({ name }) => name);
  const profiles = await readProfiles(indexes);
  const maskers = mapBoth(profiles, ({ names }) => new NameMasker(names));
  // Shared between requests, so no one request's signal may end it.
  const all = await memoPair(indexes, "log-tallies", () => findStandouts(indexes, pairs, profiles, maskers));

  const words = query.q?.toLowerCase() ?? "";
  const named = pairs.map(([name]) => name.toLowerCase().includes(words));
  const least = LOG_LEVELS.indexOf(query.level ?? "debug");
  const tallies = all.filter(
    ({ component, level, side }) => named[component] && level >= least && side === (query.side ?? side),
  );
  const chosen = tallies.filter(
    ({ component }) => query.component === undefined || pairs[component]?.[0] === query.component,
  );
  const linked = chosen.findIndex(({ component, id }) => `${pairs[component]?.[0]}:${id}` === query.row);
  return {
    components: componentList(pairs, tallies).filter(({ name }) => name.toLowerCase().includes(words)),
    total: chosen.length,
    templates: await describe(indexes, pairs, maskers, chosen.slice(0, Math.max(query.limit, linked + 1)), signal),
  };
}

/** In the order of their most telling template; then those that are alike, and those that one side lacks. */
function componentList(pairs: ComponentPair[], tallies: Standout[]): LogComponent[] {
  const entries = pairs.map(([name, sides]) => ({
    first: tallies.length + (sides.a && sides.b ? 0 : 1),
    component: {
      name,
      coverage: mapBoth(sides, (side) => side && { hours: side.hours, excerpt: side.excerpt }),
      templates: { a: 0, b: 0 },
    },
  }));
  tallies.forEach(({ component, side }, position) => {
    const entry = entries[component] as (typeof entries)[number];
    entry.first = Math.min(entry.first, position);
    entry.component.templates[side] += 1;
  });
  return entries
    .sort((a, b) => a.first - b.first || byText(a.component.name, b.component.name))
    .map(({ component }) => component);
}

async function findStandouts(
  indexes: Both<ArchiveIndex>,
  pairs: ComponentPair[],
  profiles: Both<Profile>,
  maskers: Both<NameMasker>,
): Promise<Standout[]> {
  const shared = new Map(pairs.flatMap(([, { a, b }], component) => (a && b ? [[component, { a, b }]] : [])));
  if (shared.size === 0) return [];
  const counts = await awaitBoth(indexes, (index, side) =>
    countTemplates(
      index,
      new Map([...shared].flatMap(([component, pair]) => pair[side].sources.map((id) => [id, component]))),
    ),
  );
  const groups = await pairTemplates(indexes, counts, maskers);
  return standouts(groups, profiles, (component) => shared.get(component) as Both<LogComponentSources>);
}

async function describe(
  indexes: Both<ArchiveIndex>,
  pairs: ComponentPair[],
  maskers: Both<NameMasker>,
  tallies: Standout[],
  signal?: AbortSignal,
): Promise<TemplateDifference[]> {
  const samples = await awaitBoth(indexes, async (index, side) => {
    const present = tallies.flatMap((tally) => {
      const first = greatest(tally.templates[side], ({ count }) => count);
      return first ? { tally, ...first } : [];
    });
    const texts = await fetchTexts(index, present, signal, SAMPLE_CHARACTERS);
    return new Map(present.map((sample, position) => [sample.tally, { ...sample, text: texts[position] ?? "" }]));
  });
  return tallies.map((tally) => {
    const [component, sides] = pairs[tally.component] as ComponentPair;
    const uses = mapBoth(sides, (covered, side) => {
      const [count, sample] = [tally.counts[side], samples[side].get(tally)];
      const path = sample && indexes[side].sourceById.get(sample.source)?.path;
      return {
        count,
        perHour: covered?.hours && !covered.excerpt ? count / covered.hours : null,
        sample: sample && path ? { path, line: sample.line, text: quoteLine(sample.text) } : null,
        patterns: tally.templates[side].slice(0, MOST_PATTERNS).map(({ template }) => template),
      };
    });
    const { text = "", head } = samples[tally.side].get(tally) ?? {};
    const template = templateOf(withoutNames(text.slice(head), maskers[tally.side]));
    const level = LOG_LEVELS[tally.level] ?? "info";
    return { id: `${component}:${tally.id}`, component, template, level, side: tally.side, uses };
  });
}
