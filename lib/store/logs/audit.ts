import type { AuditFields } from "../../model/api/explore";
import { textAt } from "../../model/json";
import { NO_TIME } from "../tables";

const FIELD_PATHS = {
  user: ["user", "username"],
  verb: ["verb"],
  resource: ["objectRef", "resource"],
  status: ["responseStatus", "code"],
  uri: ["requestURI"],
} as const satisfies Record<keyof AuditFields, readonly string[]>;

/** SQL for one field of an audit line. `oc adm node-logs` puts the host's name before the JSON. */
export function auditField(name: keyof AuditFields): string {
  return `try(json_extract_string(substr(text, strpos(text, '{')), '$.${FIELD_PATHS[name].join(".")}'))`;
}

/** Undefined for a line that is no JSON, such as the last of a file that was cut short. */
export function readAudit(text: string): AuditFields | undefined {
  let event: unknown;
  try {
    event = JSON.parse(text.slice(text.indexOf("{")));
  } catch {
    return undefined;
  }
  const read = (name: keyof AuditFields): string | null => textAt(event, ...FIELD_PATHS[name]);
  return {
    user: read("user"),
    verb: read("verb"),
    resource: read("resource"),
    status: read("status"),
    uri: read("uri"),
  };
}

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
