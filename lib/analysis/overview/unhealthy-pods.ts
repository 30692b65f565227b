import { type JsonPath, textAt } from "../../model/json";
import type { PodStanding } from "../../model/overview";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { formatTimeOrNull, MINUTE, type Micros, parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { lastWordsInStatus } from "../diagnosis/signals/last-words";
import { type Container, type ContainerRun, conditionOf, containersOf } from "../facts";
import { clipMessage, worstFirst } from "./standings";

/** A pod that has been starting or stopping for less than this at collection is merely busy. */
const SETTLING = 2 * MINUTE;
const ORDINARY_WAITS = new Set([null, "ContainerCreating", "PodInitializing"]);

interface Trouble {
  health: PodStanding["health"];
  state: string;
  since: Micros | null;
  message: string;
  field: JsonPath;
}

function lastWords(pod: Resource, run: ContainerRun | null): string {
  return (run && lastWordsInStatus(pod, run)[0]?.text) ?? "";
}

function failedRun(containers: readonly Container[]): Container["current"] {
  return containers.find(({ current }) => current && !current.running && current.exitCode !== 0)?.current ?? null;
}

function troubleOf(pod: Resource, containers: readonly Container[], collectedAt: Micros | null): Trouble | null {
  const status = (key: string): string | null => textAt(pod.body, "status", key);
  const phase = status("phase");
  const lasting = (since: Micros | null): PodStanding["health"] =>
    since !== null && collectedAt !== null && collectedAt - since < SETTLING ? "info" : "warning";
  const ready = conditionOf(pod, "Ready");
  const since = ready?.since ?? pod.created;
  const failed = failedRun(containers);

  const deleted = parseTime(textAt(pod.body, "metadata", "deletionTimestamp"));
  if (deleted !== null) {
    return {
      health: lasting(deleted),
      state: "Terminating",
      since: deleted,
      message: "",
      field: ["metadata", "deletionTimestamp"],
    };
  }
  if (phase === null || phase === "Succeeded") return null;
  if (phase === "Failed" || failed) {
    return {
      health: "warning",
      state:
        status("reason") ?? (failed ? `${failed.reason ?? "Error"} (exit ${failed.exitCode ?? "unknown"})` : "Failed"),
      since: failed?.end ?? since,
      message: status("message") ?? lastWords(pod, failed),
      field: failed ? [...failed.field, "exitCode"] : ["status", "phase"],
    };
  }
  const stuck = containers.find(({ waiting }) => waiting && !ORDINARY_WAITS.has(waiting.reason));
  if (stuck?.waiting) {
    const { reason, message, field } = stuck.waiting;
    const dying = reason === "CrashLoopBackOff" ? lastWords(pod, stuck.previous) : "";
    return {
      health: "critical",
      state: reason ?? "Waiting",
      since,
      message: dying || message,
      field: [...field, "reason"],
    };
  }
  const scheduled = conditionOf(pod, "PodScheduled");
  if (scheduled?.status === "False") {
    const { since, reason, message, field } = scheduled;
    return { health: lasting(since), state: reason ?? "Pending", since, message, field: [...field, "type"] };
  }
  const unready = ready ? ready.status !== "True" : containers.some((container) => !container.init && !container.ready);
  if (phase === "Running" && !unready) return null;
  const waiting = containers.find((container) => container.waiting)?.waiting?.reason;
  const state = phase === "Running" ? "Not ready" : (waiting ?? phase);
  return { health: lasting(since), state, since, message: ready?.message ?? "", field: ["status", "phase"] };
}

/** Pods that are neither running and ready, nor finished with success. */
export function unhealthyPods(snapshot: Snapshot): PodStanding[] {
  const over = new Set<PodStanding>();
  const standings = snapshot.ofKind("", "Pod").flatMap((pod): PodStanding[] => {
    const containers = containersOf(pod);
    const trouble = troubleOf(pod, containers, snapshot.collectedAt);
    if (!trouble) return [];
    const { health, state, since, message, field } = trouble;
    const standing = {
      name: pod.name,
      namespace: pod.namespace,
      node: pod.node,
      health,
      state,
      since: formatTimeOrNull(since),
      message: clipMessage(message),
      restarts: containers.reduce((sum, { restarts }) => sum + restarts, 0),
      evidence: evidenceAt(pod.origin, field),
    };
    if (textAt(pod.body, "status", "phase") === "Failed") over.add(standing);
    return [standing];
  });
  // Pods that ended stay around for days, and would hide those that are stuck now.
  return worstFirst(standings, (standing) => over.has(standing));
}
