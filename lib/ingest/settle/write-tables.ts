import { join } from "node:path";
import { stableId } from "../../model/ids";
import type { Resource } from "../../model/resources";
import type { ArchiveIndex } from "../../store/archive-index";
import type { Database } from "../../store/database";
import { type Cell, type TableOptions, writeTable } from "../../store/table-writer";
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
export async function writeResourcesTable(
  index: ArchiveIndex,
  resources: readonly Resource[],
  hasEvents: boolean,
): Promise<void> {
  await writeTable(index.database, join(index.dir, "resources.parquet"), RESOURCE_COLUMNS, resourceRows(resources), {
    further: hasEvents ? await eventRows(index) : undefined,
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

/** RFC 3339, as `formatTime` writes it. */
const LAST_SEEN = String.raw`regexp_replace(strftime(make_timestamp(last), '%Y-%m-%dT%H:%M:%S.%f'), '\.0{6}$|0{3}$', '') || 'Z'`;

/** In SQL, since half a million events would take longer to cross into JavaScript and back than to be sorted. */
async function eventRows(index: ArchiveIndex): Promise<TableOptions["further"]> {
  const events = `${index.table("events")} WHERE NOT historic`;
  // Insights drops an event's name.
  const nameless = await index.database.all<{ place: string }>(
    `SELECT DISTINCT path || chr(10) || segment AS place FROM ${events} AND name IS NULL`,
  );
  const ids = JSON.stringify(nameless.map(({ place }) => ({ place, id: stableId(place).toString(16) })));
  const sql = `SELECT '', 'Event', namespace, coalesce(name, coalesce(reason, 'event') || '.' || id), uid, first, node, '{}',
      if(objectKind IS NULL, '[]', to_json([{kind: objectKind, namespace: objectNamespace, name: objectName}])::VARCHAR),
      to_json({
        'Last seen': coalesce(${LAST_SEEN}, ''), 'Type': coalesce(type, ''), 'Reason': coalesce(reason, ''),
        'Object': coalesce(lower(objectKind) || '/' || objectName, ''), 'Count': count::VARCHAR, 'Message': message})::VARCHAR,
      path, segment, line, last
    FROM (FROM ${events}) LEFT JOIN (SELECT unnest(from_json($ids, '[{"place": "VARCHAR", "id": "VARCHAR"}]'), recursive := true))
      ON place = path || chr(10) || segment`;
  return { sql, parameters: { ids } };
}
