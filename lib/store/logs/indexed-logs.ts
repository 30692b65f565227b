import { LOG_LEVELS, type LogLevel } from "../../model/contract";
import { quoteLine } from "../../model/evidence";
import type {
  AuditWrite,
  Complaint,
  LogAccess,
  LogDensity,
  LogRecord,
  LogRun,
  LogSource,
  LogWindow,
} from "../../model/logs";
import type { Micros } from "../../model/time";
import { type Duration, MINUTE } from "../../model/time";
import { Level } from "../../parse/log/line-head";
import { type ArchiveIndex, amongIds } from "../archive-index";
import { hasAuditLogs } from "../audit/load";
import { LineFlag, NO_TIME } from "../tables";
import { FragmentScan } from "./fragment-scan";
import { fetchTexts } from "./log-rows";

interface Row {
  source: number;
  line: number;
  time: number;
  level: number;
  head: number;
  text: string;
}

/** A source with more matched lines than this gives at most so many runs for each minute and template. */
const FLOOD = { lines: 20_000, runs: 32 };
const MOST_WRITES = 5000;
const LONG_LOG = 50_000;
const COLUMNS = "source, line, time, level, head";

/** Answers analysis's questions about the logs from an index's tables. */
export class IndexedLogs implements LogAccess {
  private readonly scan: FragmentScan;

  constructor(private readonly index: ArchiveIndex) {
    this.scan = new FragmentScan(index);
  }

  async *matches(fragments: readonly string[], differsAfter?: string): AsyncGenerator<LogRun> {
    const { index } = this;
    const rows = await this.scan.rows(fragments);
    if (rows === null) return;
    const ofPods = amongIds(
      "source",
      index.sources.flatMap(({ pod, id }) => (pod && differsAfter ? id : [])),
    );
    const batches = index.database.batches<Row & { lastTime: number; lastLine: number; count: number }>(
      `WITH matched AS MATERIALIZED ${rows},
       floods AS (SELECT source FROM matched GROUP BY source HAVING count(*) > ${FLOOD.lines}),
       runs AS (
         SELECT source, min(line) AS line, max(time) AS lastTime, max(line) AS lastLine, count(*) AS count
         FROM matched GROUP BY source, time // ${MINUTE}, template, CASE
           WHEN ${ofPods} AND contains(text, $marker) THEN hash(split_part(text, $marker, 2))
           WHEN source IN (FROM floods) THEN hash(substr(text, head + 1), time // ${MINUTE}) % ${FLOOD.runs}
           ELSE hash(substr(text, head + 1)) END)
       SELECT ${COLUMNS}, text, lastTime, lastLine, count FROM matched JOIN runs USING (source, line)
       ORDER BY source, line`,
      { marker: differsAfter ?? "" },
    );
    for await (const batch of batches) {
      for (const row of batch) {
        yield {
          first: this.toRecord(row),
          lastTime: row.lastTime === NO_TIME ? null : row.lastTime,
          lastLine: row.lastLine,
          count: row.count,
        };
      }
    }
  }

  async tails(sources: readonly LogSource[], count: number): Promise<Map<number, LogRecord[]>> {
    const tails = new Map(sources.map((source): [number, LogRecord[]] => [source.id, []]));
    if (sources.length === 0) return tails;
    // However other sources' lines lie among its own, a source's tail begins no earlier than this.
    const early = sources
      .filter(({ lines }) => lines > LONG_LOG)
      .map(({ id, firstLine, lines }) => ` AND NOT (source = ${id} AND line < ${firstLine + lines - 2 * count})`);
    const records = await this.records(
      `SELECT ${COLUMNS} FROM ${this.index.fileRows(sources)} WHERE flags < ${LineFlag.fileOnly}${early.join("")}
       QUALIFY row_number() OVER (PARTITION BY source ORDER BY line DESC) <= ${count} ORDER BY source, line`,
    );
    for (const record of records) tails.get(record.source.id)?.push(record);
    return tails;
  }

  async complaints(sources: readonly LogSource[], from: Micros, count: number): Promise<Complaint[]> {
    if (sources.length === 0) return [];
    const rows = await this.index.database.all<Omit<Row, "text"> & { since: number }>(
      `WITH loud AS MATERIALIZED (
         SELECT ${COLUMNS}, template FROM ${this.index.logRows(sources)} WHERE level >= ${Level.warning} AND flags & ${LineFlag.continuation} = 0),
       firsts AS (SELECT source, template, min(time) AS since FROM loud GROUP BY ALL)
       SELECT ${COLUMNS}, since FROM loud JOIN firsts USING (source, template) WHERE time >= ${Math.floor(from)}
       QUALIFY row_number() OVER (PARTITION BY source ORDER BY line DESC) <= ${count} ORDER BY source, line`,
    );
    const records = await this.withTexts(rows);
    return records.map((record, at) => ({ since: record.time === null ? null : (rows[at]?.since ?? null), ...record }));
  }

