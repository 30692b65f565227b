import type { ObjectRef } from "../../model/contract";
import { type Resource, refKey, refOf } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { perSnapshot } from "./per-snapshot";

const REVISION_POD = /^(installer|revision-pruner)-(\d+)-(?:retry-\d+-)?(.+)$/;
// Kubernetes generates suffixes from an alphabet without vowels, so that they spell no words.
const REPLICA_SUFFIX = /-[bcdfghjklmnpqrstvwxz0-9]{6,10}$/;
const POD_SUFFIX = /-[bcdfghjklmnpqrstvwxz0-9]{5}$/;

/**
 * What a pod is an instance of: the top of its owners (Deployment, DaemonSet, StatefulSet, CronJob, Job).
 * A static, guard, installer or pruner pod gives kind "StaticPod" and its name less node and revision;
 * any other pod without a controller gives kind "Pod" and its name less generated suffixes.
 */
export function workloadOf(snapshot: Snapshot, pod: Resource): ObjectRef {
  const { namespace } = pod;
  const owner = pod.owners.find(({ kind }) => kind !== "Node" && kind !== "ConfigMap");
  if (!owner) return workloadByName(namespace, pod.name, pod.node);
  const direct = { kind: owner.kind, namespace, name: owner.name };
  const top = ownersOfControllers(snapshot).get(refKey(direct));
  if (top) return top;
  // The ReplicaSet was not collected, but its name is the Deployment's plus a hash.
  if (owner.kind === "ReplicaSet" && REPLICA_SUFFIX.test(owner.name)) {
    return { kind: "Deployment", namespace, name: owner.name.replace(REPLICA_SUFFIX, "") };
  }
  return direct;
}

/** The same for a pod that is known by its name alone. */
export function workloadByName(namespace: string | null, pod: string, node: string | null): ObjectRef {
  const revisionPod = parseRevisionPod(pod);
  if (revisionPod) return { kind: "StaticPod", namespace, name: revisionPod.role };
  if (node && pod.endsWith(`-${node}`)) return { kind: "StaticPod", namespace, name: pod.slice(0, -node.length - 1) };
  const name = POD_SUFFIX.test(pod) ? pod.replace(POD_SUFFIX, "").replace(REPLICA_SUFFIX, "") : pod;
  return { kind: "Pod", namespace, name };
}

export function isNamedLikeReplica(pod: string): boolean {
  return POD_SUFFIX.test(pod) && REPLICA_SUFFIX.test(pod.replace(POD_SUFFIX, ""));
}

/** Reads `installer-<revision>[-retry-<n>]-<node>` and the pruner's like name. */
export function parseRevisionPod(name: string): { role: string; revision: number; node: string } | null {
  const match = REVISION_POD.exec(name);
  return match ? { role: match[1] as string, revision: Number(match[2]), node: match[3] as string } : null;
}

const ownersOfControllers = perSnapshot((snapshot) => {
  const owners = new Map<string, ObjectRef>();
  const controllers = [
    ...snapshot.ofKind("apps", "ReplicaSet"),
    ...snapshot.ofKind("batch", "Job"),
    ...snapshot.ofKind("", "ReplicationController"),
  ];
  for (const controller of controllers) {
    const owner = controller.owners.find(({ kind }) => kind !== "ConfigMap");
    if (owner) {
      owners.set(refKey(refOf(controller)), { kind: owner.kind, namespace: controller.namespace, name: owner.name });
    }
  }
  return owners;
});
