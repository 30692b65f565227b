// What would tell more about a failure. Advice asks for it only if the archive lacks it.
import { textAt } from "../../model/json";
import type { LogSource } from "../../model/logs";
import type { Cluster } from "../diagnosis/signals/cluster";
import type { Signal } from "../diagnosis/signals/signal";

/** Plain words are for what no archive holds, such as a load balancer's log. */
export type Wanted = string | ((signal: Signal, cluster: Cluster) => { name: string; held: boolean });

const UNIT_NAMES: Record<string, string> = { crio: "CRI-O" };
const NETWORK_PODS: Record<string, string> = { OVNKubernetes: "ovnkube-node", OpenShiftSDN: "sdn" };
const PLUGIN = /^(?:sdn|ovnkube-(?:node|controller)|calico-node|cilium)(?:-|$)/;
const inWords = new Intl.ListFormat("en-GB");

/** For a rule's `evidenceEnds`: what is not known, what to collect, and what there is to read. */
export function unknown(what: string, ...wanted: Wanted[]): (signal: Signal, cluster: Cluster) => string {
  return (signal, cluster) => {
    const all = wanted.map((one) => (typeof one === "string" ? { name: one, held: false } : one(signal, cluster)));
    const [lacking, held] = [false, true].map((state) =>
      inWords.format(all.filter((one) => one.held === state).map(({ name }) => name)),
    );
    return `${what}.${lacking && ` Collect ${lacking}.`}${held && ` Read ${held} in this archive.`}`;
  };
}

export function logs(name: string, fits: (source: LogSource, signal: Signal, cluster: Cluster) => boolean): Wanted {
  return (signal, cluster) => ({ name, held: cluster.wholeLogs.some((source) => fits(source, signal, cluster)) });
}

/** The logs of the pods or containers whose names match: on the signal's node, unless `anywhere`. */
export function logsOf(name: string, names: RegExp, where?: "anywhere"): Wanted {
  return logs(
    name,
    ({ pod, container, node }, signal) =>
      names.test(pod ?? container ?? "") && (where !== undefined || signal.node === null || node === signal.node),
  );
}

/** A unit's journal on the signal's node; without a unit, the whole journal. */
export function journal(unit?: string): Wanted {
  return ({ node }, cluster) => ({
    name: `the node's ${unit ? `${UNIT_NAMES[unit] ?? unit} ` : ""}journal`,
    held: cluster.hasJournal(node, unit ?? null),
  });
}

export const ownLog: Wanted = logs(
  "its whole log",
  ({ pod, container }, { object, details }) =>
    (pod ?? container) === object?.name && (container ?? details.container) === details.container,
);

export const controllerLog: Wanted = logs(
  "the log of the controller that manages it",
  ({ namespace }, { object }) => namespace !== null && namespace === object?.namespace,
);

export const apiServerLogs: Wanted = logsOf(
  "the API servers' logs",
  /^(?:kube-apiserver|master-api)(?!-(?:operator|guard))/,
  "anywhere",
);

export const networkPodLog: Wanted = (signal, cluster) => ({
  name: `the log of the node's ${networkPod(cluster)}`,
  held: cluster.wholeLogs.some(
    ({ pod, container, node }) => node === signal.node && PLUGIN.test(pod ?? container ?? ""),
  ),
});

/** "sdn pod", by the plugin that the cluster is known to run. */
export function networkPod({ snapshot }: Cluster): string {
  const type = textAt(snapshot.ofKind("config.openshift.io", "Network")[0]?.body, "spec", "networkType");
  return `${NETWORK_PODS[type ?? ""] ?? "network plugin"} pod`;
}
