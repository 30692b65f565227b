import { listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { MINUTE, type Micros } from "../../model/time";
import { conditionOf } from "../facts/conditions";
import { type Container, type ContainerRun, containersOf } from "../facts/containers";
import { type Ailment, ailment, type Level } from "./ailment";

/** The kubelet forgets a container's crashes once it has run for this long. */
const STABLE_RUN = 10 * MINUTE;
/** Its longest back-off. */
const BACK_OFF = 5 * MINUTE;

/** How bad it is that a container waits for this reason; null for the waits of an ordinary start. */
export function waitingLevel(reason: string | null): Level | null {
  return reason === null || reason === "ContainerCreating" || reason === "PodInitializing" ? null : "critical";
}

/** A native sidecar: an init container that runs beside the others, and is killed when they have ended. */
export function isSidecar(pod: Resource, container: Container): boolean {
  return listAt(pod.body, "spec", "initContainers").some(
    (spec) => textAt(spec, "name") === container.name && textAt(spec, "restartPolicy") === "Always",
  );
}

function hasFailed(run: ContainerRun | null): run is ContainerRun {
  return run !== null && !run.running && run.exitCode !== 0;
}

/** A container with no readiness probe is ready for the moments between its crashes. */
function isBetweenCrashes({ current, previous, restarts }: Container, now: Micros | null): boolean {
  if (now === null || restarts < 3 || !current?.start || !hasFailed(previous)) return false;
  return now - current.start < BACK_OFF && (previous.end ?? 0) - (previous.start ?? 0) < STABLE_RUN;
}

function containerAilment(container: Container, since: Micros | null, over: boolean, now: Micros | null): Ailment[] {
  const { name, waiting, current, previous, restarts } = container;
  const exit = (run: ContainerRun): string => `${run.reason ?? "Error"} (exit ${run.exitCode ?? "unknown"})`;
  if (hasFailed(current)) {
    const looping = !over && restarts >= 3;
    return [
      ailment(looping ? "critical" : "warning", exit(current), [...current.field, "exitCode"], {
        ...{ reason: current.reason, message: current.message, container: name, ...(over && { ended: true }) },
        since: looping ? since : (current.end ?? since),
      }),
    ];
  }
  if (over) return [];
  const level = waiting && waitingLevel(waiting.reason);
  if (waiting && level) {
    const { reason, message, field } = waiting;
    return [ailment(level, reason ?? "Waiting", [...field, "reason"], { reason, message, since, container: name })];
  }
  if (!previous || !isBetweenCrashes(container, now)) return [];
  const details = { reason: previous.reason, message: previous.message, since: previous.end, container: name };
  return [ailment("warning", `Restarting after ${exit(previous)}`, [...previous.field, "exitCode"], details)];
}

export function podAilments(pod: Resource, now: Micros | null): Ailment[] {
  const status = (key: string): string | null => textAt(pod.body, "status", key);
  const phase = status("phase");
  if (phase === "Succeeded") return [];
  const ready = conditionOf(pod, "Ready");
  const since = ready?.since ?? pod.created;
  const containers = containersOf(pod);
  const over = phase === "Failed";
  const deleted = textAt(pod.body, "metadata", "deletionTimestamp") !== null;
  const mains = containers.filter(({ init }) => !init);
  const mainsEnded = over || (mains.length > 0 && mains.every(({ current }) => current && !current.running));
  const found = containers
    // What is told to stop exits with its signal's code, and that is no failure.
    .filter(
      (container) =>
        !(hasFailed(container.current) && ((deleted && !over) || (mainsEnded && isSidecar(pod, container)))),
    )
    .flatMap((container) => containerAilment(container, since, over, now));

  if (over) {
    const [reason, message] = [status("reason"), status("message") ?? ""];
    if (reason === null && found.length > 0) return found;
    const details = { reason, message, since: found[0]?.since ?? since, ended: true };
    return [ailment("warning", reason ?? "Failed", ["status", message ? "message" : "phase"], details), ...found];
  }
  if (found.length > 0 || deleted || phase === null) return found;

  const scheduled = conditionOf(pod, "PodScheduled");
  if (scheduled?.status === "False") {
    const { reason, message } = scheduled;
    const gated = reason === "SchedulingGated";
    const details = { reason, message, since: scheduled.since ?? pod.created, passing: !gated };
    return [
      ailment(
        gated ? "info" : "warning",
        reason ?? "Pending",
        [...scheduled.field, message ? "message" : "type"],
        details,
      ),
    ];
  }
  const unready = mains.find((container) => !container.ready && (container.current?.running ?? true));
  // A Job's pod stops being ready as soon as one of its containers has done its work.
  const finishing = !unready && mains.some(({ current }) => current && !current.running);
  if (phase === "Running" && (finishing || (ready ? ready.status === "True" : !unready))) return [];
  const waiting = containers.find((container) => container.waiting)?.waiting?.reason;
  const details = { reason: ready?.reason ?? null, message: ready?.message ?? "", since, passing: true };
  if (phase !== "Running") return [ailment("warning", waiting ?? phase, ["status", "phase"], details)];
  const field = ready ? [...ready.field, ready.message ? "message" : "status"] : ["status", "phase"];
  return [ailment("warning", "Not ready", field, { ...details, ...(unready && { container: unready.name }) })];
}
