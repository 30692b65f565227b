import {
  type Both,
  type LogComparison,
  type LogComponent,
  mapBoth,
  otherSide,
  SIDES,
  type Side,
  type TemplateDifference,
} from "../../model/compare";
import { LOG_LEVELS, type LogLevel } from "../../model/contract";
import { quoteLine } from "../../model/evidence";
import type { LogSource } from "../../model/logs";
import { MINUTE, parseTime } from "../../model/time";
import { templateOf } from "../../parse/log/template";
import type { ArchiveIndex } from "../../store/archive-index";
import { fetchTexts } from "../../store/log-rows";
import { LineFlag, NO_TIME } from "../../store/tables";
import { awaitBoth, byText, pairItems } from "./collections";
import { memoPair } from "./pair-memo";
import { LOG_COMPONENTS_FILE, type LogComponentSources } from "./profile/log-components";

const FAR_MORE = 5;
const LEAST_FOR_A_RATE = 10;
/** Repeats within less than this are one burst, such as a start-up. */
const SUSTAINED = 5 * MINUTE;

/** A message written this close to collection may still be being written, and ranks higher. */
const RECENT = 10 * MINUTE;

export interface LogQuery {
  component?: string;
  /** A literal in the component's name, ignoring case. */
  q?: string;
  side?: Side;
  level?: LogLevel;
  limit: number;
}

type ComponentPair = [name: string, sides: Both<LogComponentSources | null>];

/** A template that differs, with each side's count and first line. `component` is a position among the pairs. */
interface Tally extends Record<`${Side}_${"count" | "source" | "line" | "head"}`, number> {
  component: number;
  template: number;
  level: number;
  side: Side;
}

/** Per component, the templates that one side alone has, or has far more often per hour covered. */
export async function compareLogs(
  indexes: Both<ArchiveIndex>,
  query: LogQuery,
  signal?: AbortSignal,
): Promise<LogComparison> {
  const components = await awaitBoth(indexes, (index) => index.json<LogComponentSources[]>(LOG_COMPONENTS_FILE));
  const pairs = pairItems(components, ({ name }) => name);
  // Shared between requests, so no one request's signal may end it.
  const all = await memoPair(indexes, "log-tallies", () => differingTemplates(indexes, pairs));

  const words = query.q?.toLowerCase() ?? "";
  const named = pairs.map(([name]) => name.toLowerCase().includes(words));
  const least = LOG_LEVELS.indexOf(query.level ?? "debug");
  const tallies = all.filter(
    ({ component, level, side }) => named[component] && level >= least && side === (query.side ?? side),
  );
  const chosen = tallies.filter(
    ({ component }) => query.component === undefined || pairs[component]?.[0] === query.component,
  );
  return {
    components: componentList(pairs, tallies).filter(({ name }) => name.toLowerCase().includes(words)),
    total: chosen.length,
    templates: await describe(indexes, pairs, chosen.slice(0, query.limit), signal),
  };
}

