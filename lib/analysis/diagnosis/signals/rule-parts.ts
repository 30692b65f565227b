import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { type Condition, type Container, conditionEvidence, containersOf } from "../../facts";
import type { Cluster } from "./cluster";
import { excerpt } from "./matcher";
import { objectsIn } from "./names";
import { fromCondition, statusOf } from "./observations";
import type { Observation, Sighting, Signal } from "./signal";

/** A condition that holds now. With `cluster`, the objects that its message names are looked up too. */
export function conditionSighting(resource: Resource, condition: Condition, cluster?: Cluster): Sighting {
  const object = refOf(resource);
  const { reason, message, since } = condition;
  return {
    object,
    node: resource.kind === "Node" ? resource.name : resource.node,
    start: since,
    end: null,
    ongoing: true,
    message: [reason, excerpt(message)].filter(Boolean).join(": "),
    evidence: () => [conditionEvidence(resource, condition)],
    quotes: fromCondition(resource, condition),
    names: cluster && objectsIn(message.slice(0, 20_000), object, cluster),
  };
}

/** Scheduled pods with a container that has never started, or cannot start again. Ask through `cluster.once`. */
export function waitingPods({ pods }: Cluster): { pod: Resource; container: Container | null; sighting: Sighting }[] {
  return pods.flatMap((pod) => {
    const phase = textAt(pod.body, "status", "phase");
    if (phase !== null && phase !== "Pending" && phase !== "Running") return [];
    const waiting = containersOf(pod).filter((container) => container.waiting);
    // Pasted text may lack the node and the phase, but only a kubelet reports on a container.
    if (waiting.length === 0 && (pod.node === null || phase === null)) return [];
    const container = waiting.find((one) => one.waiting?.reason !== "PodInitializing") ?? waiting[0] ?? null;
    if (container?.waiting?.reason === "CrashLoopBackOff" || (!container && phase === "Running")) return [];
    const { reason = null, message = "", field = ["status", "phase"] } = container?.waiting ?? {};
    const start = container?.previous?.end ?? pod.created;
    const status = statusOf(refOf(pod), pod.node, start, null);
    const evidence: Observation["evidence"] = (words) =>
      evidenceAt(pod.origin, [...field, message ? "message" : "reason"], words);
    const sighting: Sighting = {
      object: refOf(pod),
      node: pod.node,
      start,
      end: null,
      ongoing: true,
      message: [reason, excerpt(message)].filter(Boolean).join(": "),
      evidence: () => [evidence()],
      quotes: [{ ...status, reason, text: message, evidence }],
    };
    return [{ pod, container, sighting }];
  });
}

export function onControlPlane(cause: Signal, _: Signal, cluster: Cluster): boolean {
  return cluster.isControlPlane(cause.node);
}

/** A passing outage explains a run that it cut short, or errors that stopped when it did; not older or longer ones. */
export function endedWithIt(cause: Signal, effect: Signal): boolean {
  if (effect.exposure) return true;
  const began = (effect.start ?? 0) >= (cause.start ?? 0) - MINUTE;
  return began && !effect.ongoing && (effect.end ?? 0) <= (cause.end ?? 0) + 3 * MINUTE;
}
