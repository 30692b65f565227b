import type { ApiLoad, Ranking } from "../../model/api/checks";
import type { Evidence } from "../../model/contract";
import { quoteLine } from "../../model/evidence";
import { formatTime, type Micros, SECOND } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";
import type { Parameters } from "../database";

export const MOST_RANKED = 50;
const BUCKETS = 120;
/** A request has an entry for each stage, and is counted at its last. */
export const ENDED = "coalesce(stage, '') NOT IN ('RequestReceived', 'ResponseStarted')";
const IS_ERROR = "(code = 429 OR code >= 500)";
/** A stream lasts as long as its client likes. */
const WAIT_MS = `CASE WHEN verb <> 'watch' AND coalesce(subresource, '') NOT IN ('log', 'exec', 'attach', 'portforward', 'proxy') THEN latency / 1000 END`;
const FIGURES = `count(*) AS requests, count(*) FILTER (${IS_ERROR}) AS errors, quantile_disc(${WAIT_MS}, 0.99) AS p99Ms`;
const DIMENSIONS = {
  user: '"user"',
  verb: "verb",
  resource: "coalesce(resource || coalesce('/' || subresource, ''), split_part(uri, '?', 1))",
  status: "code::VARCHAR",
  source: "address",
  agent: "split_part(userAgent, '/', 1)",
} satisfies Record<keyof ApiLoad["top"], string>;

export type LoadQuery = { from?: Micros; to?: Micros } & Partial<Record<keyof typeof DIMENSIONS, string>>;

interface Totals {
  requests: number;
  errors: number;
  first: Evidence | null;
  firstError: Evidence | null;
}

export function hasAuditLogs({ sources }: ArchiveIndex): boolean {
  return sources.some(({ kind, lines }) => kind === "audit" && lines > 0);
}

export async function auditTotals(index: ArchiveIndex): Promise<Totals> {
  if (!hasAuditLogs(index)) return { requests: 0, errors: 0, first: null, firstError: null };
  type Place = [source: number, line: number] | null;
  const [row] = await index.database.all<{ requests: number; errors: number; first: Place; firstError: Place }>(
    `SELECT count(*) AS requests, count(*) FILTER (${IS_ERROR}) AS errors, min([source, line]) AS first,
       min([source, line]) FILTER (${IS_ERROR}) AS firstError
     FROM ${index.table("audit")} WHERE ${ENDED}`,
  );
  const cite = async (place: Place | undefined): Promise<Evidence | null> => {
    const source = place && index.sourceById.get(place[0]);
    if (!source) return null;
    const [found] = await index.database.all<{ text: string }>(
      `SELECT text FROM ${index.fileRows([source])} WHERE line = ${place[1]}`,
    );
    return { path: source.path, line: place[1], text: quoteLine(found?.text ?? "", '"responseStatus"') };
  };
  return {
    requests: row?.requests ?? 0,
    errors: row?.errors ?? 0,
    first: await cite(row?.first),
    firstError: await cite(row?.firstError),
  };
}

export async function auditLoad(index: ArchiveIndex, query: LoadQuery, signal?: AbortSignal): Promise<ApiLoad> {
  const parameters: Parameters = { from: query.from ?? null, to: query.to ?? null };
  const conditions = [
    ENDED,
    ...(query.from === undefined ? [] : ["time >= $from"]),
    ...(query.to === undefined ? [] : ["time <= $to"]),
  ];
  const dimensions = Object.entries(DIMENSIONS) as [keyof typeof DIMENSIONS, string][];
  for (const [name, sql] of dimensions) {
    if (query[name] === undefined) continue;
    parameters[name] = query[name];
    conditions.push(`coalesce(${sql}, '') = $${name}`);
  }
  const rows = `${index.table("audit")} WHERE ${conditions.join(" AND ")}`;
  const ask = <Row>(sql: string): Promise<Row[]> => index.database.all<Row>(sql, parameters, signal);
  const [totals] = await ask<Pick<ApiLoad, "requests" | "errors" | "medianMs" | "p99Ms"> & { span: number | null }>(
    `SELECT ${FIGURES}, quantile_disc(${WAIT_MS}, 0.5) AS medianMs, max(time) - min(time) AS span FROM ${rows}`,
  );
  const { span, ...figures } = totals as NonNullable<typeof totals>;
  const bucketSeconds =
    [1, 5, 15, 60, 300, 900, 3600].find((seconds) => (span ?? 0) / (seconds * SECOND) <= BUCKETS) ??
    Math.ceil((span ?? 0) / SECOND / BUCKETS / 3600) * 3600;
  const bucket = bucketSeconds * SECOND;
  const series = await ask<Omit<ApiLoad["series"][number], "time"> & { start: number }>(
    `SELECT time // ${bucket} * ${bucket} AS start, ${FIGURES} FROM ${rows} AND time IS NOT NULL GROUP BY start ORDER BY start`,
  );
  const top: Partial<ApiLoad["top"]> = {};
  // One after the other, so that this page takes one of the server's query threads.
  for (const [name, sql] of dimensions) {
    top[name] = await ask<Ranking[number]>(
      `SELECT coalesce(${sql}, '') AS name, ${FIGURES} FROM ${rows} GROUP BY 1 ORDER BY requests DESC, 1 LIMIT ${MOST_RANKED}`,
    );
  }
  return {
    basis: "audit",
    ...figures,
    bucketSeconds,
    series: series.map(({ start, ...point }) => ({ time: formatTime(start), ...point })),
    top: top as ApiLoad["top"],
  };
}