/** In the order of their most telling template; then those that are alike, and those that one side lacks. */
function componentList(pairs: ComponentPair[], tallies: Tally[]): LogComponent[] {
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

async function differingTemplates(indexes: Both<ArchiveIndex>, pairs: ComponentPair[]): Promise<Tally[]> {
  const shared = pairs.flatMap(([, { a, b }], component) => (a && b ? { component, a, b } : []));
  if (shared.length === 0) return [];
  const coverage = shared.map(
    ({ component, a, b }) => `(${component}, ${a.hours}, ${a.excerpt}, ${b.hours}, ${b.excerpt})`,
  );
  const members = mapBoth(indexes, (_, side) =>
    shared.flatMap((pair) => pair[side].sources.map((id) => [id, pair.component] as const)),
  );
  const columns = SIDES.flatMap((side) =>
    ["count", "source", "line", "head"].map((name) => `coalesce(${side}.${name}, 0) AS ${side}_${name}`),
  );
  return indexes.a.database.all<Tally>(
    `WITH a AS (${templatesSql(indexes.a, members.a, "a")}), b AS (${templatesSql(indexes.b, members.b, "b")}),
     covered(component, a_hours, a_excerpt, b_hours, b_excerpt) AS (VALUES ${coverage.join(", ")}),
     judged AS (
       SELECT component, template, greatest(a.level, b.level) AS level, ${columns.join(", ")},
         CASE WHEN ${standsOutSql("a")} THEN 'a' WHEN ${standsOutSql("b")} THEN 'b' END AS side,
         coalesce(if(side = 'a', a.recent, b.recent), false) AS recent
       FROM a FULL JOIN b USING (component, template) JOIN covered USING (component))
     FROM judged WHERE side IS NOT NULL
     ORDER BY 4 * greatest(level, 1) + 3 * recent::INTEGER
       + ln(greatest(a_count, b_count) / (1 + least(a_count, b_count))) DESC, component, template`,
    {
      ...mapBoth(members, (list) => list.map(([id]) => id).join()),
      a_components: members.a.map(([, component]) => component).join(),
      b_components: members.b.map(([, component]) => component).join(),
    },
  );
}

/** Reads no text. Continuation lines belong to the entry before them, and template 0 has no words. */
function templatesSql(index: ArchiveIndex, members: readonly (readonly [number, number])[], side: Side): string {
  const sources = members.map(([id]) => index.sourceById.get(id) as LogSource);
  return `SELECT component, template, sum(count)::BIGINT AS count, max(level) AS level, max(span) AS span,
      max(last) > ${(parseTime(index.manifest.collectedAt) ?? NO_TIME) - RECENT} AS recent,
      min(source) AS source, arg_min(line, source) AS line, arg_min(head, source) AS head
    FROM (
      SELECT source, template, count(*) AS count, max(level) AS level, min(line) AS line, arg_min(head, line) AS head,
        max(nullif(time, ${NO_TIME})) AS last, coalesce(last - min(time), 0) AS span
      FROM ${index.logRows(sources)} WHERE flags & ${LineFlag.continuation} = 0 AND template <> 0 GROUP BY ALL)
    JOIN (SELECT unnest(string_split($${side}, ','))::BIGINT AS source, unnest(string_split($${side}_components, ','))::INTEGER AS component)
      USING (source)
    GROUP BY ALL`;
}

/**
 * An excerpt's silence means nothing, and nor does its rate. One burst looks more frequent in the shorter log,
 * so a rate counts only if the message is sustained or its count is greater too.
 */
function standsOutSql(side: Side): string {
  const other = otherSide(side);
  return `NOT ${other}_excerpt AND (${other}.count IS NULL OR (
    NOT ${side}_excerpt AND ${side}_hours > 0 AND ${other}_hours > 0 AND ${side}.count >= ${LEAST_FOR_A_RATE}
    AND ${side}.count / ${side}_hours >= ${FAR_MORE} * ${other}.count / ${other}_hours
    AND (${side}.span >= ${SUSTAINED} OR ${side}.count >= 2 * ${other}.count)))`;
}

async function describe(
  indexes: Both<ArchiveIndex>,
  pairs: ComponentPair[],
  tallies: Tally[],
  signal?: AbortSignal,
): Promise<TemplateDifference[]> {
  const texts = await awaitBoth(indexes, async (index, side) => {
    const present = tallies.filter((tally) => tally[`${side}_count`] > 0);
    const refs = present.map((tally) => ({ source: tally[`${side}_source`], line: tally[`${side}_line`] }));
    const found = await fetchTexts(index, refs, signal);
    return new Map(present.map((tally, position) => [tally, found[position] ?? ""]));
  });
  return tallies.map((tally) => {
    const [component, sides] = pairs[tally.component] as ComponentPair;
    const uses = mapBoth(sides, (covered, side) => {
      const [count, text] = [tally[`${side}_count`], texts[side].get(tally)];
      const path = indexes[side].sourceById.get(tally[`${side}_source`])?.path;
      return {
        count,
        perHour: covered?.hours && !covered.excerpt ? count / covered.hours : null,
        sample:
          text === undefined || path === undefined
            ? null
            : { path, line: tally[`${side}_line`], text: quoteLine(text) },
      };
    });
    const message = (texts[tally.side].get(tally) ?? "").slice(tally[`${tally.side}_head`]);
    const level = LOG_LEVELS[tally.level] ?? "info";
    return { component, hash: tally.template, template: templateOf(message), level, side: tally.side, uses };
  });
}
