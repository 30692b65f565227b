import { join } from "node:path";
import { amongIds, readParquet } from "../../store/archive-index";
import type { Database } from "../../store/database";
import { EVENT_COLUMNS } from "../../store/events/table";
import { copyToParquet } from "../../store/table-writer";
import type { EventSpool } from "../read/event-spool";

export interface MergedEvents {
  /** Without those of older snapshots. */
  count: number;
  /** The node that last reported on each pod, by "namespace/name". */
  reporters: Map<string, string>;
}

const ANONYMOUS = "uid IS NULL AND name IS NULL";
const WORDS = "(namespace, reason, message)";
/** What a printed table shows of an event. */
const AS_PRINTED = `(objectKind, objectNamespace, objectName, reason, split_part(trim(message, E' \\t\\n'), chr(10), 1))`;

/** Writes each event once, in its latest state, by first time. Those without times keep their files' order. */
export async function writeEventsTable(
  database: Database,
  dir: string,
  spool: EventSpool,
  isHistoric: (path: string) => boolean,
): Promise<MergedEvents> {
  const historic = [...spool.files].flatMap(([path, { id }]) => (isHistoric(path) ? id : []));
  const file = join(dir, "events.parquet");
  const merged = `
    WITH copies AS MATERIALIZED (SELECT * REPLACE (${amongIds("file", historic)} AS historic) FROM (${spool.rows.sql()})),
    latest AS MATERIALIZED (
      FROM copies WHERE NOT printed OR hash(${AS_PRINTED}) NOT IN (SELECT hash(${AS_PRINTED}) FROM copies WHERE NOT printed)
      QUALIFY 1 = row_number() OVER (
        PARTITION BY coalesce(uid, coalesce(namespace, '') || '/' || name, concat(${WORDS}, last))
        ORDER BY historic, coalesce(last, 0) DESC, count DESC, path, segment, line)),
    -- Insights strips an event of its identity, so only its words and time show that a gather has it too.
    named AS (SELECT hash(${WORDS}) AS words, first AS since, last AS until FROM latest WHERE NOT (${ANONYMOUS}))
    SELECT ${Object.keys(EVENT_COLUMNS).join(", ")} FROM latest
    ANTI JOIN named ON words = if(${ANONYMOUS}, hash(${WORDS}), NULL)
      AND coalesce(last, 0) BETWEEN coalesce(since, 0) AND coalesce(until, 0)
    ORDER BY coalesce(first, 0), if(first IS NULL, '', coalesce(name, '')), path, segment, line`;
  await database.run(copyToParquet(merged, file, 16_384));
  await spool.rows.remove();

  const rows = await database.all<{ pod: string | null; node: string; count: number }>(
    `SELECT if(objectKind = 'Pod' AND node IS NOT NULL, coalesce(objectNamespace, 'null') || '/' || objectName, NULL) AS pod,
       arg_max(node, file_row_number) AS node, count(*) FILTER (NOT historic) AS count
     FROM ${readParquet([file])} GROUP BY pod`,
  );
  return {
    count: rows.reduce((sum, { count }) => sum + count, 0),
    reporters: new Map(rows.flatMap(({ pod, node }) => (pod === null ? [] : [[pod, node]]))),
  };
}
