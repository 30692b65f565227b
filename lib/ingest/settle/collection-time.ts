import { listAt, valueAt } from "../../model/json";
import type { DataFile, Resource } from "../../model/resources";
import { DAY, MINUTE, type Micros, parseTime } from "../../model/time";
import type { EventSpool } from "../read/event-spool";
import type { ParsedFile } from "../read/parsed";

export interface CollectionTime {
  start: Micros | null;
  /** The collector's own record of when it ended. */
  recordedEnd: Micros | null;
  /** What fixes the year of lines that state none: `recordedEnd`, else the newest full date anywhere. Never today. */
  anchor: Micros | null;
  /** The newest time that objects and events hold. */
  newestObject: Micros | null;
}

const GO_TIME = /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+)? [+-]\d{4})/gm;
const DATED_FOLDER = /(?:log-bundle-|insights-|sosreport-[^/]{0,200}-)(20\d\d)-?(\d\d)-?(\d\d)/;
export const HALF_A_YEAR = 182 * DAY;
const CONDITION_TIMES = ["lastTransitionTime", "lastHeartbeatTime", "lastUpdateTime"];

export function newest(times: Iterable<Micros | null | undefined>): Micros | null {
  let latest: Micros | null = null;
  for (const time of times) if (typeof time === "number" && (latest === null || time > latest)) latest = time;
  return latest;
}

export function findCollectionTime(
  files: readonly ParsedFile[],
  resources: readonly Resource[],
  events: EventSpool,
  dataFiles: readonly DataFile[],
): CollectionTime {
  const stamps = dataFiles
    .filter((data) => data.kind === "timestamp" && !data.historic)
    .flatMap((data) => [...data.origin.text.matchAll(GO_TIME)].flatMap((match) => parseTime(match[1]) ?? []))
    .sort((a, b) => a - b);
  const newestObject = newestCredibleTime(resources, events);
  const lastStamp = stamps.at(-1) ?? null;
  // A collector that was interrupted wrote its start alone.
  const interrupted = stamps.length === 1 && (newestObject ?? 0) > (lastStamp ?? 0) + MINUTE;
  const recordedEnd = interrupted ? null : lastStamp;
  const anchor = recordedEnd ?? inferAnchor(files, newestObject, events.files.size > 0);
  return { start: stamps[0] ?? null, recordedEnd, anchor, newestObject };
}

export function newestTimeOf(resource: Pick<Resource, "created" | "body">): Micros | null {
  return newest([resource.created, newestConditionOf(resource)]);
}

function newestConditionOf({ body }: Pick<Resource, "body">): Micros | null {
  const conditions = listAt(body, "status", "conditions");
  return newest(
    conditions.flatMap((condition) => CONDITION_TIMES.map((field) => parseTime(valueAt(condition, field)))),
  );
}

/** A running cluster renews its events and conditions, so an object created long after them all was added later. */
function newestCredibleTime(resources: readonly Resource[], events: EventSpool): Micros | null {
  const alive = newest([...resources.map(newestConditionOf), ...[...events.files.values()].map((file) => file.newest)]);
  const latest = events.files.size > 0 && alive !== null ? alive + HALF_A_YEAR : Number.POSITIVE_INFINITY;
  return newest([alive, ...resources.map(({ created }) => created).filter((time) => (time ?? 0) <= latest)]);
}

function inferAnchor(files: readonly ParsedFile[], newestObject: Micros | null, hasEvents: boolean): Micros | null {
  // Events expire within hours, so a log's date long after them is a wrong clock or a certificate's expiry.
  const latest = hasEvents && newestObject !== null ? newestObject + HALF_A_YEAR : Number.POSITIVE_INFINITY;
  const found = newest([newestObject, ...[...logTimes(files)].filter((time) => (time ?? 0) <= latest)]);
  const named = newest(files.map((file) => folderDate(file.path)));
  return found === null || (named ?? 0) < found + HALF_A_YEAR ? newest([found, named]) : found;
}

function* logTimes(files: readonly ParsedFile[]): Generator<Micros | null> {
  for (const { log } of files) {
    if (!log) continue;
    if (log.journalEnd !== null) yield log.journalEnd - (log.journalOffsetMinutes ?? 0) * MINUTE;
    for (const source of log.sources) yield source.last ?? source.lastZoneless;
  }
}

function folderDate(path: string): Micros | null {
  const match = DATED_FOLDER.exec(path);
  return match ? parseTime(`${match[1]}-${match[2]}-${match[3]}T23:59:59Z`) : null;
}
