import { type JsonPath, textAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import type { Cluster } from "../../diagnosis/signals/cluster";
import type { Observation, Signal } from "../../diagnosis/signals/signal";

export function annotationPath(name: "state" | "reason"): JsonPath {
  return ["metadata", "annotations", `machineconfiguration.openshift.io/${name}`];
}

/** "Done", "Working", "Degraded" or "Unreconcilable"; null when the archive does not say. */
export function daemonState(node: Resource | null): string | null {
  return textAt(node?.body, ...annotationPath("state"));
}

/** The daemon speaks of its own node. The controller and the operator relay what other nodes say. */
export function fromDaemon({ speaker }: Observation): boolean {
  return speaker?.kind === "Node" || /^machine-config-daemon-/.test(speaker?.name ?? "");
}

/** Whether this is the machine-config operator, held up by a pool that fits or by one that it does not name. */
export function waitsForPool({ object, ongoing, message, details }: Signal, fits: (pool: string) => boolean): boolean {
  if (!ongoing || object?.name !== "machine-config") return false;
  const named = /(?:pool|MachineConfigPool) ([\w.-]{1,253}) (?:is not|has not)/.exec(message)?.[1];
  return named ? fits(named) : /pool|Working towards/i.test(`${details.reason} ${message}`);
}

/** An update's trouble is over, however recent, once the node's daemon calls the update done. */
export function untilUpdated(signal: Signal, cluster: Cluster): void {
  if (daemonState(cluster.resource(signal.object)) !== "Done") return;
  signal.ongoing = false;
  signal.end ??= signal.start;
}