  async writes(): Promise<AuditWrite[]> {
    if (!hasAuditLogs(this.index)) return [];
    const rows = await this.index.database.all<Omit<AuditWrite, "evidence"> & { source: number; line: number }>(
      `SELECT source, line, time, "user", verb, resource, subresource, namespace, name FROM ${this.index.table("audit")}
       WHERE verb IN ('create', 'update', 'patch', 'delete') AND code < 300 AND name IS NOT NULL AND time IS NOT NULL
         AND coalesce(subresource, 'scale') = 'scale' AND NOT contains(uri, 'dryRun=') AND NOT regexp_matches(resource, 'reviews$|tokens$|^events$|^leases$')
         AND (NOT starts_with("user", 'system:') OR "user" = 'system:admin' OR regexp_matches(userAgent, '^(kubectl|oc|[Hh]elm|argocd)'))
       ORDER BY time DESC, source, line LIMIT ${MOST_WRITES}`,
    );
    const texts = await fetchTexts(this.index, rows);
    const writes = rows.map(({ source, line, ...write }, at) => {
      const path = this.index.sourceById.get(source)?.path ?? "";
      return { ...write, evidence: { path, line, text: quoteLine(texts[at] ?? "", '"verb"') } };
    });
    return writes.reverse();
  }

  async lines(source: LogSource, from: number, to: number): Promise<LogRecord[]> {
    const rows = await this.index.database.all<Row>(
      `SELECT ${COLUMNS}, text FROM ${this.index.fileRows([source])} WHERE line BETWEEN $from AND $to ORDER BY line`,
      { from, to },
    );
    return rows.map((row) => this.toRecord(row));
  }

  between(window: LogWindow): Promise<LogRecord[]> {
    const { from, to } = boundsOf(window);
    const sources = window.sources.filter(
      (source) => source.first !== null && source.first <= to && (source.last ?? 0) >= from,
    );
    return this.records(
      `SELECT ${COLUMNS} FROM ${this.index.logRows(sources)} WHERE time BETWEEN ${from} AND ${to} AND level >= ${levelFloor(window)}
       ORDER BY time, source, line LIMIT ${window.limit}`,
    );
  }

  firstSeen(window: LogWindow): Promise<LogRecord[]> {
    const { from, to } = boundsOf(window);
    return this.records(
      `SELECT unnest(earliest) FROM (
         SELECT min({time: time, source: source, line: line, level: level, head: head}) AS earliest FROM ${this.index.logRows(window.sources)}
         WHERE time <= ${to} AND level >= ${levelFloor(window)} AND flags & ${LineFlag.continuation} = 0 GROUP BY template)
       WHERE earliest.time >= ${from} ORDER BY earliest DESC LIMIT ${window.limit}`,
    );
  }

  async density(bucket: Duration): Promise<LogDensity[]> {
    const noisy = this.index.sources.filter((source) => source.warnings + source.errors > 0 && source.kind !== "text");
    if (noisy.length === 0) return [];
    const rows = await this.index.database.all<{ source: number; start: number; warnings: number; errors: number }>(
      `SELECT source, time // $bucket * $bucket AS start,
         count(*) FILTER (level = ${Level.warning}) AS warnings, count(*) FILTER (level > ${Level.warning}) AS errors
       FROM ${this.index.logRows(noisy)} WHERE level >= ${Level.warning} AND time < ${NO_TIME} GROUP BY ALL ORDER BY source, start`,
      { bucket: Math.round(bucket) },
    );
    return rows.map((row) => ({ ...row, source: this.index.sourceById.get(row.source) as LogSource }));
  }

  /** Picks rows by their small columns, then reads the text of those alone. */
  private async records(sql: string): Promise<LogRecord[]> {
    return this.withTexts(await this.index.database.all<Omit<Row, "text">>(sql));
  }

  private async withTexts(rows: readonly Omit<Row, "text">[]): Promise<LogRecord[]> {
    const texts = await fetchTexts(this.index, rows);
    return rows.map((row, position) => this.toRecord({ text: texts[position] as string, ...row }));
  }

  private toRecord({ source, line, time, level, head, text }: Row): LogRecord {
    return {
      source: this.index.sourceById.get(source) as LogSource,
      line,
      time: time === NO_TIME ? null : time,
      level: LOG_LEVELS[level] as LogLevel,
      text,
      message: text.slice(head),
    };
  }
}

function boundsOf(window: LogWindow): { from: number; to: number } {
  return {
    from: Math.floor(Math.max(window.from ?? 0, 0)),
    to: Math.ceil(Math.min(window.to ?? NO_TIME, NO_TIME - 1)),
  };
}

function levelFloor(window: LogWindow): number {
  return LOG_LEVELS.indexOf(window.minLevel ?? "debug");
}
