import { listAt, valueAt } from "../model/json";
import type { ClusterEvent, DataFile, Resource } from "../model/resources";
import { MINUTE, type Micros, parseTime } from "../model/time";
import type { ParsedFile } from "./parsed";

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
const CONDITION_TIMES = ["lastTransitionTime", "lastHeartbeatTime", "lastUpdateTime"];

export function newest(times: Iterable<Micros | null | undefined>): Micros | null {
  let latest: Micros | null = null;
  for (const time of times) if (typeof time === "number" && (latest === null || time > latest)) latest = time;
  return latest;
}

export function findCollectionTime(
  files: readonly ParsedFile[],
  resources: readonly Resource[],
  events: readonly ClusterEvent[],
  dataFiles: readonly DataFile[],
): CollectionTime {
  const stamps = dataFiles
    .filter((data) => data.kind === "timestamp" && !data.historic)
    .flatMap((data) => [...data.origin.text.matchAll(GO_TIME)].flatMap((match) => parseTime(match[1]) ?? []))
    .sort((a, b) => a - b);
  const recordedEnd = stamps.at(-1) ?? null;
  const newestObject = newest(objectTimes(resources, events));
  const anchor =
    recordedEnd ?? newest([newestObject, ...logTimes(files)]) ?? newest(files.map((file) => folderDate(file.path)));
  return { start: stamps[0] ?? null, recordedEnd, anchor, newestObject };
}

function* objectTimes(resources: readonly Resource[], events: readonly ClusterEvent[]): Generator<Micros | null> {
  for (const event of events) yield event.last;
  for (const { created, body } of resources) {
    yield created;
    for (const condition of listAt(body, "status", "conditions")) {
      for (const field of CONDITION_TIMES) yield parseTime(valueAt(condition, field));
    }
  }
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
