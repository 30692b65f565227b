import { type JsonObject, listAt, numberAt, textAt, valueAt } from "../../../model/json";
import { type Cells, condition, conditionStatus, NONE } from "./cells";

// Follows printPod in Kubernetes' pkg/printers/internalversion.

function terminationOf(container: unknown): string | null {
  const terminated = valueAt(container, "state", "terminated");
  if (!terminated) return null;
  const signal = numberAt(terminated, "signal");
  return (
    textAt(terminated, "reason") ?? (signal ? `Signal:${signal}` : `ExitCode:${numberAt(terminated, "exitCode") ?? 0}`)
  );
}

function isRunningAndReady(container: unknown): boolean {
  return valueAt(container, "ready") === true && Boolean(valueAt(container, "state", "running"));
}

/** Null once every init container has succeeded or, being a sidecar, started. */
function initStatus(pod: JsonObject, isSidecar: (container: unknown) => boolean): string | null {
  for (const [index, container] of listAt(pod, "status", "initContainerStatuses").entries()) {
    const termination = terminationOf(container);
    if (termination !== null && !numberAt(container, "state", "terminated", "exitCode")) continue;
    if (isSidecar(container) && valueAt(container, "started") === true) continue;
    const waiting = textAt(container, "state", "waiting", "reason");
    const progress = `${index}/${listAt(pod, "spec", "initContainers").length}`;
    return `Init:${termination ?? (waiting === null || waiting === "PodInitializing" ? progress : waiting)}`;
  }
  return null;
}

function containerStatus(pod: JsonObject, containers: readonly unknown[]): string | null {
  const reasons = containers.map(
    (container) => textAt(container, "state", "waiting", "reason") ?? terminationOf(container),
  );
  const reason = reasons.find((candidate) => candidate !== null) ?? null;
  if (reason !== "Completed") return reason;
  const hasRunning = containers.some(isRunningAndReady);
  if (hasRunning && conditionStatus(pod, "Ready") === "True") return "Running";
  const failed = containers.find((container) => numberAt(container, "state", "terminated", "exitCode"));
  return terminationOf(failed) ?? (hasRunning ? "NotReady" : reason);
}

export function podCells(pod: JsonObject): Cells {
  const sidecars = listAt(pod, "spec", "initContainers").filter((spec) => textAt(spec, "restartPolicy") === "Always");
  const isSidecar = (container: unknown): boolean =>
    sidecars.some((spec) => textAt(spec, "name") === textAt(container, "name"));
  const inits = listAt(pod, "status", "initContainerStatuses");
  const containers = listAt(pod, "status", "containerStatuses");
  const phase = textAt(pod, "status", "phase");
  const podReason = textAt(pod, "status", "reason");
  const gated = textAt(condition(pod, "PodScheduled"), "reason") === "SchedulingGated";
  const initializing = initStatus(pod, isSidecar);
  const started = initializing === null || conditionStatus(pod, "Initialized") === "True";
  const counted = started ? [...inits.filter(isSidecar), ...containers] : inits;

  let status =
    (started ? containerStatus(pod, containers) : null) ??
    initializing ??
    (gated ? "SchedulingGated" : (podReason ?? phase));
  if (textAt(pod, "metadata", "deletionTimestamp") !== null) {
    if (podReason === "NodeLost") status = "Unknown";
    else if (phase !== "Succeeded" && phase !== "Failed") status = "Terminating";
  }
  const ready = (started ? counted : inits.filter(isSidecar)).filter(isRunningAndReady).length;
  return {
    READY: `${ready}/${(listAt(pod, "spec", "containers").length || containers.length) + sidecars.length}`,
    STATUS: status ?? "Unknown",
    RESTARTS: String(counted.reduce<number>((sum, container) => sum + (numberAt(container, "restartCount") ?? 0), 0)),
    IP: textAt(pod, "status", "podIP") ?? NONE,
    NODE: textAt(pod, "spec", "nodeName") ?? NONE,
  };
}
