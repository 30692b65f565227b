import type { Random } from "./random";

export const COLLECTED_MS = Date.UTC(2025, 2, 12, 14);
export const HOUR_MS = 3_600_000;

export const WORDS =
  `account agent allocation api backend binding bucket cache catalog certificate channel client cluster
  config connection console controller daemon deployment discovery dns driver endpoint engine gateway handler image informer
  ingress lease listener machine manager manifest metrics monitor mount network node observer operand operator pipeline policy
  pool probe proxy queue quota registry release replica resource revision route rule scheduler secret server service session
  snapshot status storage stream subnet sync target token update volume watcher webhook worker`.split(/\s+/);

export interface Pod {
  namespace: string;
  workload: string;
  name: string;
  uid: string;
  node: string;
  address: string;
  startedMs: number;
  crashing: boolean;
}

export interface Cluster {
  nodes: string[];
  pods: Pod[];
}

const PODS_PER_WORKLOAD = 5;
const WORKLOADS_PER_NAMESPACE = 8;

export function inventCluster(random: Random, nodeCount: number, podCount: number): Cluster {
  const nodes = Array.from({ length: nodeCount }, (_, n) => `bench-${n < 3 ? "master" : "worker"}-${n}.example.test`);
  const pods: Pod[] = [];
  for (let count = 0, namespace = ""; pods.length < podCount; count++) {
    if (count % WORKLOADS_PER_NAMESPACE === 0)
      namespace = `${random.pick(WORDS)}-team-${count / WORKLOADS_PER_NAMESPACE}`;
    const workload = `${random.pick(WORDS)}-${random.pick(WORDS)}-${count}-${random.hex(9)}`;
    for (let replica = 0; replica < PODS_PER_WORKLOAD && pods.length < podCount; replica++) {
      pods.push({
        namespace,
        workload,
        name: `${workload}-${random.hex(5)}`,
        uid: random.uid(),
        node: random.pick(nodes),
        address: `10.${128 + random.below(4)}.${random.below(256)}.${random.below(256)}`,
        startedMs: COLLECTED_MS - (3 + 40 * random.fraction()) * HOUR_MS,
        crashing: random.below(100) === 0,
      });
    }
  }
  return { nodes, pods };
}

export function wholeSeconds(ms: number): string {
  return `${new Date(ms).toISOString().slice(0, 19)}Z`;
}
