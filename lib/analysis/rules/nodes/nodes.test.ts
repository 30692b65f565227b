import { describe, expect, it } from "vitest";
import { Scenario } from "../../../scenario";
import { type Analysis, analyse } from "../../diagnosis/testing";
import { linksOf, verdictsOf } from "../../diagnosis/testing/links";
import * as say from "../../diagnosis/testing/messages";
import { crashLoops, drainRefused, machineConfigLog, NOW, setDaemonState } from "../../diagnosis/testing/troubles";

/** The root of the chain in which each node is down. */
function causesOfDownNodes({ findings }: Analysis) {
  const pairs = findings.flatMap(({ chain }) =>
    chain.filter(({ signal }) => signal === "node-down").map(({ node }) => [node, chain[0]?.signal]),
  );
  return Object.fromEntries(pairs);
}

describe("a node that is down", () => {
  it("is traced to what happened on it just before, and to nothing older or elsewhere", async () => {
    const cluster = new Scenario();
    const timeout = (node: string) => say.leaseError(node, "context deadline exceeded");
    cluster.node("cut-off").silent(2040).journal("kubelet").repeat(2000, NOW, 20, timeout("cut-off"));
    cluster.node("stalled").silent(2540).journal("kubelet").repeat(2500, 2560, 10, timeout("stalled"));
    cluster.node("stalled").journal("ovs-vswitchd").raw(2515, say.OVS_STALL);
    cluster.node("starved").silent(3100).warning(3000, "SystemOOM", "System OOM encountered, victim process: java");
    cluster.node("stuck").notReady(4000, say.PLEG);
    cluster.node("updated").silent(5040).event(5000, "Reboot", "Node will reboot into config rendered-worker-2");
    cluster
      .node("unexplained")
      .silent(6000)
      .rebooted(1500, 1300)
      .journal("kubelet")
      .repeat(2000, 2060, 10, timeout("unexplained"));
    const analysis = await analyse(cluster);
    expect(causesOfDownNodes(analysis)).toEqual({
      "cut-off": "kubelet-lost-api",
      stalled: "ovs-stall",
      starved: "out-of-memory",
      stuck: "runtime-stuck",
      updated: "node-rebooted",
      unexplained: "node-down",
    });
  });

  it("is one finding with the others that fell silent at the same moment", async () => {
    const cluster = new Scenario();
    for (const [node, at] of Object.entries({ "worker-0": 4000, "worker-1": 4020, "worker-2": 6000 })) {
      cluster.node(node).silent(at);
    }
    const { findings } = await analyse(cluster);
    expect(findings.map(({ severity, occurrences }) => [severity, occurrences])).toEqual([
      ["critical", 2],
      ["critical", 1],
    ]);
  });

  it("does not explain a pod that was unready long before, or one on another node", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").silent(5000);
    cluster.pod("shop", "cart-x2k4q", { node: "worker-0" }).container("cart").unready(2000);
    cluster.pod("shop", "till-x2k4q", { node: "worker-1" }).container("till").unready(5000);
    const analysis = await analyse(cluster);
    expect(analysis.findings).toHaveLength(3);
    expect(linksOf(analysis)).toEqual([]);
  });
});

describe("an ordinary node update", () => {
  it("is no fault, whatever it sets off", async () => {
    const cluster = new Scenario();
    const node = cluster.node("master-1");
    drainRefused(cluster, "master-1", "openshift-etcd/etcd-guard-master-1", 3000, 3200);
    node.rebooted(3500, 3300).event(3340, "NodeNotReady", "Node master-1 status is now: NodeNotReady");
    node.event(3530, "NodeReady", "Node master-1 status is now: NodeReady");
    node
      .journal("kubelet")
      .error(3505, say.leaseError("master-1", "EOF"))
      .error(3555, say.leaseError("master-1", "EOF"));
    machineConfigLog(cluster, "daemon", "master-1").error(3540, "Marking Degraded due to: unable to update node: EOF");
    const guard = cluster.pod("openshift-etcd", "etcd-guard-master-1", { node });
    guard.warning(3000, "ProbeError", say.PROBE_TIMEOUT, { count: 90, last: 3600 });
    guard.warning(3505, "NetworkNotReady", "NetworkPluginNotReady: No CNI configuration file", {
      count: 12,
      last: 3530,
    });
    const full =
      "0/6 nodes are available: 1 node(s) were unschedulable, 2 node(s) didn't match pod anti-affinity rules";
    cluster
      .pod("openshift-apiserver", "apiserver-b7x2k", { node })
      .warning(3000, "FailedScheduling", full, { count: 9, last: 3700 });
    cluster.pod("openshift-apiserver", "apiserver-w9z4q", { started: NOW - 600 }).unschedulable(full);
    cluster.node("master-2").cordoned(NOW - 600);
    setDaemonState(cluster, "master-2", "Working");
    expect(verdictsOf(await analyse(cluster))).toEqual([
      expect.stringMatching(/^info .* is cordoned; .* only 10 min$/),
    ]);
  });
});

