import { isObject, type JsonObject, listAt, valueAt } from "../../model/json";
import { formatTime, MINUTE, type Micros, parseTime, SECOND } from "../../model/time";
import type { ParsedUpload } from "../read/parsed";
import { findCollectionTime, newest, newestTimeOf } from "../settle/collection-time";
import { type PrintedObject, segmentOf } from "./records";

/** The time from which ages count back: the latest that the upload states. Null if it states none. */
export function latestTime({ files, resources, events, dataFiles, printed }: ParsedUpload): Micros | null {
  const { recordedEnd, newestObject } = findCollectionTime(files, resources, events, dataFiles);
  const logs = files.flatMap(({ log }) => log?.sources.map(({ last }) => last) ?? []);
  return (
    recordedEnd ??
    newest([newestObject, ...logs, ...printed.flatMap(({ body }) => timesIn(body)), ...impliedTimes(printed)])
  );
}

/** Those that cannot lie in the future, as a certificate's expiry or a deletion's deadline does. */
function timesIn(body: JsonObject): (Micros | null)[] {
  const containers = ["initContainerStatuses", "containerStatuses"].flatMap((list) => listAt(body, "status", list));
  const runs = containers.flatMap((one) =>
    ["state", "lastState"].flatMap((state) => Object.values(valueAt(one, state) ?? {})),
  );
  const times = [
    ...runs.flatMap((run) => [valueAt(run, "startedAt"), valueAt(run, "finishedAt")]),
    ...["startTime", "completionTime", "lastScheduleTime"].map((field) => valueAt(body, "status", field)),
    valueAt(body, "printed", "leaseRenewTime"),
    body.lastTimestamp,
  ];
  return [
    ...times.map(parseTime),
    newestTimeOf({ created: parseTime(valueAt(body, "metadata", "creationTimestamp")), body }),
  ];
}

/** The events in pods' descriptions, each with its pod's start. */
function eventsOfPods(printed: readonly PrintedObject[]): { start: Micros; event: PrintedObject }[] {
  const pods = printed.filter(({ type }) => type.kind === "Pod");
  const starts = new Map(pods.map((pod) => [segmentOf(pod), parseTime(valueAt(pod.body, "status", "startTime"))]));
  return printed.flatMap((event) => {
    const start = event.name === null ? starts.get(segmentOf(event)) : null;
    return start ? [{ start, event }] : [];
  });
}

/** A pod that started at 10:00, and whose kubelet has complained for 3 h, was described at 13:00 or later. */
function impliedTimes(printed: readonly PrintedObject[]): Micros[] {
  return eventsOfPods(printed).flatMap(({ start, event }) =>
    valueAt(event.body, "source", "component") === "kubelet" ? event.ages.map(({ age }) => start + age) : [],
  );
}

/** Younger ages are printed to the second. */
const EXACT_AGE = 10 * MINUTE;

/**
 * Turns ages into times; with none to count from, the fields stay null. A young pod's description has a clock of its
 * own, since it gives the pod's start both as a time and as the age of its scheduling.
 */
export function fillAges(printed: readonly PrintedObject[], latest: Micros | null): void {
  if (latest === null) return;
  const clocks = new Map<string, Micros>();
  for (const { start, event } of eventsOfPods(printed)) {
    const age = event.body.reason === "Scheduled" ? event.ages[0]?.age : undefined;
    if (age !== undefined && age < EXACT_AGE) clocks.set(segmentOf(event), Math.min(start + age, latest));
  }
  for (const one of printed) {
    const now = clocks.get(segmentOf(one)) ?? latest;
    for (const { field, age } of one.ages) {
      const parent = valueAt(one.body, ...field.slice(0, -1));
      // An age has no fraction of a second.
      if (age < now && isObject(parent)) parent[String(field.at(-1))] = formatTime(now - (now % SECOND) - age);
    }
  }
}
