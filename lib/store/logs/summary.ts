import type { Buckets, FacetCount, LogSummary } from "../../model/api/explore";
import { LOG_LEVELS } from "../../model/contract";
import type { LogSource } from "../../model/logs";
import type { ArchiveIndex } from "../archive-index";
import { auditFieldsSql } from "./audit";
import { bucketing } from "./buckets";
import { AUDIT_FILTERS, type AuditFilter, type LogFilter, pickSources, rowFilter, withinRange } from "./filter";
import { checkPatterns } from "./text-match";
import { logTotals } from "./totals";

type Dimension = "source" | "bucket" | AuditFilter;

interface Tally {
  dimension: Dimension;
  id: number;
  value: string | null;
  level: number;
  count: number;
}

const MOST_VALUES = 500;
const WARNING = LOG_LEVELS.indexOf("warning");

/** The histogram and all counts for a filter, from one scan. */
export async function summariseLogs(
  index: ArchiveIndex,
  filter: LogFilter,
  bucketCount: number,
  signal?: AbortSignal,
): Promise<LogSummary> {
  await checkPatterns(index.database, filter);
  const sources = withinRange(pickSources(index, filter), filter);
  const { condition, parameters, parts } = await rowFilter(index, sources, filter);
  const buckets = bucketing(sources, filter, bucketCount);
  const auditFields = sources.length > 0 && sources.every((source) => source.kind === "audit") ? AUDIT_FILTERS : [];
  const dimensions = ["source", "bucket", ...auditFields];
  const tallies = await index.database.all<Tally>(
    `SELECT CASE ${dimensions.map((name) => `WHEN grouping("${name}") = 0 THEN '${name}'`).join(" ")} END AS dimension,
       coalesce(source, bucket) AS id, coalesce(${[...auditFields.map((name) => `"${name}"`), "NULL"].join(", ")}) AS value,
       level, count(*) AS count
     FROM (
       SELECT source, line, level, ${buckets.sql} AS bucket FROM ${index.logRows(sources, parts)} WHERE ${condition}
     ) ${auditFields.length > 0 ? `LEFT JOIN ${auditFieldsSql(index, sources)} USING (source, line)` : ""}
     GROUP BY GROUPING SETS (${dimensions.map((name) => `("${name}", level)`).join(", ")})`,
    parameters,
    signal,
  );
  const along = (dimension: Dimension): Tally[] => tallies.filter((tally) => tally.dimension === dimension);
  const bySource = sumBy(along("source"), (tally) => tally.id);
  const byLevel = sumBy(along("bucket"), (tally) => tally.level);
  const total = [...byLevel.values()].reduce((sum, count) => sum + count, 0);
  const searched = sources.reduce((sum, source) => sum + source.lines, 0);
  logTotals.set(index, filter, total);

  const bySourceField = (field: "namespace" | "pod" | "container" | "unit"): FacetCount[] =>
    ranked(countSources(sources, bySource, field).filter(({ value, count }) => value !== null && count > 0));
  const byAuditField = (field: AuditFilter): FacetCount[] =>
    ranked([...sumBy(along(field), (tally) => tally.value)].map(([value, count]) => ({ value, count, searched })));
  return {
    total,
    untimed: sumBy(along("bucket"), (tally) => tally.id).get(-1) ?? 0,
    histogram: buckets.range && histogramOf(buckets.range, along("bucket")),
    counts: {
      node: await countNodes(index, sources, bySource),
      namespace: bySourceField("namespace"),
      pod: bySourceField("pod"),
      container: bySourceField("container"),
      unit: bySourceField("unit"),
      level: LOG_LEVELS.map((value, level) => ({ value, count: byLevel.get(level) ?? 0, searched })).reverse(),
    },
    audit: auditFields.length
      ? {
          user: byAuditField("user"),
          verb: byAuditField("verb"),
          resource: byAuditField("resource"),
          status: byAuditField("status"),
        }
      : null,
  };
}

function sumBy<Key>(tallies: readonly Tally[], keyOf: (tally: Tally) => Key): Map<Key, number> {
  const sums = new Map<Key, number>();
  for (const tally of tallies) sums.set(keyOf(tally), (sums.get(keyOf(tally)) ?? 0) + tally.count);
  return sums;
}

function histogramOf(range: Buckets, tallies: readonly Tally[]): LogSummary["histogram"] {
  const series = (counted: (level: number) => boolean): number[] => {
    const sums = sumBy(
      tallies.filter((tally) => counted(tally.level)),
      (tally) => tally.id,
    );
    return Array.from({ length: range.buckets }, (_, bucket) => sums.get(bucket) ?? 0);
  };
  return {
    ...range,
    counts: series(() => true),
    warnings: series((level) => level === WARNING),
    errors: series((level) => level > WARNING),
  };
}

function countSources(
  sources: readonly LogSource[],
  bySource: ReadonlyMap<number, number>,
  field: "node" | "namespace" | "pod" | "container" | "unit",
): FacetCount[] {
  const counts = new Map<string | null, FacetCount>();
  for (const source of sources) {
    const value = source[field];
    const entry = counts.get(value) ?? { value, count: 0, searched: 0 };
    entry.count += bySource.get(source.id) ?? 0;
    entry.searched += source.lines;
    counts.set(value, entry);
  }
  return [...counts.values()];
}

/** Every node is listed: that a message is absent from the others is often the point. */
async function countNodes(
  index: ArchiveIndex,
  sources: readonly LogSource[],
  bySource: ReadonlyMap<number, number>,
): Promise<FacetCount[]> {
  const counts = countSources(sources, bySource, "node").filter(({ value, count }) => value !== null || count > 0);
  const listed = new Set(counts.map(({ value }) => value));
  const unsearched = (await nodeNames(index)).filter((name) => !listed.has(name));
  return [...counts, ...unsearched.map((value) => ({ value, count: 0, searched: 0 }))].sort(mostFirst);
}

function nodeNames(index: ArchiveIndex): Promise<string[]> {
  return index.memo("log-node-names", async () => {
    const nodes = await index.database.all<{ name: string }>(
      `SELECT name FROM ${index.table("resources")} WHERE kind = 'Node' AND "group" = ''`,
    );
    return [...new Set([...nodes.map(({ name }) => name), ...index.sources.flatMap((source) => source.node ?? [])])];
  });
}

function ranked(counts: FacetCount[]): FacetCount[] {
  return counts.sort(mostFirst).slice(0, MOST_VALUES);
}

function mostFirst(a: FacetCount, b: FacetCount): number {
  return (
    b.count - a.count || Math.sign(b.searched) - Math.sign(a.searched) || ((a.value ?? "") < (b.value ?? "") ? -1 : 1)
  );
}
