import type { ObjectRef } from "../../../model/contract";
import { refOf } from "../../../model/resources";
import { type Cluster, nodeRef, operatorRef } from "./cluster";

const NAME = "[a-z0-9][a-z0-9.-]{0,252}";
const QUOTE = String.raw`\\{0,3}"`;

/** How the kubelet, CRI-O, Multus and operators spell a pod. Each needs no Pod object to be understood. */
const POD_SPELLINGS = [
  `k8s_(?<pod>${NAME})_(?<namespace>${NAME})_`,
  String.raw`(?:"|pod=|pod )(?<pod>${NAME})_(?<namespace>${NAME})\(`,
  `(?:pod[= ]${QUOTE}|Multus: \\[)(?<namespace>${NAME})/(?<pod>${NAME})`,
  `pods/${QUOTE}(?<pod>${NAME})${QUOTE} -n ${QUOTE}(?<namespace>${NAME})`,
  `(?:pod/|[Pp]od ${QUOTE}|pod=)(?<pod>${NAME})`,
].map((spelling) => new RegExp(spelling));

const NODE_SPELLING = new RegExp(`\\b[Nn]ode:? (?:${QUOTE})?(${NAME})`);
const QUOTED_NODE = new RegExp(`\\bnode ${QUOTE}(${NAME})`, "g");
const WORD = /[a-z0-9][a-z0-9.-]*/gi;
const WORKLOAD_KINDS = ["Deployment", "DaemonSet", "StatefulSet"];

/** The pod that a message is about. `namespaces` are the speaker's, for a message that gives none. */
export function podIn(text: string, cluster: Cluster, namespaces: readonly string[]): ObjectRef | null {
  for (const spelling of POD_SPELLINGS) {
    const groups = spelling.exec(text)?.groups;
    if (groups?.pod) return podRef(groups.pod, groups.namespace, cluster, namespaces);
  }
  return null;
}

export function podRef(
  name: string,
  stated: string | undefined,
  cluster: Cluster,
  namespaces: readonly string[],
): ObjectRef {
  const known = cluster.podsNamed(name);
  const pod = known.find(({ namespace }) => namespaces.includes(namespace ?? "")) ?? known[0];
  return { kind: "Pod", namespace: stated ?? pod?.namespace ?? namespaces[0] ?? null, name };
}

export function nodeIn(text: string, cluster: Cluster): string | null {
  const match = NODE_SPELLING.exec(text);
  if (!match?.[1]) return null;
  return match[0].includes('"') ? cluster.nodeName(match[1]) : cluster.snapshot.resolveNode(match[1]);
}

export function namespacesOf(speaker: ObjectRef | null, cluster: Cluster): string[] {
  if (speaker?.kind === "ClusterOperator") return cluster.namespacesOf(speaker.name);
  return speaker?.namespace ? [speaker.namespace] : [];
}

/** Every object that a message names. A workload's name may be a plain word, so it counts only in a likely namespace. */
export function objectsIn(text: string, speaker: ObjectRef | null, cluster: Cluster): ObjectRef[] {
  const words = new Set(Array.from(text.matchAll(WORD), ([word]) => (word.endsWith(".") ? word.slice(0, -1) : word)));
  const own = namespacesOf(speaker, cluster);
  const namespaces = [...own, ...[...words].filter((word) => word.startsWith("openshift-")).slice(0, 20)];
  const found: ObjectRef[] = [];
  for (const word of words) {
    for (const pod of cluster.podsNamed(word)) {
      if (own.includes(pod.namespace ?? "") || words.has(pod.namespace ?? "")) found.push(refOf(pod));
    }
    const node = cluster.snapshot.resolveNode(word);
    if (node) found.push(nodeRef(node));
    for (const kind of WORKLOAD_KINDS) {
      const refs = namespaces.map((namespace) => ({ kind, namespace, name: word }));
      found.push(...refs.filter((ref) => cluster.resource(ref)));
    }
    // An operator that was not collected has no signal, so naming every word costs nothing.
    if (speaker?.kind === "ClusterVersion") found.push(operatorRef(word));
  }
  for (const [, node] of text.matchAll(QUOTED_NODE)) found.push(nodeRef(cluster.nodeName(node) ?? ""));
  for (const line of text.split("\n")) found.push(...[podIn(line, cluster, own)].filter((pod) => pod !== null));
  return found;
}
