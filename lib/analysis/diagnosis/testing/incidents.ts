// Whole incidents of the kinds that reach support, each with every trace that it leaves.
import type { Scenario } from "../../../scenario";
import * as say from "./messages";
import {
  certificateRequest,
  crashLoops,
  drainRefused,
  election,
  etcdLog,
  losesLease,
  machineConfigLog,
  NOW,
  setDaemonState,
} from "./troubles";

export interface Hosts {
  masters: [string, string, string];
  workers: [string, string, string];
}

export type Incident = (cluster: Scenario, hosts: Hosts) => void;

export const masterGoesSilent: Incident = (cluster, { masters: [, master] }) => {
  cluster.node(master).silent(4000).event(4000, "NodeNotReady", `Node ${master} status is now: NodeNotReady`);
  const notReady = `NodeControllerDegraded: The master nodes not ready: node "${master}" not ready since ${cluster.clock.go(4000)} because NodeStatusUnknown (Kubelet stopped posting node status.)`;
  for (const name of ["kube-apiserver", "kube-controller-manager", "kube-scheduler", "etcd"]) {
    const members =
      name === "etcd" ? `\nEtcdMembersDegraded: 2 of 3 members are available, ${master} is unhealthy` : "";
    cluster.operator(name).degraded(4120, "NodeController_MasterNodesReady", notReady + members);
    cluster.pod(`openshift-${name}`, `${name}-${master}`, { node: master }).condition("Ready", false, 4000);
  }
  const owner = cluster.deployment("openshift-apiserver", "apiserver");
  cluster
    .pod("openshift-apiserver", "apiserver-6c9d7b5f4-b7x2k", { node: master, owner })
    .condition("Ready", false, 4000)
    .terminating(4300);
  cluster
    .pod("openshift-apiserver", "apiserver-6c9d7b5f4-w9z4q", { started: 4300, owner })
    .unschedulable(
      "0/6 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }, 2 node(s) didn't match pod anti-affinity rules, 3 node(s) didn't match Pod's node affinity/selector.",
    );
  const short =
    "APIServerDeploymentDegraded: 1 of 3 requested instances are unavailable for apiserver.openshift-apiserver ()";
  cluster
    .operator("openshift-apiserver")
    .namespaces("openshift-apiserver")
    .degraded(4130, "APIServerDeployment_UnavailablePod", short);
  const daemons = cluster.daemonSet("openshift-machine-config-operator", "machine-config-daemon");
  cluster
    .pod("openshift-machine-config-operator", "machine-config-daemon-k8s2v", { node: master, owner: daemons })
    .condition("Ready", false, 4000);
  cluster
    .operator("machine-config")
    .degraded(
      4700,
      "MachineConfigDaemonFailed",
      "Failed to resync 4.12.8 because: error during waitForDaemonsetRollout: daemonset machine-config-daemon is not ready. status: (desired: 6, updated: 6, ready: 5, unavailable: 1)",
    );
  cluster
    .version()
    .failing(
      4400,
      "ClusterOperatorsDegraded",
      "Cluster operators etcd, kube-apiserver, kube-controller-manager, kube-scheduler are degraded",
    );
};

export const budgetStallsUpgrade: Incident = (cluster, { masters: [, , master] }) => {
  const error = `failed to drain node: ${master} after 1 hour. Please see machine-config-controller logs for more information`;
  cluster.version().upgrading("4.13.1", 100, "Unable to apply 4.13.1: the cluster operator machine-config is degraded");
  cluster.version().failing(4500, "ClusterOperatorDegraded", "Cluster operator machine-config is degraded");
  cluster.node(master).cordoned(2400).warning(6000, "FailedToDrain", error);
  drainRefused(cluster, master, "ledger/db-0", 2400, NOW);
  setDaemonState(cluster, master, "Degraded", error);
  cluster
    .object("policy/v1", "PodDisruptionBudget", "ledger", "db")
    .set({ spec: { minAvailable: 1 }, status: { disruptionsAllowed: 0 } });
  cluster.pool("master").degraded(6000, master, error);
  cluster
    .operator("machine-config")
    .degraded(
      3100,
      "RequiredPoolsFailed",
      "Unable to apply 4.13.1: error during syncRequiredMachineConfigPools: [timed out waiting for the condition, error pool master is not ready, retrying. Status: (pool degraded: true total: 3, ready 2, updated: 2, unavailable: 1)]",
    );
  cluster
    .pod("openshift-oauth-apiserver", "apiserver-5f6d8c7b9-m4n7p", { started: 2410 })
    .unschedulable(
      "0/6 nodes are available: 1 node(s) were unschedulable, 2 node(s) didn't match pod anti-affinity rules, 3 node(s) didn't match Pod's node affinity/selector.",
    );
  cluster
    .operator("authentication")
    .namespaces("openshift-oauth-apiserver")
    .degraded(
      2530,
      "APIServerDeployment_UnavailablePod",
      "APIServerDeploymentDegraded: 1 of 3 requested instances are unavailable for apiserver.openshift-oauth-apiserver ()",
    );
};

