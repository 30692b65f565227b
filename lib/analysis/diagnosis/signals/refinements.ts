// Common ways for a rule to correct its signals.
import type { Duration } from "../../../model/time";
import { MINUTE } from "../../../model/time";
import { conditionOf } from "../../facts";
import { type Cluster, nodeRef } from "./cluster";
import type { Signal } from "./signal";

const SHOWN_YOUNG = ["pod-failure", "workload-failure", "object-unwell"];

/** How long it has lasted, or lasted. */
export function lengthOf(signal: Signal, cluster: Cluster): Duration {
  const { start, end, ongoing } = signal;
  return ongoing && end === null ? cluster.age(start) : (end ?? 0) - (start ?? end ?? 0);
}

/** A few occurrences are normal: below these, a signal appears only within another's chain. */
export function unlessBrief(least: {
  count?: number;
  lasting?: Duration;
}): (signal: Signal, cluster: Cluster) => undefined {
  return (signal, cluster) => {
    const often = least.count !== undefined && signal.count >= least.count;
    const long = least.lasting !== undefined && lengthOf(signal, cluster) >= least.lasting;
    const holds = signal.ongoing && signal.end === null;
    // An unknown duration is not a short one.
    if (often || long || (holds && (signal.start === null || cluster.now === null))) return;
    signal.young ||= holds && signal.impact === "fault" && SHOWN_YOUNG.some((tag) => signal.tags.has(tag));
    signal.impact = "none";
  };
}

/** The same, and what is only worth noting becomes a fault when it goes on and on. */
export function persistent(least: {
  count?: number;
  lasting?: Duration;
}): (signal: Signal, cluster: Cluster) => undefined {
  return (signal, cluster) => {
    const unending = signal.ongoing && (signal.start === null || lengthOf(signal, cluster) >= 10 * MINUTE);
    if (unending && (signal.end === null || signal.count >= 20)) signal.impact = "fault";
    else unlessBrief(least)(signal, cluster);
  };
}

/** A back-off or two is an ordinary restart, and a pod that is ready has stopped looping. */
export function whileLooping(signal: Signal, cluster: Cluster): void {
  const seenInStatus = signal.details.restarts !== undefined;
  if (cluster.isTroubled(signal.object) === false && !seenInStatus) settle(signal);
  if (!signal.ongoing) unlessBrief({ lasting: 5 * MINUTE })(signal, cluster);
}

/** A pod's trouble is over once the pod is ready or gone, and brief trouble is part of starting. */
export function whilePodTroubled(signal: Signal, cluster: Cluster): undefined {
  const troubled = cluster.isTroubled(signal.object);
  if (troubled === false) settle(signal);
  unlessBrief({ lasting: (troubled ? 2 : 5) * MINUTE })(signal, cluster);
}

/** For a node's trouble with the pods that the signal names. */
export function whileNamedPodsTroubled(signal: Signal, cluster: Cluster): undefined {
  const { names } = signal;
  if (names.length > 0 && names.every((pod) => cluster.isTroubled(pod) === false)) settle(signal);
  unlessBrief({ lasting: 5 * MINUTE, count: 50 })(signal, cluster);
}

/** For trouble that would keep a node from being Ready. */
export function whileNodeNotReady(signal: Signal, cluster: Cluster): void {
  const node = signal.node === null ? null : cluster.resource(nodeRef(signal.node));
  const ready = node && conditionOf(node, "Ready");
  if (ready?.status === "True") settle(signal);
}

function settle(signal: Signal): void {
  signal.ongoing = false;
  signal.end ??= signal.start;
}
