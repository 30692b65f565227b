import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { type Files, Scenario, type ScenarioOptions } from "../../scenario";
import { afterEveryFile } from "../../testing/run";
import { compareIndexes } from "../compare-profiles";

const IDENTITIES = {
  east: { name: "east-7k2p", start: "2024-05-01T08:00:00Z", subnet: "10.1.0", letters: "bcdfg" },
  west: { name: "west-9x4q", start: "2025-01-20T17:30:00Z", subnet: "10.9.3", letters: "vwxzt" },
};

/** A healthy cluster. Two with different identities share no node name, pod name, address or date. */
export function twin(identity: keyof typeof IDENTITIES, options: ScenarioOptions = {}) {
  const { name, start, subnet, letters } = IDENTITIES[identity];
  const cluster = new Scenario({ name, start, ...options });
  const nodes = ["master-0", "master-1", "master-2", "worker-0", "worker-1"].map((node, n) =>
    cluster.node(`${name}-${node}`, { address: `${subnet}.${10 + n}` }),
  );
  for (const operator of ["dns", "etcd", "network"]) cluster.operator(operator);
  const suffix = (n: number) => letters.slice(n) + letters.slice(0, n);
  const sdn = nodes.map((node, n) =>
    cluster
      .pod("openshift-sdn", `sdn-${suffix(n)}`, { node, owner: cluster.daemonSet("openshift-sdn", "sdn") })
      .container("sdn"),
  );
  const carts = nodes
    .slice(3)
    .map((node, n) =>
      cluster
        .pod("shop", `cart-6c9d7b5f4-${suffix(n)}`, { node, owner: cluster.deployment("shop", "cart") })
        .container("cart"),
    );
  for (const cart of carts) cart.log.info(0, "Listening for orders");
  carts[0]!.pod.event(0, "Started", "Started container cart");
  for (const node of nodes.slice(0, 3)) cluster.pod("openshift-etcd", `etcd-${node.name}`, { node }).ownedBy(node);
  const installer = (revision: number, node: number, at: number, exitCode: number) =>
    cluster
      .pod("openshift-etcd", `installer-${revision}-${nodes[node]!.name}`, { node: nodes[node], started: at })
      .container("installer")
      .exited({ from: at, to: at + 10, exitCode });
  const startSdn = (node: number, at: number, seconds: number) =>
    sdn[node]!.log.info(at, "Starting openshift-sdn network plugin").info(
      at + seconds,
      "openshift-sdn network plugin ready",
    );
  return { cluster, nodes, sdn, carts, installer, startSdn };
}

type Source = Files | { cluster: Scenario };

const opened: TestIndex[] = [];
afterEveryFile(() => Promise.all(opened.splice(0).map((index) => index.dispose())));

export async function indexed(source: Source) {
  opened.push(await indexFiles(source.cluster instanceof Scenario ? source.cluster.mustGather() : (source as Files)));
  return opened.at(-1)!.index;
}

export async function indexBoth(a: Source, b: Source) {
  return { a: await indexed(a), b: await indexed(b) };
}

export async function compared(a: Source, b: Source) {
  const comparison = await compareIndexes(await indexBoth(a, b));
  const row = (subject: string) => comparison.differences.find((difference) => difference.subject === subject);
  const subjects = (area?: string) =>
    comparison.differences.filter((row) => (area ?? row.area) === row.area).map(({ subject }) => subject);
  return { ...comparison, row, subjects };
}
