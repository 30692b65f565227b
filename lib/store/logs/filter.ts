import { LOG_LEVELS, type LogLevel } from "../../model/contract";
import type { LogSource, SourceKind } from "../../model/logs";
import type { Micros } from "../../model/time";
import { type ArchiveIndex, amongIds } from "../archive-index";
import type { Parameters } from "../database";
import { NO_TIME } from "../tables";
import { auditFieldsSql } from "./audit";
import { partsThatMayHold } from "./grams";
import { isDigitBlind, shapeSources } from "./shapes";
import { holdsSql, toPattern } from "./text-match";

/** Values within one list are alternatives; all lists that are given must hold. */
export interface SourceFilter {
  node?: readonly string[];
  namespace?: readonly string[];
  pod?: readonly string[];
  container?: readonly string[];
  unit?: readonly string[];
  /** Files or folders. */
  path?: readonly string[];
  sourceKind?: readonly SourceKind[];
  source?: readonly number[];
}

export const AUDIT_FILTERS = ["user", "verb", "resource", "status"] as const;
export type AuditFilter = (typeof AUDIT_FILTERS)[number];

export interface LogFilter extends SourceFilter, Partial<Record<AuditFilter, readonly string[]>> {
  q?: string;
  exclude?: readonly string[];
  /** `q` and `exclude` are RE2 patterns. */
  regex?: boolean;
  from?: Micros;
  to?: Micros;
  /** This level and above. */
  level?: LogLevel;
  /** Exactly these levels. */
  levels?: readonly LogLevel[];
  pattern?: readonly number[];
  hide?: readonly number[];
}

/** A filter as SQL over log rows. */
export interface RowFilter {
  condition: string;
  parameters: Parameters;
  /** The only parts in which lines can pass, when that is known. */
  parts: ReadonlySet<number> | undefined;
  /** The condition depends on what lines say, which is nearly all of a scan's cost. */
  byText: boolean;
  /** It reads each line's `text` to tell, and not just the shapes. */
  readsText: boolean;
}

const EXACT_FIELDS = ["pod", "container", "unit"] as const;

export function pickSources(index: ArchiveIndex, filter: LogFilter): LogSource[] {
  const auditOnly = AUDIT_FILTERS.some((name) => filter[name]?.length);
  const withText = Boolean(filter.q || filter.path?.length || filter.source?.length || filter.sourceKind?.length);
  return matchingSources(index, filter).filter((source) =>
    auditOnly ? source.kind === "audit" : withText || source.kind !== "text",
  );
}

export function matchingSources(index: ArchiveIndex, filter: SourceFilter): readonly LogSource[] {
  const tests: ((source: LogSource) => boolean)[] = [];
  const oneOf = <Value>(values: readonly Value[] | undefined, read: (source: LogSource) => Value): void => {
    const wanted = new Set(values);
    if (wanted.size > 0) tests.push((source) => wanted.has(read(source)));
  };
  for (const field of EXACT_FIELDS) oneOf<string | null>(filter[field], (source) => source[field]);
  // An audit log belongs to no namespace: each of its lines names its own, which `rowFilter` tests.
  const [anyWanted = null] = index.has("audit.parquet") ? (filter.namespace ?? []) : [];
  oneOf<string | null>(filter.namespace, ({ kind, namespace }) => (kind === "audit" ? anyWanted : namespace));
  oneOf<string | null>(filter.node && resolveNodes(index, filter.node), (source) => source.node);
  oneOf(filter.sourceKind, (source) => source.kind);
  oneOf(filter.source, (source) => source.id);
  const paths = filter.path?.map((path) => ({ file: path, folder: path.endsWith("/") ? path : `${path}/` }));
  if (paths?.length)
    tests.push(({ path }) => paths.some(({ file, folder }) => path === file || path.startsWith(folder)));
  return tests.length === 0 ? index.sources : index.sources.filter((source) => tests.every((test) => test(source)));
}