export const slowDiskCostsLeases: Incident = (cluster, { masters, workers }) => {
  etcdLog(cluster, masters[0]).repeat(6000, NOW, 20, say.SLOW_SYNC, "raw");
  for (const master of masters) {
    const log = etcdLog(cluster, master).repeat(6005, NOW, 30, say.slowApply("2.3s"), "raw");
    for (let turn = 0; turn < 12; turn++) election(log, 6060 + 90 * turn, 20 + turn, 3);
  }
  for (const [at, name] of ["backup-operator", "queue-operator", "mesh-operator"].entries()) {
    losesLease(cluster, name, workers[at] as string, 6700 + 10 * at);
  }
  cluster
    .node(workers[0])
    .journal("kubelet")
    .repeat(6650, 6700, 10, "failed to update lease, error: etcdserver: request timed out");
};

export const certificatesLapse: Incident = (cluster, { masters, workers }) => {
  const expired = say.expiredError("2025-03-04T11:00:00Z", "after", "2025-03-04T10:45:00Z");
  const { log } = cluster
    .pod("openshift-kube-apiserver", `kube-apiserver-${masters[0]}`, { node: masters[0] })
    .container("kube-apiserver");
  log.repeat(2700, NOW, 60, `"Unable to authenticate the request" err="[${expired}]"`);
  for (const worker of workers) {
    cluster.node(worker).silent(2750);
    for (let at = 2800; at < NOW; at += 900) certificateRequest(cluster, worker, "client", at);
  }
  cluster.node(workers[0]).journal("kubelet").repeat(2800, NOW, 60, say.ANONYMOUS);
};

export const mirrorLacksImages: Incident = (cluster, { workers }) => {
  const path = "ocp/release@sha256:4c5b83a192734ad6aa33da798f51b4b7ebe0f633ed63d53867a0c3fb73993024";
  const error = `Failed to pull image "quay.io/${path}": rpc error: code = Unknown desc = (Mirrors also failed: [mirror.example.com:5000/${path}: reading manifest sha256:4c5b83a1 in mirror.example.com:5000/ocp/release: manifest unknown]): quay.io/${path}: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 203.0.113.7:443: i/o timeout`;
  const owner = cluster.daemonSet("openshift-multus", "multus-additional-cni-plugins");
  for (const [at, node] of workers.entries()) {
    const pod = cluster.pod("openshift-multus", `multus-additional-cni-plugins-b7x2${at}`, {
      node,
      owner,
      started: 4000,
    });
    pod.container("plugins").waiting("ImagePullBackOff", `Back-off pulling image "quay.io/${path}"`);
    pod.warning(4030, "Failed", error, { count: 4, last: 4300 });
    pod.event(4031, "BackOff", `Back-off pulling image "quay.io/${path}"`, { count: 200, last: NOW - 60 });
  }
  const hung = `DaemonSet "/openshift-multus/multus-additional-cni-plugins" rollout is not making progress - last change ${cluster.clock.field(4000)}`;
  cluster.operator("network").namespaces("openshift-multus").degraded(4620, "RolloutHung", hung);
  cluster
    .version()
    .upgrading("4.13.1", 100)
    .failing(5200, "ClusterOperatorDegraded", "Cluster operator network is degraded");
};

