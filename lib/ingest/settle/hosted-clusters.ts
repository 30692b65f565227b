import { guestOfFolder } from "../../archive/layouts/hypershift";
import type { Hosting } from "../../model/hosting";
import { listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { HostedCluster, Root } from "./root";

const UNWELL: Record<string, string> = { Available: "False", Degraded: "True" };

export function hostedClusterOf({ group, kind, namespace, name, body }: Resource): HostedCluster | null {
  if (kind !== "HostedCluster" || group !== "hypershift.openshift.io") return null;
  const unwell = Object.entries(UNWELL).flatMap(([type, status]) =>
    listAt(body, "status", "conditions")
      .filter((condition) => textAt(condition, "type") === type && textAt(condition, "status") === status)
      .map((condition) => `${type}=${status} (${textAt(condition, "reason") ?? "no reason given"})`),
  );
  return {
    name,
    clusterId: textAt(body, "spec", "clusterID"),
    controlPlaneNamespace: `${namespace}-${name.replaceAll(".", "-")}`,
    trouble: unwell.join(" and ") || null,
  };
}

/** By the folder that a dump gives it, or by its id if it was gathered on its own. */
export function isGuestOf(root: Root, management: Root): boolean {
  return root !== management && management.hosted.some((hosted) => isGuest(root, hosted));
}

function isGuest({ root, clusterId, hosted: own }: Root, hosted: HostedCluster): boolean {
  if (clusterId !== null && hosted.clusterId !== null) return clusterId === hosted.clusterId;
  return own.length === 0 && guestOfFolder(root) === hosted.name;
}

/** What one cluster of an upload is to another, if that hosts its control plane or is its guest. */
export function hostingOf(members: readonly Root[], all: readonly Root[]): Hosting | undefined {
  const others = all.filter((root) => !members.includes(root));
  const pair = (role: Hosting["role"], managers: readonly Root[], guests: readonly Root[]): Hosting | undefined => {
    const found = managers.flatMap(({ hosted }) => hosted).find((one) => guests.some((root) => isGuest(root, one)));
    return found && { role, name: found.name, namespace: found.controlPlaneNamespace, trouble: found.trouble };
  };
  return pair("guest", others, members) ?? pair("management", members, others);
}
