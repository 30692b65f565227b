import type { ClusterEvent } from "../../model/resources";
import type { Cell, Columns } from "../table-writer";

/** `events.parquet`: each event once, by first time. The columns are a ClusterEvent's fields. */
export const EVENT_COLUMNS = {
  uid: "VARCHAR",
  name: "VARCHAR",
  namespace: "VARCHAR",
  objectKind: "VARCHAR",
  objectNamespace: "VARCHAR",
  objectName: "VARCHAR",
  container: "VARCHAR",
  node: "VARCHAR",
  reporter: "VARCHAR",
  type: "VARCHAR",
  reason: "VARCHAR",
  message: "VARCHAR",
  first: "BIGINT",
  last: "BIGINT",
  count: "BIGINT",
  historic: "BOOLEAN",
  /** The message as its file has it, and where. */
  path: "VARCHAR",
  line: "INTEGER",
  text: "VARCHAR",
  segment: "INTEGER",
} as const satisfies Columns;

export function eventRow(event: ClusterEvent): Cell[] {
  const { object, origin } = event;
  return [
    event.uid,
    event.name,
    event.namespace,
    object?.kind ?? null,
    object?.namespace ?? null,
    object?.name ?? null,
    event.container,
    event.node,
    event.reporter,
    event.type,
    event.reason,
    event.message,
    event.first,
    event.last,
    Math.min(Math.max(Math.round(event.count), 1), MOST_COUNT),
    event.historic,
    origin.path,
    origin.line,
    origin.text,
    event.stored.segment,
  ];
}

/** The API's own limit. */
const MOST_COUNT = 2 ** 31 - 1;

/** SQL for a row as a ClusterEvent in JSON: one text crosses into JavaScript far faster than twenty cells. */
export const EVENT_JSON = `to_json({
  uid: uid, name: name, namespace: namespace,
  object: CASE WHEN objectKind IS NOT NULL THEN {kind: objectKind, namespace: objectNamespace, name: objectName} END,
  container: container, node: node, reporter: reporter, type: type, reason: reason, message: message,
  first: first, last: last, count: count, historic: historic,
  origin: {path: path, line: line, text: text}, stored: {path: path, segment: segment}})`;
