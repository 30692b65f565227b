import type { Capacity } from "../../model/api/checks";
import { greatest, groupBy, sumOf } from "../../model/collections";
import { countOf } from "../../model/format";
import { listAt, textAt } from "../../model/json";
import { parseQuantity } from "../../model/quantity";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { evidenceAt } from "../../parse/locate";
import { check, type Examined, flawAt, percent } from "./check";

const NEARLY_FULL = 0.9;
const ROLE_LABEL = "node-role.kubernetes.io/";

/** As the scheduler counts: containers and sidecars together, or an init container beside the sidecars before it. */
function claimOf({ body: { spec } }: Resource, side: "requests" | "limits", name: string): number {
  const amount = (holder: unknown): number | null => parseQuantity(textAt(holder, "resources", side, name));
  let [sidecars, starting] = [0, 0];
  for (const container of listAt(spec, "initContainers")) {
    const own = amount(container) ?? 0;
    starting = Math.max(starting, sidecars + own);
    if (textAt(container, "restartPolicy") === "Always") sidecars += own;
  }
  const running = sidecars + sumOf(listAt(spec, "containers"), (container) => amount(container) ?? 0);
  const claim = amount(spec) ?? Math.max(starting, running);
  return claim + (claim > 0 || side === "requests" ? (parseQuantity(textAt(spec, "overhead", name)) ?? 0) : 0);
}

/** Only a collector that lists the pods of all namespaces at once is known to have them all. */
function hasEveryPod({ manifest }: Snapshot): boolean {
  return !manifest.incomplete && manifest.layouts.some(({ kind, historic }) => !historic && kind === "ci-gather");
}

export function examineCapacity(snapshot: Snapshot): Examined<Capacity> {
  // A pod that is known from a table alone has no spec to count.
  const pods = snapshot
    .ofKind("", "Pod")
    .filter(
      ({ body }) =>
        listAt(body, "spec", "containers").length > 0 &&
        !/^(?:Succeeded|Failed)$/.test(textAt(body, "status", "phase") ?? ""),
    );
  const byNode = groupBy(pods, ({ node }) => node);
  const objects = snapshot.ofKind("", "Node");
  const nodes = objects.map(({ name, labels, body }): Capacity["nodes"][number] => {
    const own = byNode.get(name) ?? [];
    const allocatable = (what: string): number | null => parseQuantity(textAt(body, "status", "allocatable", what));
    const total = (side: "requests" | "limits", what: string): number =>
      Math.round(1000 * sumOf(own, (pod) => claimOf(pod, side, what))) / 1000;
    const claim = (what: string): Capacity["nodes"][number]["cpu"] => ({
      allocatable: allocatable(what),
      requests: total("requests", what),
      limits: total("limits", what),
    });
    const roles = Object.keys(labels).flatMap((label) =>
      label.startsWith(ROLE_LABEL) ? label.slice(ROLE_LABEL.length) : [],
    );
    return {
      name,
      roles: roles.sort(),
      cpu: claim("cpu"),
      memory: claim("memory"),
      pods: { allocatable: allocatable("pods"), count: own.length },
    };
  });
  const lowerBound = !hasEveryPod(snapshot);
  const shares = nodes.flatMap(({ cpu, memory, pods }, position) =>
    (
      [
        ["cpu", cpu.requests, cpu],
        ["memory", memory.requests, memory],
        ["pods", pods.count, pods],
      ] as const
    ).flatMap(([what, used, { allocatable }]) => {
      if (!allocatable) return [];
      const words = `${lowerBound ? "at least " : ""}${percent(used / allocatable)} of its ${what === "cpu" ? "CPU" : what === "pods" ? "room for pods" : what}`;
      return {
        node: objects[position] as Resource,
        field: ["status", "allocatable", what],
        share: used / allocatable,
        words,
      };
    }),
  );
  const fullest = greatest(shares, ({ share }) => share);
  const namespaces = new Set(pods.map(({ namespace }) => namespace)).size;
  const caveat = lowerBound
    ? ` That is a lower bound: only the pods of ${countOf(namespaces, "namespace")} are in the archive.`
    : "";
  const requests = check({
    id: "node-capacity",
    title: "Requests against allocatable",
    lacking:
      (!fullest && "node with its allocatable resources") || (pods.length === 0 && "running pod with its requests"),
    flaws: shares
      .filter(({ share }) => share >= NEARLY_FULL)
      .sort((a, b) => b.share - a.share)
      .map(({ node, field, words }) => flawAt("warning", node, field, `Its pods claim ${words}`)),
    passed: `On the fullest node, ${fullest?.node.name}, pods claim ${fullest?.words}.${caveat}`,
    evidence: [fullest && evidenceAt(fullest.node.origin, fullest.field)],
  });
  return { checks: [requests], page: { lowerBound, namespaces, nodes } };
}