export const operandRunsOutOfMemory: Incident = (cluster, { workers: [node] }) => {
  const owner = cluster.deployment("openshift-monitoring", "kube-state-metrics").unavailable(4000);
  const pod = cluster.pod("openshift-monitoring", "kube-state-metrics-6c9d7b5f4-x2k4q", { node, owner });
  const killed = { from: NOW - 140, to: NOW - 100, exitCode: 137, reason: "OOMKilled" };
  pod
    .container("kube-state-metrics")
    .crashLooping(4000, killed)
    .previousLog.info(NOW - 130, "Starting metrics server");
  pod.warning(4050, "BackOff", "Back-off restarting failed container", { count: 180, last: NOW - 30 });
  cluster
    .node(node)
    .journal("kernel")
    .repeat(
      4000,
      NOW - 100,
      310,
      "Memory cgroup out of memory: Killed process 41877 (kube-state-metr) total-vm:1242880kB",
      "raw",
    );
  const message =
    "reconciling kube-state-metrics Deployment failed: waiting for DeploymentRollout of openshift-monitoring/kube-state-metrics: got 1 unavailable replicas";
  cluster.operator("monitoring").degraded(4400, "UpdatingKubeStateMetricsFailed", message);
};

export const webhookBlocksPods: Incident = (cluster, { workers: [, node] }) => {
  const labels = { app: "policy" };
  cluster.object("v1", "Service", "policy-system", "policy").set({ spec: { selector: labels } });
  const server = cluster.pod("policy-system", "policy-6c9d7b5f4-x2k4q", { node }).labels(labels);
  crashLoops(server, 4000, "open /etc/policy/rules.yaml: no such file or directory");
  const error = say.webhookError("mutate.policy.example.com", "policy", "policy-system");
  for (const name of ["cart", "till"]) {
    cluster
      .deployment("shop", name)
      .condition("ReplicaFailure", true, 4600, { reason: "FailedCreate", message: error });
    cluster
      .object("apps/v1", "ReplicaSet", "shop", `${name}-7d9c8b6f5`)
      .warning(4600, "FailedCreate", `Error creating: ${error}`, { count: 24, last: NOW - 200 });
  }
};

export const wildcardRecordGone: Incident = (cluster, { masters: [node] }) => {
  const lookup = (name: string): string =>
    `dial tcp: lookup ${name}.apps.prod.example.com on 172.30.0.10:53: no such host`;
  const route = "https://console-openshift-console.apps.prod.example.com";
  cluster.operator("ingress").degraded(4360, "IngressDegraded", say.CANARY);
  cluster
    .operator("authentication")
    .unavailable(
      4000,
      "OAuthServerRouteEndpointAccessibleController_EndpointUnavailable",
      `${say.OAUTH_ROUTE}: ${lookup("oauth-openshift")}`,
    );
  cluster
    .operator("console")
    .unavailable(
      4010,
      "RouteHealth_FailedGet",
      `RouteHealthAvailable: failed to GET route (${route}): Get "${route}": ${lookup("console-openshift-console")}`,
    );
  const pod = cluster.pod("openshift-console", "console-6c9d7b5f4-x2k4q", { node, started: 5000 });
  crashLoops(
    pod,
    5000,
    `error contacting auth provider: Head "https://oauth-openshift.apps.prod.example.com": ${lookup("oauth-openshift")}`,
  );
};

export const etcdFillsUp: Incident = (cluster, { masters, workers }) => {
  cluster.alert(
    "etcdDatabaseQuotaLowSpace",
    1000,
    { severity: "critical" },
    "database size is 96% of the defined quota",
  );
  etcdLog(cluster, masters[0]).repeat(
    6000,
    NOW,
    30,
    say.etcdSays("failed to apply request", { error: say.NO_SPACE }),
    "raw",
  );
  for (const node of workers) {
    cluster.node(node).journal("kubelet").repeat(6002, NOW, 10, `"Failed to update lease" err="${say.NO_SPACE}"`);
    losesLease(cluster, `operator-of-${node.slice(-1)}`, node, 6110);
  }
};

export const fileEditedByHand: Incident = (cluster, { workers: [first, second] }) => {
  for (const node of [first, second]) setDaemonState(cluster, node, "Degraded", say.DRIFTED);
  machineConfigLog(cluster, "daemon", first).repeat(4000, NOW, 60, `Marking Degraded due to: ${say.DRIFTED}`);
  const message = [first, second].map((node) => `Node ${node} is reporting: ${JSON.stringify(say.DRIFTED)}`).join(", ");
  cluster.pool("worker").degraded(4005, first, say.DRIFTED).condition("NodeDegraded", true, 4005, { message });
  cluster
    .operator("machine-config")
    .degraded(
      4700,
      "RequiredPoolsFailed",
      "Failed to resync 4.12.8 because: error during syncRequiredMachineConfigPools: [context deadline exceeded, error MachineConfigPool worker is not ready, retrying. Status: (pool degraded: true total: 3, ready 1, updated: 1, unavailable: 2)]",
    );
};
