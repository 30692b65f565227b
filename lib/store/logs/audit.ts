import type { AuditFields } from "../../model/api/explore";
import type { LogSource } from "../../model/logs";
import { type ArchiveIndex, amongIds } from "../archive-index";
import { NO_TIME } from "../tables";
import type { LineRef } from "./log-rows";

const LONGEST_URI = 4096;

/** The text columns of `audit.parquet`, and where an entry has each. */
const TEXT_COLUMNS = {
  stage: "stage",
  user: "user.username",
  verb: "verb",
  group: "objectRef.apiGroup",
  resource: "objectRef.resource",
  subresource: "objectRef.subresource",
  namespace: "objectRef.namespace",
  name: "objectRef.name",
  address: "sourceIPs[0]",
  userAgent: "userAgent",
  uri: "requestURI",
};

/**
 * SQL for the rows of `audit.parquet`: one for each of these log rows that is an audit entry. A long request, such as a
 * watch, has an entry for each stage. `latency` is the time from the request to that stage, in microseconds.
 */
export function auditEntriesSql(lines: string): string {
  const paths = [...Object.values(TEXT_COLUMNS), "responseStatus.code", "requestReceivedTimestamp", "stageTimestamp"];
  const field = (path: string): string => `fields[${paths.indexOf(path) + 1}]`;
  // The API server writes UTC.
  const micros = (path: string): string => `epoch_us(try_cast(${field(path)} AS TIMESTAMP))`;
  const texts = Object.entries(TEXT_COLUMNS).map(([name, path]) => `${field(path)} AS "${name}"`);
  const wanted = paths.map((path) => `'$.${path}'`).join(", ");
  return `SELECT source, line, nullif(time, ${NO_TIME}) AS time, ${texts.join(", ")},
      try_cast(${field("responseStatus.code")} AS INTEGER) AS code,
      ${micros("stageTimestamp")} - ${micros("requestReceivedTimestamp")} AS latency
    FROM (
      SELECT source, line, time, unnest([try(json_extract_string(substr(text, strpos(text, '{')), [${wanted}]))]) AS fields
      FROM ${lines})
    WHERE coalesce(${field("verb")}, ${field("requestURI")}, ${field("user.username")}) IS NOT NULL`;
}

const FIELDS = `source, line, "user", verb, resource, code::VARCHAR AS status, left(uri, ${LONGEST_URI}) AS uri`;

/** SQL for the place and AuditFields of these sources' entries. Format 1 has no table, so its lines are parsed. */
export function auditFieldsSql(index: ArchiveIndex, sources: readonly LogSource[]): string {
  const ids = sources.map(({ id }) => id);
  return index.has("audit.parquet")
    ? `(SELECT ${FIELDS} FROM ${index.table("audit")} WHERE ${amongIds("source", ids)})`
    : `(SELECT ${FIELDS} FROM (${auditEntriesSql(index.fileRows(sources))}))`;
}

/** Undefined for a line that is no audit entry, such as the last of a file that was cut short. */
export async function auditOfLines(
  index: ArchiveIndex,
  refs: readonly LineRef[],
  signal?: AbortSignal,
): Promise<(AuditFields | undefined)[]> {
  const own = refs.filter(({ source }) => index.sourceById.get(source)?.kind === "audit");
  if (own.length === 0) return [];
  const sources = [...new Set(own.map(({ source }) => index.sourceById.get(source) as LogSource))];
  const lines = amongIds("line", [...new Set(own.map(({ line }) => line))]);
  const rows = await index.database.all<LineRef & AuditFields>(
    // From the lines themselves, since the table leaves out those that repeat another source's.
    `SELECT ${FIELDS} FROM (${auditEntriesSql(`${index.fileRows(sources)} WHERE ${lines}`)})`,
    {},
    signal,
  );
  const found = new Map(rows.map(({ source, line, ...fields }) => [`${source}:${line}`, fields]));
  return refs.map(({ source, line }) => found.get(`${source}:${line}`));
}
