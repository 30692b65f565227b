import { isObject, type JsonObject, listAt, valueAt } from "../../model/json";
import { formatTime, type Micros, parseTime } from "../../model/time";
import type { Parsed } from "../read/parsed";
import { findCollectionTime, newest, newestTimeOf } from "../settle/collection-time";
import type { PrintedObject } from "./records";

/** The time from which ages count back: the latest that the upload states. Null if it states none. */
export function latestTime({ files, resources, events, dataFiles, printed }: Parsed): Micros | null {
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

/** A pod that started at 10:00, and whose kubelet has complained for 3 h, was described at 13:00 or later. */
function impliedTimes(printed: readonly PrintedObject[]): Micros[] {
  const segmentOf = ({ stored }: PrintedObject): string => `${stored.path}\n${stored.segment}`;
  const starts = new Map(
    printed
      .filter(({ type }) => type.kind === "Pod")
      .map((pod) => [segmentOf(pod), parseTime(valueAt(pod.body, "status", "startTime"))]),
  );
  return printed.flatMap((event) => {
    const start = valueAt(event.body, "source", "component") === "kubelet" ? starts.get(segmentOf(event)) : null;
    return start ? event.ages.map(({ age }) => start + age) : [];
  });
}

/** With no time to count from, the fields stay null. */
export function fillAges({ body, ages }: PrintedObject, now: Micros | null): void {
  for (const { field, age } of ages) {
    const parent = valueAt(body, ...field.slice(0, -1));
    if (now !== null && age < now && isObject(parent)) parent[String(field.at(-1))] = formatTime(now - age);
  }
}
