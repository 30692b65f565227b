import { groupBy } from "../../model/collections";
import { isObject, listAt, numberAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { columnsOf } from "../documents/columns";

// What printed text leaves out about controllers and their pods, and the other objects tell.

const OWNED_NAMES: Record<string, [owner: string, suffix: RegExp][]> = {
  Pod: [
    ["ReplicaSet", /-\w{5}$/],
    ["DaemonSet", /-\w{5}$/],
    ["Job", /-\w{5}$/],
    ["ReplicationController", /-\w{5}$/],
    ["StatefulSet", /-\d+$/],
  ],
  ReplicaSet: [["Deployment", /-\w{6,10}$/]],
};

/** A row states no owner, but controllers name what they make after themselves. */
export function adoptByName(merged: readonly Resource[], all: readonly Resource[]): void {
  const known = new Set(all.map(({ kind, namespace, name }) => `${kind}/${namespace}/${name}`));
  for (const one of merged) {
    if (one.partial !== "listed" || one.owners.length > 0 || !Object.hasOwn(OWNED_NAMES, one.kind)) continue;
    const candidates = (OWNED_NAMES[one.kind] ?? []).map(([kind, suffix]) => ({
      kind,
      name: one.name.replace(suffix, ""),
      uid: null,
    }));
    const owner = candidates.find(
      ({ kind, name }) => name !== one.name && known.has(`${kind}/${one.namespace}/${name}`),
    );
    // The hash of a pod template is written without vowels.
    const isOfDeployment =
      one.kind === "Pod" && /-[bcdfghj-np-tv-xz24-9]{8,10}-[bcdfghj-np-tv-xz24-9]{5}$/.test(one.name);
    one.owners = owner ? [owner] : isOfDeployment ? candidates.slice(0, 1) : [];
  }
}

function isRow({ origin }: Resource): boolean {
  return !origin.text.trimEnd().includes("\n");
}

/**
 * No description says how many pods are ready. Those that are available are; failing that, the pods themselves tell,
 * or a table did. With none of these, a pod that runs is taken to be ready.
 */
export function countReadyPods(merged: readonly Resource[], all: readonly Resource[]): void {
  const pods = all.filter(({ kind }) => kind === "Pod");
  const owned = groupBy(pods, ({ namespace, owners }) => `${owners[0]?.kind}/${namespace}/${owners[0]?.name}`);
  const isReady = ({ body }: Resource): boolean =>
    listAt(body, "status", "conditions").some(
      (one) => textAt(one, "type") === "Ready" && textAt(one, "status") === "True",
    );
  for (const one of merged) {
    const { kind, body } = one;
    const { status } = body;
    if (isRow(one) || !isObject(status)) continue;
    if (kind === "Deployment") status.readyReplicas = status.availableReplicas;
    else if (kind === "DaemonSet") status.numberReady = status.numberAvailable;
    else if (/^(?:StatefulSet|ReplicaSet|ReplicationController)$/.test(kind)) {
      const own = owned.get(`${kind}/${one.namespace}/${one.name}`) ?? [];
      const unready = own.filter((pod) => !isReady(pod)).length;
      const running = numberAt(body, "printed", "pods", "running") ?? 0;
      const counted = own.length >= Number(status.replicas) ? own.length - unready : status.readyReplicas;
      status.readyReplicas = counted ?? Math.max(0, Math.min(running, Number(status.replicas ?? 0) - unready));
      status.availableReplicas = status.readyReplicas;
    } else continue;
    one.columns = columnsOf(one, body);
  }
}