describe("a reboot", () => {
  const kinds = (analysis: Analysis) =>
    analysis.signals("node-rebooted").map(({ node, details }) => `${node} ${details.reboot}`);

  it("is planned only if the daemon announced that very one", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").rebooted(3000, 2800).rebooted(3600);
    cluster.node("worker-1").rebooted(3000);
    cluster.node("worker-2").rebooted(3000);
    machineConfigLog(cluster, "daemon", "worker-2").info(
      2800,
      "initiating reboot: Node will reboot into config rendered-worker-2",
    );
    const analysis = await analyse(cluster);
    expect(kinds(analysis)).toEqual([
      "worker-0 planned",
      "worker-0 unplanned",
      "worker-1 unplanned",
      "worker-2 planned",
    ]);
    expect(verdictsOf(analysis)).toContain("warning resolved medium: Node worker-1 rebooted unannounced");
  });

  it("is not called unplanned when its announcement may have expired", async () => {
    const cluster = new Scenario({ collectedAt: 13_500 });
    cluster.node("worker-0").rebooted(3000);
    expect(kinds(await analyse(cluster))).toEqual(["worker-0 unknown"]);
  });
});

describe("probes that time out", () => {
  it("point to the node when many workloads on it fail together, and to its runtime if that is stuck", async () => {
    const cluster = new Scenario();
    const fail = (node: string, name: string, message = say.PROBE_TIMEOUT) =>
      cluster.pod("shop", name, { node }).warning(4010, "Unhealthy", message, { count: 15, last: 4200 });
    for (const [at, name] of ["cart", "till", "mail", "shelf", "stock"].entries()) {
      fail("worker-0", `${name}-x2k4q`);
      fail("worker-1", `replica-x2k4${at}`);
      fail("worker-2", `${name}-b7x2k`, "Readiness probe failed: HTTP probe failed with statuscode: 500");
    }
    cluster.node("worker-0").journal("kubelet").repeat(4000, 4200, 10, say.PLEG);
    const analysis = await analyse(cluster);
    expect(analysis.signals("node-probes-failing").map(({ node }) => node)).toEqual(["worker-0"]);
    expect(new Set(linksOf(analysis))).toEqual(
      new Set(["runtime-stuck > node-probes-failing", "node-probes-failing > probe-failing"]),
    );
  });
});

describe("running out of memory", () => {
  const killed = (cluster: Scenario, name: string, node: string, to: number, reason = "Error") =>
    cluster.pod("shop", name, { node }).container("app").restarted({ from: 0, to, exitCode: 137, reason });

  it("is not concluded from exit code 137, nor from a kill at another time or on another node", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").journal("kernel").raw(4000, "Memory cgroup out of memory: Killed process 41877 (java)");
    killed(cluster, "victim", "worker-0", 4001);
    killed(cluster, "later", "worker-0", 4100);
    killed(cluster, "elsewhere", "worker-1", 4001);
    const analysis = await analyse(cluster);
    expect(analysis.signals("out-of-memory")).toHaveLength(1);
    expect(analysis.findings[0]?.title).toContain("java on worker-0 was killed at its container's memory limit");
    expect(analysis.findings[0]?.chain.map(({ object }) => object?.name)).toEqual(["worker-0", "victim"]);
  });

  it("is the node's doing when the whole node ran out", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").warning(4002, "SystemOOM", "System OOM encountered, victim process: java, pid: 41877");
    killed(cluster, "victim", "worker-0", 4001, "OOMKilled");
    const { findings } = await analyse(cluster);
    expect(findings.map(({ chain }) => chain.map(({ object }) => object?.name))).toEqual([
      ["worker-0", "victim", "victim"],
    ]);
  });
});

