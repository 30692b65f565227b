import { join } from "node:path";
import { stableId } from "../../model/ids";
import type { ClusterEvent, Resource } from "../../model/resources";
import { formatTimeOrNull } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import type { Database } from "../../store/database";
import { streamEvents } from "../../store/events/read";
import { type Cell, writeTable } from "../../store/table-writer";
import { FILE_COLUMNS, RESOURCE_COLUMNS } from "../../store/tables";
import type { ParsedFile } from "../read/parsed";

export function writeFilesTable(database: Database, dir: string, files: readonly ParsedFile[]): Promise<void> {
  const rows = files.map(({ path, content, bytes, lines, parts }) => [
    stableId(path),
    path,
    content,
    bytes,
    lines,
    JSON.stringify(parts),
  ]);
  return writeTable(database, join(dir, "files.parquet"), FILE_COLUMNS, rows);
}

/** Call when the events' table is written. */
export function writeResourcesTable(index: ArchiveIndex, resources: readonly Resource[]): Promise<void> {
  async function* batches(): AsyncGenerator<Iterable<Cell[]>> {
    yield resourceRows(resources);
    for await (const events of streamEvents(index)) yield eventRows(events);
  }
  return writeTable(index.database, join(index.dir, "resources.parquet"), RESOURCE_COLUMNS, batches(), {
    orderBy: 'kind, "group", namespace, name, path, segment',
  });
}

function* resourceRows(resources: readonly Resource[]): Generator<Cell[]> {
  for (const {
    group,
    kind,
    namespace,
    name,
    uid,
    created,
    node,
    labels,
    owners,
    columns,
    stored,
    origin,
  } of resources) {
    const details = [labels, owners, columns].map((value) => JSON.stringify(value));
    yield [
      group,
      kind,
      namespace,
      name,
      uid,
      created,
      node,
      ...details,
      stored.path,
      stored.segment,
      origin.line,
      null,
    ];
  }
}

function* eventRows(events: readonly ClusterEvent[]): Generator<Cell[]> {
  for (const event of events) {
    if (event.historic) continue;
    const { namespace, object, stored } = event;
    const columns = {
      "Last seen": formatTimeOrNull(event.last) ?? "",
      Type: event.type ?? "",
      Reason: event.reason ?? "",
      Object: object ? `${object.kind.toLowerCase()}/${object.name}` : "",
      Count: String(event.count),
      Message: event.message,
    };
    // Insights drops an event's name.
    const name =
      event.name ?? `${event.reason ?? "event"}.${stableId(`${stored.path}\n${stored.segment}`).toString(16)}`;
    const details = ["{}", JSON.stringify(object ? [object] : []), JSON.stringify(columns)];
    yield [
      "",
      "Event",
      namespace,
      name,
      event.uid,
      event.first,
      event.node,
      ...details,
      stored.path,
      stored.segment,
      event.origin.line,
      event.last,
    ];
  }
}
