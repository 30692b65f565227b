import type { ClusterEvent } from "../../model/resources";
import { MINUTE } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";
import { EVENT_JSON } from "./table";

export interface EventBounds {
  /** How many events are held as a list. */
  held: number;
  /** When there are more, a reason with more events than this is a flood. */
  flood: number;
}

const BOUNDS: EventBounds = { held: 50_000, flood: 1000 };
/** The window in which Kubernetes' own clients combine similar events. */
const SERIES_WINDOW = 10 * MINUTE;
/** Of a flood's events, so many more are held if they are no routine ones. */
const WARNING_WEIGHT = 4;

/** Every event, by first time. */
export async function* streamEvents(index: ArchiveIndex): AsyncGenerator<ClusterEvent[]> {
  for await (const rows of index.database.batches<{ event: string }>(
    `SELECT ${EVENT_JSON} AS event FROM ${index.table("events")}`,
  )) {
    yield rows.map(({ event }) => JSON.parse(event) as ClusterEvent);
  }
}

/** The events by first time: all of them if they are few enough to hold, else some that stand for the rest. */
export async function listEvents(
  index: ArchiveIndex,
  bounds: EventBounds = BOUNDS,
): Promise<{ events: ClusterEvent[]; complete: boolean }> {
  const events: ClusterEvent[] = [];
  const [size] = await index.database.all<{ rows: number }>(`SELECT count(*) AS rows FROM ${index.table("events")}`);
  const complete = (size?.rows ?? 0) <= bounds.held;
  if (size?.rows === 0) return { events, complete };
  for await (const batch of complete ? streamEvents(index) : foldEvents(index, bounds)) events.push(...batch);
  return { events, complete };
}

/**
 * Rare reasons are held as they are. In a flood, what one object says in like words within one window becomes one
 * series. If those are still too many, reasons take turns, as do the namespaces and wordings within each, latest
 * first. A reason's first and last series in each namespace come before all, and the last counts those left out.
 */
async function* foldEvents(index: ArchiveIndex, { held, flood }: EventBounds): AsyncGenerator<ClusterEvent[]> {
  const batches = index.database.batches<{ event: string; events: number; occurrences: number }>(
    `WITH keyed AS (
       SELECT file_row_number AS place, first, last, count, type IS NOT DISTINCT FROM 'Normal' AS routine,
         hash(reason, type) AS topic, hash(reason, type, namespace, historic) AS tally,
         hash(regexp_replace(message, '[0-9]+', '', 'g')) AS wording,
         hash(objectKind, objectNamespace, objectName, container, node) AS subject
       FROM ${index.table("events")}),
     floods AS (SELECT topic FROM keyed GROUP BY topic HAVING count(*) > ${flood}),
     series AS (
       SELECT routine, topic, tally, wording, arg_max(place, (coalesce(last, 0), place)) AS place,
         min(first) AS first, max(last) AS last, sum(count)::BIGINT AS count, count(*) AS events
       FROM keyed GROUP BY routine, topic, tally, wording, subject,
         CASE WHEN topic IN (FROM floods) THEN coalesce(keyed.last, 0) // ${SERIES_WINDOW} ELSE keyed.place END),
     placed AS (
       SELECT *, row_number() OVER (PARTITION BY tally ORDER BY last DESC, place) AS fromEnd,
         count(*) OVER (PARTITION BY tally) AS alike,
         row_number() OVER (PARTITION BY tally, wording ORDER BY last DESC, place) AS turn
       FROM series),
     chosen AS (
       FROM placed ORDER BY fromEnd > 1, fromEnd < alike,
         row_number() OVER (PARTITION BY topic ORDER BY turn, last DESC, place) * if(routine, ${WARNING_WEIGHT}, 1), place
       LIMIT ${held}),
     rest AS (
       SELECT tally, 1 AS fromEnd, sum(events) AS moreEvents, sum(count) AS moreCount
       FROM placed ANTI JOIN chosen USING (place) GROUP BY tally)
     SELECT ${EVENT_JSON} AS event, events + coalesce(moreEvents, 0) AS events, count + coalesce(moreCount, 0) AS occurrences
     FROM (SELECT * EXCLUDE (first, last, count), file_row_number AS place FROM ${index.table("events")})
       JOIN chosen USING (place) LEFT JOIN rest USING (tally, fromEnd)
     ORDER BY coalesce(first, 0), place`,
  );
  for await (const rows of batches) {
    yield rows.map(({ event, ...standsFor }) => {
      const parsed = JSON.parse(event) as ClusterEvent;
      return standsFor.events > 1 ? { ...parsed, standsFor } : parsed;
    });
  }
}
