// The part that a pod plays in the platform, which its name tells even where no object describes it.
import type { ObjectRef } from "../../model/contract";
import { isNamedLikeReplica, parseRevisionPod } from "./workloads";

const CONTROL_PLANE_POD =
  /^(?:kube-apiserver|kube-controller-manager|(?:openshift-)?kube-scheduler|etcd|master-(?:api|controllers|etcd))-(?!operator|guard|quorum)/;

/** A static pod. A hosted control plane runs the same programs as Deployments. */
export function isControlPlanePod(name = ""): boolean {
  return CONTROL_PLANE_POD.test(name) && !isNamedLikeReplica(name);
}

export function isInstaller(name: string | undefined): boolean {
  return parseRevisionPod(name ?? "")?.role === "installer";
}

export function isNetworkPod(object: ObjectRef | null): boolean {
  return (
    object?.kind === "Pod" && /^(?:sdn|ovs|ovs-node|ovnkube-node|multus|calico-node|cilium)-\w{5}$/.test(object.name)
  );
}

export function isGuard(pod: string | undefined): boolean {
  return /-guard-/.test(pod ?? "");
}

export function isPlatform(namespace: string | null | undefined): boolean {
  return /^(?:openshift|kube)(?:-|$)/.test(namespace ?? "");
}
