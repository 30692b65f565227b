import { type JsonPath, listAt, numberAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { type Micros, parseTime } from "../../model/time";

export interface ContainerRun {
  start: Micros | null;
  /** Null while it runs. */
  end: Micros | null;
  running: boolean;
  exitCode: number | null;
  reason: string | null;
  /** The termination message, often the end of the run's log. */
  message: string;
  /** The `running` or `terminated` object in the pod. */
  field: JsonPath;
}

export interface Container {
  name: string;
  init: boolean;
  ready: boolean;
  restarts: number;
  waiting: { reason: string | null; message: string; field: JsonPath } | null;
  /** The run in `state`; null while it waits. */
  current: ContainerRun | null;
  /** The run in `lastState`: the only earlier one that a pod remembers. */
  previous: ContainerRun | null;
  field: JsonPath;
}

/** Init containers first. Containers that the kubelet has not yet reported are absent. */
export function containersOf(pod: Resource): Container[] {
  return (["initContainerStatuses", "containerStatuses"] as const).flatMap((list) =>
    listAt(pod.body, "status", list).map((status, position): Container => {
      const field = ["status", list, position];
      const waiting = valueAt(status, "state", "waiting");
      return {
        name: textAt(status, "name") ?? "",
        init: list === "initContainerStatuses",
        ready: valueAt(status, "ready") === true,
        restarts: numberAt(status, "restartCount") ?? 0,
        waiting: waiting
          ? {
              reason: textAt(waiting, "reason"),
              message: textAt(waiting, "message") ?? "",
              field: [...field, "state", "waiting"],
            }
          : null,
        current: runOf(valueAt(status, "state"), [...field, "state"]),
        previous: runOf(valueAt(status, "lastState"), [...field, "lastState"]),
        field,
      };
    }),
  );
}

function runOf(state: unknown, field: JsonPath): ContainerRun | null {
  const phase = valueAt(state, "terminated") ? "terminated" : "running";
  const run = valueAt(state, phase);
  if (!run) return null;
  return {
    start: parseTime(textAt(run, "startedAt")),
    end: parseTime(textAt(run, "finishedAt")),
    running: phase === "running",
    exitCode: numberAt(run, "exitCode"),
    reason: textAt(run, "reason"),
    message: textAt(run, "message") ?? "",
    field: [...field, phase],
  };
}
