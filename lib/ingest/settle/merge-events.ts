import { join } from "node:path";
import { amongIds, readParquet } from "../../store/archive-index";
import type { Database } from "../../store/database";
import { EVENT_COLUMNS } from "../../store/events/table";
import { copyToParquet, noRowsSql } from "../../store/table-writer";
import type { EventSpool } from "../read/event-spool";

export interface MergedEvents {
  /** Without those of older snapshots. */
  count: number;
  /** The node that last reported on each pod, by "namespace/name". */
  reporters: Map<string, string>;
}

const ANONYMOUS = "uid IS NULL AND name IS NULL";
const WORDS = "namespace, reason, message";
/** What a printed table shows of an event. */
const AS_PRINTED = `objectKind, objectNamespace, objectName, reason, trim(split_part(ltrim(message, E' \\n'), chr(10), 1))`;

/** Writes each event once, in its latest state, by first time. Those without times keep their files' order. */
export async function writeEventsTable(
  database: Database,
  dir: string,
  spool: EventSpool,
  isHistoric: (path: string) => boolean,
): Promise<MergedEvents> {
  const historic = [...spool.files].flatMap(([path, { id }]) => (isHistoric(path) ? id : []));
  const file = join(dir, "events.parquet");
  if (spool.files.size === 0) {
    await database.run(copyToParquet(noRowsSql(EVENT_COLUMNS), file, 16_384));
    return { count: 0, reporters: new Map() };
  }
  const copies = `(SELECT * REPLACE (${amongIds("file", historic)} AS historic) FROM (${spool.rows.sql()}))`;
  // Copies are chosen by hashes of their texts, so that those are moved only once, to be sorted.
  const merged = `
    WITH keyed AS MATERIALIZED (
      SELECT copy, printed, historic, first, last, count, path, segment, line, ${ANONYMOUS} AS anonymous,
        hash(${WORDS}) AS words, hash(${AS_PRINTED}) AS asPrinted,
        CASE WHEN uid IS NOT NULL THEN hash(uid) WHEN name IS NOT NULL THEN hash(namespace, name) ELSE hash(words, last) END AS identity
      FROM ${copies}),
    latest AS MATERIALIZED (
      SELECT copy, anonymous, words, coalesce(first, 0) AS since, coalesce(last, 0) AS until
      FROM keyed WHERE NOT printed OR asPrinted NOT IN (SELECT asPrinted FROM keyed WHERE NOT printed)
      QUALIFY 1 = row_number() OVER (PARTITION BY identity ORDER BY historic, until DESC, count DESC, path, segment, line)),
    -- Insights strips an event of its identity, so only its words and time show that a gather has it too.
    repeats AS (
      SELECT one.copy FROM (FROM latest WHERE anonymous) AS one SEMI JOIN (FROM latest WHERE NOT anonymous) AS named
        ON one.words = named.words AND one.until BETWEEN named.since AND named.until)
    SELECT ${Object.keys(EVENT_COLUMNS).join(", ")} FROM ${copies}
    WHERE copy IN (SELECT unnest(list(copy)) FROM latest ANTI JOIN repeats USING (copy))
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
