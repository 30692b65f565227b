import type { DetailedLogLine, LogPattern, PatternPage } from "../../model/api/explore";
import { templateOf } from "../../parse/log/template";
import type { ArchiveIndex } from "../archive-index";
import { nextOffset, type Slice } from "../slices";
import { NO_TIME } from "../tables";
import { bucketing } from "./buckets";
import { type LogFilter, pickSources, rowFilter, withinRange } from "./filter";
import { describeLines, HEAD_SQL, levelName, type RowHead, timeText, withTexts } from "./lines";
import { checkPatterns } from "./text-match";

export const PATTERN_SORTS = ["count", "rarest", "first", "newest"] as const;
export type PatternSort = (typeof PATTERN_SORTS)[number];

const ORDERS: Record<PatternSort, string> = {
  count: "count DESC, first",
  rarest: "count, first",
  first: "first, count DESC",
  newest: `first = ${NO_TIME}, first DESC, count DESC`,
};
const SPARKLINE_BUCKETS = 40;
/** These lines share only their lack of a template, so no one of them can stand for the rest. */
const NO_WORDS = "(lines with no constant word, such as stack frames)";
const LONGEST_SAMPLE = 2000;

interface Group {
  template: number;
  count: number;
  first: number;
  last: number | null;
  level: number;
  total: number;
  lines: number;
}

/** One template's share of one source, or of one bucket. */
interface Share {
  template: number;
  source: number | null;
  bucket: number | null;
  count: number;
  /** The first line at the template's earliest time, if this share has one. */
  line: number | null;
}

/** The lines that pass a filter, grouped by message template. */
export async function listPatterns(
  index: ArchiveIndex,
  filter: LogFilter,
  options: Slice & { sort: PatternSort },
  signal?: AbortSignal,
): Promise<PatternPage> {
  await checkPatterns(index.database, filter);
  const sources = withinRange(pickSources(index, filter), filter);
  const { condition, parameters, parts } = await rowFilter(index, sources, filter);
  const rows = `${index.logRows(sources, parts)} WHERE ${condition}`;
  const groups = await index.database.all<Group>(
    `SELECT *, count(*) OVER () AS total, sum(count) OVER () AS lines
     FROM (
       SELECT template, sum(n) AS count, min(earliest) AS first, max(latest) AS last, arg_max(level, (n, level)) AS level
       FROM (
         SELECT template, level, count(*) AS n, min(time) AS earliest, max(nullif(time, ${NO_TIME})) AS latest
         FROM ${rows} GROUP BY template, level
       )
       GROUP BY template
     )
     ORDER BY ${ORDERS[options.sort]}, template LIMIT ${options.limit} OFFSET ${options.offset}`,
    parameters,
    signal,
  );
  const buckets = bucketing(sources, filter, SPARKLINE_BUCKETS);
  const { total = 0, lines = 0 } = groups[0] ?? {};
  const page = { total, lines, range: buckets.range, next: nextOffset(options, total) };
  if (groups.length === 0) return { ...page, patterns: [] };

  const shares = await index.database.all<Share>(
    `SELECT template, source, bucket, count(*) AS count, min(line) FILTER (time = earliest) AS line
     FROM (SELECT template, source, line, time, ${buckets.sql} AS bucket FROM ${rows})
     JOIN (VALUES ${groups.map((group) => `(${group.template}, ${group.first})`).join(", ")}) AS shown(template, earliest)
       USING (template)
     GROUP BY GROUPING SETS ((template, source), (template, bucket))`,
    parameters,
    signal,
  );
  const sharesOf = new Map(groups.map(({ template }): [number, Share[]] => [template, []]));
  for (const share of shares) sharesOf.get(share.template)?.push(share);
  const samples = await samplesOf(index, [...sharesOf.values()], signal);
  const patterns = groups.flatMap((group): LogPattern[] => {
    const sample = samples.get(group.template);
    if (!sample) return [];
    return [
      {
        id: group.template,
        ...sample,
        count: group.count,
        level: levelName(group.level),
        first: timeText(group.first),
        last: timeText(group.last),
        ...spreadOf(index, sharesOf.get(group.template) ?? [], buckets.range?.buckets ?? 0),
      },
    ];
  });
  return { ...page, patterns };
}

function spreadOf(
  index: ArchiveIndex,
  shares: readonly Share[],
  buckets: number,
): Pick<LogPattern, "nodes" | "sources" | "sparkline"> {
  const sparkline = new Array<number>(buckets).fill(0);
  const nodes = new Map<string, number>();
  let sources = 0;
  for (const { source, bucket, count } of shares) {
    if (bucket !== null && bucket >= 0) sparkline[bucket] = count;
    if (source === null) continue;
    sources++;
    const node = index.sourceById.get(source)?.node;
    if (node) nodes.set(node, (nodes.get(node) ?? 0) + count);
  }
  const ranked = [...nodes].map(([node, count]) => ({ node, count }));
  return { nodes: ranked.sort((a, b) => b.count - a.count || a.node.localeCompare(b.node)), sources, sparkline };
}

/** Each template's earliest line, and the readable template that it gives. */
async function samplesOf(
  index: ArchiveIndex,
  sharesByTemplate: readonly Share[][],
  signal?: AbortSignal,
): Promise<Map<number, { template: string; sample: DetailedLogLine }>> {
  const earliest = sharesByTemplate.flatMap((shares) =>
    shares
      .flatMap(({ source, line }) => (source !== null && line !== null ? { source, line } : []))
      .sort((a, b) => a.source - b.source)
      .slice(0, 1),
  );
  const sources = earliest.flatMap(({ source }) => index.sourceById.get(source) ?? []);
  const heads = await index.database.all<RowHead>(
    `SELECT ${HEAD_SQL} FROM ${index.fileRows(sources)}
     SEMI JOIN (VALUES ${earliest.map(({ source, line }) => `(${source}, ${line})`).join(", ")}) AS chosen(source, line)
       USING (source, line)`,
    {},
    signal,
  );
  const rows = await withTexts(index, heads, signal);
  const lines = await describeLines(index, rows, { maxLength: LONGEST_SAMPLE }, signal);
  return new Map(
    rows.map((row, position) => [
      row.template,
      {
        template:
          row.template === 0
            ? NO_WORDS
            : templateOf((row.text ?? lines[position]?.text ?? "").slice(row.head, row.head + LONGEST_SAMPLE)),
        sample: lines[position] as DetailedLogLine,
      },
    ]),
  );
}