/** Journals print short host names, so a user may well type one for a node that the cluster knows in full. */
function resolveNodes(index: ArchiveIndex, names: readonly string[]): string[] {
  return names.map((name) => {
    if (index.sources.some((source) => source.node === name)) return name;
    const known = [...new Set(index.sources.flatMap((source) => source.node ?? []))];
    const [only, ...others] = known.filter((node) => node.split(".")[0] === name);
    return only !== undefined && others.length === 0 ? only : name;
  });
}

/** Positions in LOG_LEVELS. */
function allowedLevels(filter: LogFilter): number[] {
  const lowest = filter.level ? LOG_LEVELS.indexOf(filter.level) : 0;
  return LOG_LEVELS.flatMap((level, position) =>
    position >= lowest && (!filter.levels?.length || filter.levels.includes(level)) ? position : [],
  );
}

function hasRange(filter: LogFilter): boolean {
  return filter.from !== undefined || filter.to !== undefined;
}

export function withinRange(sources: readonly LogSource[], filter: LogFilter): readonly LogSource[] {
  if (!hasRange(filter)) return sources;
  const { from = 0, to = NO_TIME } = filter;
  return sources.filter(({ first, last }) => first !== null && last !== null && last >= from && first <= to);
}

export async function rowFilter(
  index: ArchiveIndex,
  sources: readonly LogSource[],
  filter: LogFilter,
): Promise<RowFilter> {
  const { q = "", regex } = filter;
  const parts = toPattern(q, regex) === toPattern(q, false) ? await partsThatMayHold(index, [q]) : undefined;
  const cheap: string[] = [];
  const costly: string[] = [];
  const parameters: Parameters = {};
  const bind = (value: string): string => {
    const name = `value${Object.keys(parameters).length}`;
    parameters[name] = value;
    return `$${name}`;
  };
  if (hasRange(filter)) {
    cheap.push(`time BETWEEN ${Math.ceil(filter.from ?? 0)} AND ${Math.floor(filter.to ?? NO_TIME - 1)}`);
  }
  const levels = allowedLevels(filter);
  if (levels.length < LOG_LEVELS.length) cheap.push(amongIds("level", levels));
  if (filter.pattern?.length) cheap.push(amongIds("template", filter.pattern));
  if (filter.hide?.length) cheap.push(`NOT ${amongIds("template", filter.hide)}`);
  const audits = sources.filter(({ kind }) => kind === "audit").map(({ id }) => id);
  if (filter.namespace?.length && audits.length > 0) {
    const wanted = `namespace IN (${filter.namespace.map(bind).join(", ")})`;
    cheap.push(
      `(NOT ${amongIds("source", audits)} OR (source, line) IN (SELECT (source, line) FROM ${index.table("audit")} WHERE ${wanted}))`,
    );
  }
  const excluded = (filter.exclude ?? []).filter(Boolean);
  const searched = filter.q ? [filter.q, ...excluded] : excluded;
  const testsOn = (column: string): string[] => [
    ...(filter.q ? [holdsSql(column, filter.q, filter.regex, bind)] : []),
    ...excluded.map((words) => `NOT ${holdsSql(column, words, filter.regex, bind)}`),
  ];
  const withShapes = searched.length > 0 && searched.every(isDigitBlind) && shapeSources(index, sources, filter);
  if (withShapes) {
    const passing = testsOn("firstText").join(" AND ");
    // By way of a list, which the planner takes for small: otherwise it may build its hash table from all the lines.
    cheap.push(`shape IN (SELECT unnest(list(shape)) FROM ${index.fileRows(withShapes, parts)} WHERE ${passing})`);
  } else costly.push(...testsOn("text"));
  const audited = AUDIT_FILTERS.flatMap((name) =>
    filter[name]?.length ? `"${name}" IN (${filter[name].map(bind).join(", ")})` : [],
  );
  if (audited.length > 0) {
    cheap.push(
      `(source, line) IN (SELECT source, line FROM ${auditFieldsSql(index, sources)} WHERE ${audited.join(" AND ")})`,
    );
  }
  const readsText = costly.length > 0;
  const condition = [...cheap, ...costly].join(" AND ") || "true";
  return { condition, parameters, parts, byText: readsText || searched.length > 0, readsText };
}