describe("a node under pressure", () => {
  it("explains the pods that it evicted and those that its taint keeps out, and no others", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").condition("DiskPressure", true, 4000, { reason: "KubeletHasDiskPressure" });
    const evicted = cluster.pod("shop", "cart-x2k4q", { node: "worker-0" });
    evicted.container("cart").exited({ from: 0, to: 4010, exitCode: 137 });
    evicted.set({ status: { reason: "Evicted", message: "The node was low on resource: ephemeral-storage. " } });
    for (const taint of ["disk", "memory"]) {
      const message = `0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/${taint}-pressure: }.`;
      cluster.pod("shop", `needs-${taint}`, { started: 4010 }).unschedulable(message);
    }
    const { findings } = await analyse(cluster);
    expect(findings.map(({ chain }) => chain.map(({ object }) => object?.name).sort())).toEqual([
      ["cart-x2k4q", "needs-disk", "worker-0"],
      ["needs-memory"],
    ]);
    expect(findings[0]?.title).toContain("node worker-0 is short of disk space");
  });
});

describe("a blocked drain", () => {
  it("is traced through the budget to the replica that is down, not to another workload's", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0");
    drainRefused(cluster, "worker-0", "shop/cart-7d9c8b6f5-x2k4q", 5000, NOW);
    crashLoops(cluster.pod("shop", "cart-7d9c8b6f5-b7x2k", { node: "worker-1" }), 3000, "no database");
    crashLoops(cluster.pod("shop", "till-7d9c8b6f5-b7x2k", { node: "worker-1" }), 3000, "no printer");
    const analysis = await analyse(cluster);
    expect(analysis.chains).toEqual([["crash-loop", "eviction-refused", "drain-blocked"], ["crash-loop"]]);
    expect(analysis.findings[0]?.chain.map(({ node }) => node)).toEqual(["worker-1", null, "worker-0"]);
  });

  it("names the budget that selects the pod, and the node whose own daemon drains it", async () => {
    const cluster = new Scenario();
    cluster.pod("shop", "db-0", { node: "worker-0" }).labels({ app: "db" });
    for (const app of ["db", "cart"]) {
      const selector = { matchExpressions: [{ key: "app", operator: "In", values: [app] }] };
      cluster
        .object("policy/v1", "PodDisruptionBudget", "shop", app)
        .set({ spec: { selector }, status: { disruptionsAllowed: 0 } });
    }
    const log = machineConfigLog(cluster, "daemon", "worker-0").repeat(
      5000,
      NOW,
      30,
      say.evictionError("shop", "db-0"),
    );
    log.repeat(
      5090,
      NOW,
      100,
      'Draining failed with: error when evicting pod "db-0": global timeout reached: 1m30s, retrying',
    );
    expect(verdictsOf(await analyse(cluster))).toEqual([
      "warning active high: Node worker-0 cannot be drained because the disruption budget db forbids evicting pod db-0 in shop",
    ]);
  });

  it("is traced to a pod that does not terminate on that node", async () => {
    const cluster = new Scenario();
    cluster.pod("shop", "db-0", { node: "worker-0" }).terminating(5000);
    cluster.pod("shop", "mail-0", { node: "worker-1" }).terminating(5000);
    cluster.pod("shop", "leaving", { node: "worker-0" }).terminating(NOW - 60);
    const waiting = 'error when waiting for pod "db-0" in namespace "shop" to terminate: global timeout reached: 1m30s';
    const line = `node worker-0: Drain failed. Drain has been failing for more than 10 minutes. Waiting 5 minutes then retrying. Error message from drain: ${waiting}`;
    machineConfigLog(cluster, "controller", "master-0").repeat(5640, NOW, 390, line);
    expect((await analyse(cluster)).chains).toEqual([
      ["pod-stuck-terminating", "drain-blocked"],
      ["pod-stuck-terminating"],
    ]);
  });
});

describe("a machine config that cannot apply", () => {
  it("shares a cause with pulls from the OS image's registry only, and holds up its own pool only", async () => {
    const cluster = new Scenario();
    const error =
      "failed to update OS to quay.io/ocp/os@sha256:4c5b83a1 : error running rpm-ostree rebase: unauthorized";
    for (const [node, registry] of Object.entries({ "worker-0": "quay.io", "worker-1": "docker.io" })) {
      setDaemonState(cluster, node, "Degraded", error);
      const message = `Failed to pull image "${registry}/shop/cart:2": unauthorized: authentication required`;
      cluster.pod("shop", `cart-${node}`, { node, started: 4000 }).container("cart").waiting("ErrImagePull", message);
    }
    cluster.pool("worker").degraded(4000, "worker-1", error);
    cluster
      .operator("machine-config")
      .degraded(4500, "RequiredPoolsFailed", "error pool master is not ready, retrying");
    const analysis = await analyse(cluster);
    expect(linksOf(analysis).sort()).toEqual([
      "image-pull-failing > machine-config-failed",
      "machine-config-failed > pool-degraded",
    ]);
  });
});
