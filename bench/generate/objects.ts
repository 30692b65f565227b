// YAML as `oc` writes it, managedFields and all.
import { COLLECTED_MS, HOUR_MS, type Pod, WORDS, wholeSeconds } from "./cluster";
import type { Random } from "./random";

const INSTALLED = wholeSeconds(COLLECTED_MS - 48 * HOUR_MS);

export function* listOf(kind: string, items: Iterable<string>): Generator<string> {
  yield "---\napiVersion: v1\nitems:\n";
  for (const item of items) yield `- ${item.trimEnd().replaceAll("\n", "\n  ")}\n`;
  yield `kind: ${kind}List\nmetadata:\n  resourceVersion: "1"\n`;
}

function conditions(states: Record<string, boolean>, since: string): string {
  const items = Object.entries(states).map(
    ([type, holds]) =>
      `  - lastTransitionTime: "${since}"\n    status: "${holds ? "True" : "False"}"\n    type: ${type}`,
  );
  return `  conditions:\n${items.join("\n")}`;
}

function managedFields(count: number): string {
  const fields = WORDS.slice(0, count).map((word) => `        f:${word}:\n          .: {}\n          f:name: {}`);
  return `  managedFields:\n  - apiVersion: v1\n    fieldsType: FieldsV1\n    fieldsV1:\n      f:spec:\n${fields.join("\n")}\n    manager: kubelet`;
}

export function clusterVersionYaml(random: Random): string {
  return `apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  name: version
  uid: ${random.uid()}
spec:
  clusterID: ${random.uid()}
status:
${conditions({ Available: true, Failing: false, Progressing: false }, INSTALLED)}
  desired:
    version: 4.17.9
  history:
  - completionTime: "${INSTALLED}"
    startedTime: "${wholeSeconds(COLLECTED_MS - 49 * HOUR_MS)}"
    state: Completed
    version: 4.17.9
`;
}

export function operatorYaml(random: Random, name: string): string {
  return `apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: ${name}
  uid: ${random.uid()}
status:
${conditions({ Available: true, Degraded: false, Progressing: false }, INSTALLED)}
`;
}

export function nodeYaml(random: Random, name: string): string {
  return `apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "${INSTALLED}"
  labels:
    node-role.kubernetes.io/${name.includes("master") ? "master" : "worker"}: ""
${managedFields(40)}
  name: ${name}
  uid: ${random.uid()}
status:
${conditions({ DiskPressure: false, MemoryPressure: false, Ready: true }, INSTALLED)}
  nodeInfo:
    kubeletVersion: v1.30.7
`;
}

export function podYaml(random: Random, pod: Pod): string {
  const started = wholeSeconds(pod.startedMs);
  const crashed = wholeSeconds(COLLECTED_MS - 60_000);
  const image = `registry.example.test/apps/${pod.workload}@sha256:${random.hex(64)}`;
  const env = WORDS.slice(0, 12).map(
    (word) => `    - name: ${word.toUpperCase()}_MODE\n      value: ${random.pick(WORDS)}`,
  );
  const state = pod.crashing
    ? `    lastState:
      terminated:
        exitCode: 1
        finishedAt: "${crashed}"
        reason: Error
        startedAt: "${wholeSeconds(COLLECTED_MS - 70_000)}"
    name: main
    ready: false
    restartCount: 14
    state:
      waiting:
        message: back-off 5m0s restarting failed container=main pod=${pod.name}
        reason: CrashLoopBackOff`
    : `    name: main\n    ready: true\n    restartCount: 0\n    state:\n      running:\n        startedAt: "${started}"`;
  return `apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "${started}"
  labels:
    app: ${pod.workload}
${managedFields(60)}
  name: ${pod.name}
  namespace: ${pod.namespace}
  ownerReferences:
  - apiVersion: apps/v1
    controller: true
    kind: ReplicaSet
    name: ${pod.workload}
  resourceVersion: "${random.below(1e7)}"
  uid: ${pod.uid}
spec:
  containers:
  - env:
${env.join("\n")}
    image: ${image}
    name: main
  nodeName: ${pod.node}
status:
${conditions({ Initialized: true, Ready: !pod.crashing, ContainersReady: !pod.crashing, PodScheduled: true }, started)}
  containerStatuses:
  - containerID: cri-o://${random.hex(64)}
    image: ${image}
${state}
  phase: Running
  podIP: ${pod.address}
  startTime: "${started}"
`;
}

const EVENTS: readonly [type: string, reason: string, message: (pod: Pod, random: Random) => string][] = [
  [
    "Normal",
    "Pulled",
    (pod) => `Container image "registry.example.test/apps/${pod.workload}" already present on machine`,
  ],
  ["Normal", "Created", () => "Created container main"],
  ["Normal", "Started", () => "Started container main"],
  ["Normal", "Scheduled", (pod) => `Successfully assigned ${pod.namespace}/${pod.name} to ${pod.node}`],
  ["Normal", "AddedInterface", (pod) => `Add eth0 [${pod.address}/23] from ovn-kubernetes`],
  ["Normal", "Reconciled", (_, random) => `Updated ${random.pick(WORDS)} ${random.hex(6)} because it changed`],
  [
    "Warning",
    "Unhealthy",
    (pod) => `'Readiness probe failed: Get "http://${pod.address}:8080/readyz": context deadline exceeded'`,
  ],
  [
    "Warning",
    "FailedMount",
    (_, random) => `'MountVolume.SetUp failed for volume "${random.pick(WORDS)}" : object not registered'`,
  ],
];

export function eventYaml(random: Random, pod: Pod): string {
  const [type, reason, message] = random.pick(EVENTS);
  const first = COLLECTED_MS - 3 * HOUR_MS * random.fraction();
  const count = type === "Warning" ? 1 + random.below(6) : 1;
  return `apiVersion: v1
count: ${count}
eventTime: null
firstTimestamp: "${wholeSeconds(first)}"
involvedObject:
  apiVersion: v1
  fieldPath: spec.containers{main}
  kind: Pod
  name: ${pod.name}
  namespace: ${pod.namespace}
  uid: ${pod.uid}
kind: Event
lastTimestamp: "${wholeSeconds(Math.min(first + (count - 1) * 10_000, COLLECTED_MS))}"
message: ${message(pod, random)}
metadata:
  creationTimestamp: "${wholeSeconds(first)}"
${managedFields(3)}
  name: ${pod.name}.${random.hex(16)}
  namespace: ${pod.namespace}
  uid: ${random.uid()}
reason: ${reason}
source:
  component: kubelet
  host: ${pod.node}
type: ${type}
`;
}
