import type { LogPage } from "../../model/api/explore";
import type { LogSource } from "../../model/logs";
import type { ArchiveIndex } from "../archive-index";
import { NO_TIME } from "../tables";
import { type LogFilter, pickSources, type RowFilter, rowFilter, withinRange } from "./filter";
import { describeLines, HEAD_SQL, HEAD_STRUCT, type RowHead, type TextRow, withTexts } from "./lines";
import { SHORT_TEXT, SIZED_SQL } from "./long-lines";
import { beyondSql, encodeCursor, orderSql, type Seek } from "./seek";
import { checkPatterns, type LineOptions } from "./text-match";
import { logTotals } from "./totals";

export interface PageOptions extends LineOptions {
  limit: number;
  seek?: Seek;
}

/** Naming more sources than this costs a query more than leaving the others to its condition on time. */
const LONGEST_ID_LIST = 1000;

interface Scan {
  index: ArchiveIndex;
  sources: readonly LogSource[];
  where: RowFilter;
  seek: Seek;
  /** One more than the page holds, to learn whether another follows. */
  wanted: number;
  signal?: AbortSignal;
}

/** One page of the lines that pass a filter, in the order (time, source, line), with their total. */
export async function searchLogs(
  index: ArchiveIndex,
  filter: LogFilter,
  options: PageOptions,
  signal?: AbortSignal,
): Promise<LogPage> {
  const { total, rows, next, previous } = await findPage(index, filter, options, signal);
  return { total, lines: await describeLines(index, rows, { ...filter, ...options }, signal), next, previous };
}

/** The same page as rows, of which the long ones have no text yet. */
export async function findPage(
  index: ArchiveIndex,
  filter: LogFilter,
  options: PageOptions,
  signal?: AbortSignal,
): Promise<Omit<LogPage, "lines"> & { rows: TextRow[] }> {
  await checkPatterns(index.database, filter);
  const { limit, seek = { backward: false, beyond: null } } = options;
  const picked = pickSources(index, filter);
  const inRange = withinRange(picked, filter);
  const sources = inRange.length <= LONGEST_ID_LIST ? inRange : picked;
  const where = await rowFilter(index, sources, filter);
  const scan: Scan = { index, sources, where, seek, wanted: limit + 1, signal };
  const { total, rows } = await findRows(scan, filter);
  logTotals.set(index, filter, total);

  const page = rows.slice(0, limit);
  const furthest = page.at(-1);
  const onward = furthest && rows.length > limit ? encodeCursor(seek.backward, furthest) : null;
  // The way back includes the line that this page started beyond.
  const turn = seek.beyond && { ...seek.beyond, line: seek.beyond.line + (seek.backward ? -1 : 1) };
  const back = turn && total > rows.length ? encodeCursor(!seek.backward, turn) : null;
  if (seek.backward) page.reverse();
  return {
    total,
    rows: page,
    next: seek.backward ? back : onward,
    previous: seek.backward ? onward : back,
  };
}

async function findRows(scan: Scan, filter: LogFilter): Promise<{ total: number; rows: TextRow[] }> {
  const total = logTotals.get(scan.index, filter);
  if (!scan.where.byText) return readByTime(scan, total);
  if (total === undefined) return matchAndCount(scan);
  if (scan.where.readsText) return { total, rows: await topRows<TextRow>(scan, `${HEAD_SQL}, ${SIZED_SQL}`) };
  return { total, rows: await withTexts(scan.index, await topRows<RowHead>(scan, HEAD_SQL), scan.signal) };
}

/** The first pass reads times alone, to learn where the page ends. The second then reads few row groups' text. */
async function readByTime(scan: Scan, known: number | undefined): Promise<{ total: number; rows: TextRow[] }> {
  const { index, sources, where, seek, wanted, signal } = scan;
  const rows = `${index.logRows(sources)} WHERE ${where.condition}`;
  const [extreme, within] = seek.backward ? ["max", ">="] : ["min", "<="];
  const [reach] = await index.database.all<{ total: number; edge: number | null }>(
    `SELECT count(*) AS total, (${extreme}(time, ${wanted}) FILTER (${beyondSql(seek)}))[-1] AS edge
     FROM ${rows} AND ${known === undefined ? "true" : beyondSql(seek)}`,
    where.parameters,
    signal,
  );
  const total = known ?? reach?.total ?? 0;
  if (!reach || reach.edge === null) return { total, rows: [] };
  const page = await index.database.all<TextRow>(
    `SELECT ${HEAD_SQL}, ${SIZED_SQL} FROM ${rows} AND ${beyondSql(seek)} AND time ${within} ${reach.edge}
     ORDER BY ${orderSql(seek)} LIMIT ${wanted}`,
    where.parameters,
    signal,
  );
  return { total, rows: page };
}

/** Both from one pass: the aggregates keep a heap of the page's rows while they count. */
async function matchAndCount(scan: Scan): Promise<{ total: number; rows: TextRow[] }> {
  const { index, sources, where, seek, wanted, signal } = scan;
  const extreme = seek.backward ? "max" : "min";
  const onPage = seek.beyond ? `FILTER (${beyondSql(seek)})` : "";
  const texts = where.readsText
    ? `arg_${extreme}({bytes: strlen(text), text: ${SHORT_TEXT}}, (time, source, line), ${wanted}) ${onPage}`
    : "[{bytes: 0, text: ''}]";
  const found = await index.database.all<TextRow & { total: number }>(
    `SELECT total, unnest(heads[position]), unnest(texts[position])
     FROM (
       SELECT *, unnest(range(1, greatest(len(heads), 1) + 1)) AS position
       FROM (
         SELECT count(*) AS total, ${extreme}(${HEAD_STRUCT}, ${wanted}) ${onPage} AS heads, ${texts} AS texts
         FROM ${index.logRows(sources, where.parts)} WHERE ${where.condition}
       )
     )`,
    where.parameters,
    signal,
  );
  const rows = found.filter((row) => row.line !== null);
  return { total: found[0]?.total ?? 0, rows: where.readsText ? rows : await withTexts(index, rows, signal) };
}

async function topRows<Row>(scan: Scan, columns: string): Promise<Row[]> {
  const { index, where, seek, wanted, signal } = scan;
  return index.database.all<Row>(
    `SELECT ${columns} FROM ${index.logRows(await sourcesAhead(scan), where.parts)}
     WHERE ${beyondSql(seek)} AND ${where.condition} ORDER BY ${orderSql(seek)} LIMIT ${wanted}`,
    where.parameters,
    signal,
  );
}

/** Drops the sources that lie wholly behind the cursor, when that spares more than a longer list of ids costs. */
async function sourcesAhead({ index, sources, seek: { backward, beyond } }: Scan): Promise<readonly LogSource[]> {
  if (!beyond) return sources;
  const untimed = await untimedSources(index);
  const ahead = sources.filter((source) => {
    if (backward) return (source.first ?? NO_TIME) <= beyond.time;
    return untimed.has(source.id) || (source.last ?? NO_TIME) >= beyond.time;
  });
  return ahead.length < sources.length / 2 ? ahead : sources;
}

/** The ids of the sources that have lines without a time. */
function untimedSources(index: ArchiveIndex): Promise<Set<number>> {
  return index.memo("log-untimed-sources", async () => {
    const rows = await index.database.all<{ source: number }>(
      `SELECT DISTINCT source FROM ${index.logRows(index.sources)} WHERE time = ${NO_TIME}`,
    );
    return new Set(rows.map(({ source }) => source));
  });
}
