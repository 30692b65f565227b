import type { Dependencies } from "../../../model/api/findings";
import type { ObjectRef } from "../../../model/contract";
import { refKey } from "../../../model/resources";
import type { Graph } from "../../graph/graph";
import { needsOf } from "../../graph/needs";
import { healthOf, isUnwell } from "../../health";
import { labelOf } from "./chain-links";
import { type Chain, isSerious, mainPath, members } from "./chains";

const MOST_OBJECTS = 20;
/** Every pod has these, and they say nothing. */
const ROUTINE = /^(?:ServiceAccount\/.*\/default|ConfigMap\/.*\/(?:kube-root-ca|openshift-service-ca)\.crt)$/;

/** The chain's objects, those that lie between them, and what else the objects at its root need. */
export function dependenciesOf(root: Chain, graph: Graph): Dependencies {
  const objects: Dependencies["objects"] = [];
  const needs: Dependencies["needs"] = [];
  const place = (ref: ObjectRef, note?: string): number => {
    const known = objects.findIndex(({ object }) => refKey(object) === refKey(ref));
    if (known >= 0 || objects.length >= MOST_OBJECTS) return known;
    const resource = graph.get(ref);
    const health = resource && healthOf(resource, graph.snapshot.collectedAt);
    const state = note !== undefined || (health && isUnwell(health)) ? "unwell" : resource ? "well" : "unknown";
    const object = { kind: ref.kind, namespace: ref.namespace, name: ref.name };
    return (
      objects.push({
        object,
        state,
        note: note ?? (state === "unwell" ? (health?.ailments[0]?.state ?? null) : null),
      }) - 1
    );
  };
  const join = (user: ObjectRef, needed: ObjectRef): void => {
    const [from, to] = [place(user), place(needed)];
    if (from < 0 || to < 0 || from === to || needs.some((need) => need.from === from && need.to === to)) return;
    needs.push({ from, to, role: roleOf(user, needed, graph) });
  };
  const chains = [...new Set([...mainPath(root), ...members(root)])];
  for (const { signal } of [root, ...chains.filter((chain) => isSerious(chain.signal)), ...chains]) {
    if (signal.object) place(signal.object, labelOf(signal));
  }
  const [first] = objects;
  if (first && root.signal.tags.has("missing-object") && !graph.get(first.object)) first.state = "missing";
  // A link without an object, such as a failing webhook call, is bridged.
  const causeOf = new Map<Chain, ObjectRef[]>([[root, []]]);
  for (const chain of members(root)) {
    const { object } = chain.signal;
    const below = [...(chain.edge?.through ?? []), ...(causeOf.get(chain) ?? [])];
    if (object) for (const [at, needed] of below.entries()) join(below[at - 1] ?? object, needed);
    for (const effect of chain.effects) causeOf.set(effect, object ? [object] : below);
  }
  const suspect = chains.map(({ signal }) => graph.get(signal.object)).find((resource) => resource?.kind === "Pod");
  for (const { to } of suspect ? needsOf(suspect) : [])
    if (suspect && graph.get(to) && !ROUTINE.test(refKey(to))) join(suspect, to);
  return { objects, needs };
}

function roleOf(user: ObjectRef, needed: ObjectRef, graph: Graph): string {
  const resource = graph.get(user);
  const stated = (resource ? needsOf(resource) : []).find(({ to }) => refKey(to) === refKey(needed));
  if (stated) return stated.role;
  if (needed.kind === "Service") return "calls";
  if (user.kind === "Service") return "selects";
  const owns = (owner: ObjectRef, part: ObjectRef): boolean =>
    graph.owned(owner).some((one) => refKey(one) === refKey(part));
  return owns(user, needed) ? "runs" : owns(needed, user) ? "is made by" : "depends on";
}
