import { distinct, groupBy } from "../../model/collections";
import type { Severity } from "../../model/contract";
import { listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { activeAlerts, clusterVersionOf } from "../facts";
import type { ClusterNames } from "./names";
import type { AlertProfile, Fact, Health, NodeProfile, OperatorProfile, Profile } from "./profile";
import { CONFIG_GROUP } from "./settings";
import { factAt, healthFact, textFact } from "./sightings";
import { brief } from "./wording";

const ROLE_LABEL = "node-role.kubernetes.io/";

export function clusterVersionHealth(snapshot: Snapshot): Health | null {
  const resource = clusterVersionOf(snapshot);
  return resource && healthFact(resource, snapshot.collectedAt);
}

export function operatorsOf(snapshot: Snapshot): OperatorProfile[] {
  return snapshot.ofKind(CONFIG_GROUP, "ClusterOperator").map((operator) => {
    const own = listAt(operator.body, "status", "versions").findIndex((entry) => textAt(entry, "name") === "operator");
    return {
      name: operator.name,
      health: healthFact(operator, snapshot.collectedAt),
      version: textFact(operator, ["status", "versions", own, "version"]),
    };
  });
}

export function poolsOf(snapshot: Snapshot): Profile["pools"] {
  return snapshot
    .ofKind("machineconfiguration.openshift.io", "MachineConfigPool")
    .map((pool) => ({ name: pool.name, health: healthFact(pool, snapshot.collectedAt) }));
}

export function nodesOf(snapshot: Snapshot): NodeProfile[] {
  return snapshot.ofKind("", "Node").map((node) => {
    const info = (field: string): Fact | undefined => textFact(node, ["status", "nodeInfo", field]) ?? undefined;
    const boot = info("bootID");
    return {
      name: node.name,
      uid: node.uid,
      role: roleOf(node, snapshot),
      health: healthFact(node, snapshot.collectedAt),
      // Insights blanks it with x's.
      boot: boot && /^[0-9a-f-]+$/i.test(boot.value) ? boot : null,
      properties: {
        Kubelet: info("kubeletVersion"),
        "Operating system": info("osImage"),
        Kernel: info("kernelVersion"),
        "Container runtime": info("containerRuntimeVersion"),
        Size: sizeOf(node),
      },
    };
  });
}

/** One role a node: the control plane's, else a custom one such as "infra", else "worker". */
function roleOf(node: Resource, { sources }: Snapshot): string {
  // A node that has only just registered has no labels, but an installer files its logs by role.
  const unlabelled = Object.keys(node.labels).length === 0;
  if (unlabelled && sources.some((source) => source.node === node.name && roleByFolder(source.path) === "master"))
    return "master";
  const labels = Object.keys(node.labels).filter((label) => label.startsWith(ROLE_LABEL));
  const roles = distinct(labels.map((label) => label.slice(ROLE_LABEL.length)));
  if (roles.includes("master") || roles.includes("control-plane")) return "master";
  return roles.find((role) => role !== "worker" && role !== "compute") ?? "worker";
}

/** For a host that no Node object describes, as in an install that never got so far. */
export function roleByFolder(path: string): string {
  if (/(?:^|\/)(?:masters|control-plane)\//.test(path)) return "master";
  return /(?:^|\/)bootstrap\//.test(path) ? "bootstrap" : "host";
}

function sizeOf(node: Resource): Fact | undefined {
  const cpus = textAt(node.body, "status", "capacity", "cpu");
  const kibibytes = /^(\d+)Ki$/.exec(textAt(node.body, "status", "capacity", "memory") ?? "")?.[1];
  if (cpus === null || kibibytes === undefined) return undefined;
  // The kernel keeps a little, and a different amount on every platform: 15.3 and 15.6 GiB are one size.
  const gibibytes = Number(kibibytes) / 2 ** 20;
  const step = 2 ** Math.max(0, Math.floor(Math.log2(gibibytes)) - 2);
  const size = [`${cpus} CPUs`, `${Math.ceil(gibibytes / step) * step} GiB`];
  const architecture = textAt(node.body, "status", "nodeInfo", "architecture");
  return factAt(node, ["status", "capacity", "cpu"], [...size, ...(architecture ? [architecture] : [])].join(", "));
}

export function alertsOf(snapshot: Snapshot): AlertProfile[] {
  const firing = activeAlerts(snapshot).filter((alert) => alert.state === "firing" && alert.severity !== "none");
  return [...groupBy(firing, (alert) => alert.name)].flatMap(([name, alerts]) => {
    const first = alerts.find((alert) => alert.severity === "critical") ?? alerts[0];
    if (!first) return [];
    const severity: Severity = first.severity === "critical" || first.severity === "warning" ? first.severity : "info";
    const sighting = { object: null, evidence: [first.evidence], time: first.firingAt };
    return {
      name,
      firing: alerts.length,
      health: { value: "Firing", severity, message: brief(first.message), ...sighting },
    };
  });
}

export function namesOf(snapshot: Snapshot): ClusterNames {
  const config = (kind: string): unknown => snapshot.ofKind(CONFIG_GROUP, kind)[0]?.body;
  const nodes = snapshot.ofKind("", "Node");
  const roles = new Map(nodes.map((node) => [node.name, roleOf(node, snapshot)]));
  const api = /^https:\/\/api\.([^:/]+)/.exec(textAt(config("Infrastructure"), "status", "apiServerURL") ?? "");
  const addresses = nodes
    .flatMap((node) => listAt(node.body, "status", "addresses"))
    .filter((address) => textAt(address, "type")?.endsWith("IP"));
  const networks = ["clusterNetwork", "serviceNetwork"].flatMap((field) => listAt(config("Network"), "spec", field));
  return {
    infrastructure: textAt(config("Infrastructure"), "status", "infrastructureName"),
    domain: api?.[1] ?? textAt(config("DNS"), "spec", "baseDomain"),
    nodes: snapshot.nodeNames.map((name) => [name, roles.get(name) ?? null]),
    addresses: distinct(addresses.flatMap((address) => textAt(address, "address") ?? [])),
    networks: networks.flatMap((network) => textAt(network, "cidr") ?? textAt(network) ?? []),
  };
}
