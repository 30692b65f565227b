import { groupBy } from "../../model/collections";
import type { Evidence, ObjectRef } from "../../model/contract";
import type { ClusterEvent, Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import type { Micros } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { nodeRef } from "./nodes";
import { perSnapshot } from "./per-snapshot";

/** One known time at which an event happened. */
export interface Occurrence {
  event: ClusterEvent;
  object: ObjectRef;
  node: string | null;
  time: Micros;
  evidence: Evidence;
}

const CLUSTER_SCOPED = new Set(["ClusterOperator", "ClusterVersion", "MachineConfigPool"]);

const eventsByReason = perSnapshot(({ events }) => groupBy(events, ({ reason }) => reason));

const podsByName = perSnapshot((snapshot) => {
  const older = snapshot.history.filter(({ group, kind }) => group === "" && kind === "Pod");
  const pods = [...snapshot.ofKind("", "Pod"), ...older].reverse();
  return new Map(pods.map((pod) => [`${pod.namespace}/${pod.name}`, pod]));
});

/** The pod in the final state or, failing that, in an older snapshot. */
export function knownPod(snapshot: Snapshot, namespace: string | null, name: string): Resource | null {
  return podsByName(snapshot).get(`${namespace}/${name}`) ?? null;
}

export function eventsWith(snapshot: Snapshot, reasons: readonly string[]): ClusterEvent[] {
  return reasons.flatMap((reason) => eventsByReason(snapshot).get(reason) ?? []);
}

/** Events with these reasons, in time order. Of a repeated event only the first and last times survive. */
export function occurrences(snapshot: Snapshot, reasons: readonly string[]): Occurrence[] {
  return eventsWith(snapshot, reasons)
    .flatMap((event) => {
      // A combined event's first time belongs to another message.
      const times = event.message.startsWith("(combined") ? [event.last] : [event.first, event.last];
      const said = { event, ...placeOf(snapshot, event), evidence: eventEvidence(event) };
      return [...new Set(times)].flatMap((time) => (time === null ? [] : { ...said, time }));
    })
    .sort((a, b) => a.time - b.time);
}

/** What an event is about, and on which node. */
export function placeOf(snapshot: Snapshot, event: ClusterEvent): Pick<Occurrence, "object" | "node"> {
  const object = objectOf(snapshot, event);
  if (object.kind === "Node") return { object, node: object.name };
  const node =
    (event.node === null ? null : snapshot.resolveNode(event.node)) ??
    (object.kind === "Pod" ? knownPod(snapshot, object.namespace, object.name)?.node : null) ??
    (event.reporter === "kubelet" ? event.node : null);
  return { object, node };
}

/** An event's origin is its message alone, so there is no field to look for. */
export function eventEvidence({ origin }: ClusterEvent): Evidence {
  return evidenceAt(origin, []);
}

/** Insights archives drop an event's object, which leaves its namespace. */
function objectOf(snapshot: Snapshot, { object, namespace }: ClusterEvent): ObjectRef {
  if (!object) return { kind: "Namespace", namespace, name: namespace ?? "unknown" };
  // Reporters give cluster-scoped objects their own namespace, which would make two objects of one.
  if (object.kind === "Node") return nodeRef(snapshot.resolveNode(object.name) ?? object.name);
  return CLUSTER_SCOPED.has(object.kind) && object.namespace !== null ? { ...object, namespace: null } : object;
}
