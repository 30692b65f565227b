import { groupBy } from "../../model/collections";
import type { ObjectRef } from "../../model/contract";
import { listAt, textAt } from "../../model/json";
import type { Snapshot } from "../../model/snapshot";
import { laneId, mergeRanges, objectOfSource, type TimeRange } from "../../model/timeline";
import type { StoredLane } from "../../store/timeline/files";
import { EVENT_LIFE, workloadByName, workloadOf } from "../facts";
import type { TimelineContext } from "./context";

/** Says where an object's lane belongs in the tree, and when its logs could have spoken. */
export function laneDescriber(context: TimelineContext): (object: ObjectRef, node: string | null) => StoredLane {
  const { snapshot } = context;
  const operatorByNamespace = operatorNamespaces(snapshot);
  const whole = snapshot.sources.filter((source) => source.first !== null && !source.excerpt);
  const sourcesByLane = groupBy(whole, (source) => laneId(objectOfSource(source)));

  return (object, itemNode) => {
    const { kind, namespace, name } = object;
    const pod = kind === "Pod" ? context.pod(namespace, name) : null;
    const node = kind === "Node" ? name : kind === "Pod" || kind === "Container" ? (pod?.node ?? itemNode) : null;
    const logs = (sourcesByLane.get(laneId(object)) ?? []).map(({ first, last }) => ({
      from: first ?? 0,
      to: last ?? first ?? 0,
    }));
    // An operator's events are in its own namespace; those of other cluster-scoped objects are in "default".
    const eventNamespace = kind === "ClusterOperator" ? `openshift-${name}-operator` : (namespace ?? "default");
    return {
      object,
      node,
      owner: pod ? workloadOf(snapshot, pod) : kind === "Pod" ? workloadByName(namespace, name, node) : null,
      operator: kind === "ClusterOperator" ? name : (operatorByNamespace.get(namespace ?? "") ?? null),
      logs: mergeRanges(logs),
      events: context.collectedEvents.namespaces.has(eventNamespace),
    };
  };
}

/** Several operators list a namespace among their related objects; it goes to the one that it is named for. */
function operatorNamespaces(snapshot: Snapshot): Map<string, string> {
  const operators = snapshot.ofKind("config.openshift.io", "ClusterOperator");
  const claims = operators.flatMap(({ name: operator, body }) =>
    listAt(body, "status", "relatedObjects")
      .filter((related) => textAt(related, "resource") === "namespaces")
      .map((related) => ({ operator, namespace: textAt(related, "name") })),
  );
  const owners = new Map<string, string>();
  for (const [namespace, claimants] of groupBy(claims, (claim) => claim.namespace)) {
    if (namespace === null) continue;
    const names = claimants.map(({ operator }) => operator);
    const named = names.filter((name) => namespace.includes(name)).sort((a, b) => b.length - a.length)[0];
    const owner = named ?? (new Set(names).size === 1 ? names[0] : undefined);
    if (owner) owners.set(namespace, owner);
  }
  for (const { name } of operators) {
    for (const namespace of [`openshift-${name}`, `openshift-${name}-operator`]) owners.set(namespace, name);
  }
  return owners;
}

/** When a missing event means that none happened. Events expire, counted from their last write. */
export function eventCoverage({ collectedEvents: { oldest, newest }, snapshot }: TimelineContext): TimeRange | null {
  const to = Math.max(newest, snapshot.collectedAt ?? newest);
  return oldest === Infinity ? null : { from: Math.max(oldest, to - EVENT_LIFE), to };
}
