import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { auditLines } from "./audit";
import { COLLECTED_MS, inventCluster, type Pod, WORDS } from "./cluster";
import { inventTemplates, logLines } from "./logs";
import { clusterVersionYaml, eventYaml, listOf, nodeYaml, operatorYaml, podYaml } from "./objects";
import { Random } from "./random";

export interface Shape {
  seed: number;
  /** Unpacked; logs fill whatever the objects leave. */
  bytes: number;
  nodes: number;
  pods: number;
  events: number;
  /** One log of this size. */
  largestLog: number;
  /** All events lie in one file. */
  oneEventsFile: boolean;
  auditBytes: number;
  /** Small logs, for each pod. */
  sidecars: number;
}

const JOURNAL_SHARE = 0.15;
const SIDECAR_BYTES = 5000;
/** As an API server rotates them. */
const AUDIT_FILE_BYTES = 200e6;

/** Mostly logs. */
export function shapeOfSize(bytes: number, seed: number): Shape {
  const pods = Math.max(20, Math.min(Math.round(bytes / 2.5e6), 4000));
  const [nodes, events] = [Math.max(3, Math.round(pods / 40)), Math.min(Math.round(bytes / 1e5), 500_000)];
  return { seed, bytes, nodes, pods, events, largestLog: bytes / 20, oneEventsFile: false, auditBytes: 0, sidecars: 0 };
}

/** 100,000 files, with a log of 2 GB and an events.yaml of 500 MB. */
export function hugeShape(seed: number): Shape {
  const extremes = { events: 500_000, largestLog: 2e9, oneEventsFile: true, auditBytes: 10e9, sidecars: 23 };
  return { ...shapeOfSize(30e9, seed), ...extremes };
}

export function auditShape(seed: number): Shape {
  return { ...shapeOfSize(100e6, seed), bytes: 2.1e9, auditBytes: 2e9 };
}

export function largeClusterShape(seed: number): Shape {
  return { ...shapeOfSize(1.2e9, seed), nodes: 250, pods: 15_000, events: 500_000, largestLog: 50e6 };
}

/** The path of a .tar.gz of this shape, made unless `dir` has it already. */
export function generateArchive(shape: Shape, dir: string): string {
  const archive = join(dir, `generated-${Object.values(shape).join("-")}.tar.gz`);
  if (existsSync(archive)) return archive;
  const tree = join(dir, "tree");
  rmSync(tree, { recursive: true, force: true });
  writeTree(shape, join(tree, "must-gather"));
  execFileSync("tar", ["czf", `${archive}.part`, "-C", tree, "must-gather"]);
  renameSync(`${archive}.part`, archive);
  rmSync(tree, { recursive: true });
  return archive;
}

function writeTree(shape: Shape, root: string): void {
  const random = new Random(shape.seed);
  const cluster = inventCluster(random, shape.nodes, shape.pods);
  let written = 0;
  const write = (path: string, pieces: Iterable<string>): void => {
    written += writePieces(join(root, path), pieces);
  };
  write("timestamp", [`${new Date(COLLECTED_MS).toISOString().slice(0, 19).replace("T", " ")} +0000 UTC m=+1.0\n`]);
  const config = "cluster-scoped-resources/config.openshift.io";
  write(`${config}/clusterversions/version.yaml`, [clusterVersionYaml(random)]);
  for (const name of WORDS.slice(0, 33)) write(`${config}/clusteroperators/${name}.yaml`, [operatorYaml(random, name)]);
  for (const node of cluster.nodes) write(`cluster-scoped-resources/core/nodes/${node}.yaml`, [nodeYaml(random, node)]);

  const namespaces = new Map<string, Pod[]>();
  for (const pod of cluster.pods) namespaces.set(pod.namespace, [...(namespaces.get(pod.namespace) ?? []), pod]);
  function* events(pods: readonly Pod[]): Generator<string> {
    for (let count = 0; count < (shape.events * pods.length) / shape.pods; count++)
      yield eventYaml(random, random.pick(pods));
  }
  for (const [namespace, pods] of namespaces) {
    const yamls = pods.map((pod) => podYaml(random, pod));
    write(`namespaces/${namespace}/core/pods.yaml`, listOf("Pod", yamls));
    for (const [n, pod] of pods.entries())
      write(`namespaces/${namespace}/pods/${pod.name}/${pod.name}.yaml`, [yamls[n] as string]);
    if (!shape.oneEventsFile) write(`namespaces/${namespace}/core/events.yaml`, listOf("Event", events(pods)));
  }
  if (shape.oneEventsFile) write("namespaces/default/core/events.yaml", listOf("Event", events(cluster.pods)));

  const templates = inventTemplates(random, 3000);
  for (let file = 0; file < shape.auditBytes / AUDIT_FILE_BYTES; file++) {
    const name = `${cluster.nodes[file % 3]}-audit-2025-03-12T13-${String(file).padStart(2, "0")}-00.000.log`;
    write(`audit_logs/kube-apiserver/${name}`, auditLines(random, cluster, AUDIT_FILE_BYTES));
  }
  for (const { namespace, name } of cluster.pods) {
    for (let sidecar = 0; sidecar < shape.sidecars; sidecar++) {
      const path = `namespaces/${namespace}/pods/${name}/side-${sidecar}/side-${sidecar}/logs/current.log`;
      write(path, logLines(random, cluster, templates, { bytes: SIDECAR_BYTES }));
    }
  }
  const logBytes = Math.max(shape.bytes - written - shape.largestLog, 0);
  for (const node of cluster.nodes) {
    const plan = { bytes: (logBytes * JOURNAL_SHARE) / shape.nodes, host: node.split(".")[0] as string };
    write(`nodes/${node}/${node}_logs_kubelet`, logLines(random, cluster, templates, plan));
  }
  // A few containers write most of the lines.
  const weights = cluster.pods.map((_, n) => (n === 0 ? 0 : random.fraction() ** 8));
  const perWeight = (logBytes * (1 - JOURNAL_SHARE)) / weights.reduce((sum, weight) => sum + weight);
  for (const [n, pod] of cluster.pods.entries()) {
    const bytes = n === 0 ? shape.largestLog : (weights[n] as number) * perWeight;
    write(
      `namespaces/${pod.namespace}/pods/${pod.name}/main/main/logs/current.log`,
      logLines(random, cluster, templates, { bytes }),
    );
  }
}

export function writePieces(file: string, pieces: Iterable<string>): number {
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "w");
  let bytes = 0;
  let pending = "";
  for (const piece of pieces) {
    pending += piece;
    bytes += piece.length;
    if (pending.length < 1 << 20) continue;
    writeFileSync(descriptor, pending);
    pending = "";
  }
  writeFileSync(descriptor, pending);
  closeSync(descriptor);
  return bytes;
}
