import { describe, expect, it } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../diagnosis/testing";
import { linksOf, verdictsOf } from "../../diagnosis/testing/links";
import * as say from "../../diagnosis/testing/messages";
import { crashLoops, election, etcdLog, losesLease, NOW } from "../../diagnosis/testing/troubles";

const memberDown = (member: string, up = 2) => `${up} of 3 members are available, ${member} is unhealthy`;
const etcdOperatorLog = (cluster: Scenario) =>
  cluster.pod("openshift-etcd-operator", "etcd-operator-x2k4q", { node: "master-0" }).container("operator").log;
const refusal = (host: string) => `Get "https://${host}:6443/api": dial tcp ${host}:6443: connect: connection refused`;

describe("a healthy control plane", () => {
  it("is not reported for a few slow requests, one election, or members that restart in turn", async () => {
    const cluster = new Scenario();
    for (const [turn, master] of ["master-0", "master-1", "master-2"].entries()) {
      const log = etcdLog(cluster, master).repeat(2000, NOW, 20, say.slowApply("240ms"), "raw");
      log.raw(2500, say.slowApply("940ms")).raw(2500, say.SLOW_SYNC);
      election(log, 3000, 9);
      const down = 3000 + 720 * turn;
      cluster.node(master).rebooted(down + 280, down - 10);
      etcdOperatorLog(cluster).repeat(down, down + 300, 30, memberDown(master));
    }
    etcdOperatorLog(cluster).repeat(3000, 3012, 1, "etcdserver: leader changed").error(3500, refusal("127.0.0.1"));
    const analysis = await analyse(cluster);
    expect(analysis.signals("etcd-member-down")).toHaveLength(3);
    expect(verdictsOf(analysis)).toEqual([]);
  });
});

describe("slow etcd", () => {
  const times = (count: number, took: string): string[] => Array(count).fill(took);

  it.each([
    ["a mean of 500 ms", [...times(6, "900ms"), ...times(6, "210.5ms")], true],
    ["one request of a second", ["1.02s", ...times(30, "210ms")], true],
    ["a mean under 500 ms, though many requests are over", [...times(12, "600ms"), ...times(30, "210ms")], false],
    ["a few requests under a second", times(3, "990ms"), false],
  ])("with %s", async (_, durations, reported) => {
    const cluster = new Scenario();
    const log = etcdLog(cluster, "master-0");
    for (const [at, took] of durations.entries()) log.raw(4020 + at, say.slowApply(took));
    const { chains } = await analyse(cluster);
    expect(chains).toEqual(reported ? [["etcd-requests-slow"]] : []);
  });

  it("is dated and measured by its own minutes, not by the day's ordinary slow requests", async () => {
    const cluster = new Scenario();
    const log = etcdLog(cluster, "master-0").repeat(30, 7190, 60, say.slowApply("200ms"), "raw");
    log.repeat(4020, 4056, 4, say.slowApply("750ms"), "raw");
    const [{ chain }] = (await analyse(cluster)).findings;
    expect(chain[0].start).toBe("2025-03-04T11:07:00Z");
    expect(chain[0].summary).toContain("11 slow requests took 700 ms on average and 750 ms at most");
  });

  it("is not blamed for a lost lease on the strength of one request", async () => {
    const cluster = new Scenario();
    etcdLog(cluster, "master-0").repeat(4000, 4300, 100, say.slowApply("1.2s"), "raw");
    losesLease(cluster, "queue-operator", "worker-0", 4200);
    expect((await analyse(cluster)).effectsOf("etcd-requests-slow")).toEqual([]);
  });

  it("is not blamed on a disk that was slow at another time, nor for a lease lost at another", async () => {
    const cluster = new Scenario();
    const log = etcdLog(cluster, "master-0").repeat(2000, 2300, 20, say.SLOW_SYNC, "raw");
    log.repeat(4000, 4300, 10, say.slowApply("800ms"), "raw");
    losesLease(cluster, "queue-operator", "worker-0", 6000);
    const analysis = await analyse(cluster);
    expect(verdictsOf(analysis)).toContain("warning resolved high: etcd's disk on master-0 was slow");
    expect(verdictsOf(analysis)).toContain("info resolved medium: etcd was slow to answer");
    expect(linksOf(analysis)).toEqual([]);
  });

  it("costs a lease, an API server's probes and its API, but not an application's probes", async () => {
    const cluster = new Scenario();
    etcdLog(cluster, "master-0").repeat(4000, 4400, 10, say.slowApply("4.1s"), "raw");
    losesLease(cluster, "queue-operator", "worker-0", 4200);
    const probes = { count: 20, last: 4390 };
    const server = cluster.pod("openshift-apiserver", "apiserver-b7x2k", { node: "master-1" });
    server.warning(4020, "Unhealthy", say.PROBE_TIMEOUT, probes);
    server.warning(4030, "OpenShiftAPICheckFailed", '"apps.openshift.io.v1" failed with statusCode = 503', probes);
    cluster.pod("shop", "cart-x2k4q", { node: "master-0" }).warning(4020, "Unhealthy", say.PROBE_TIMEOUT, probes);
    const analysis = await analyse(cluster);
    expect(analysis.effectsOf("etcd-requests-slow").sort()).toEqual([
      "aggregated-api-down",
      "container-failed",
      "probe-failing",
    ]);
  });

  it("is known from alerts when the logs are gone", async () => {
    const cluster = new Scenario();
    cluster.alert("etcdHighFsyncDurations", 5000, { instance: `${cluster.node("master-2").address}:9979` });
    cluster.alert("etcdDatabaseQuotaLowSpace", 5000, { severity: "info" });
    expect(verdictsOf(await analyse(cluster))).toEqual([
      "warning active high: etcd's disk on master-2 is slow",
      "info active high: etcd's database has used most of its quota",
    ]);
  });
});

describe("etcd's elections", () => {
  it("are churn from the sixth in ten minutes, and worth noting when one takes over five seconds", async () => {
    const cluster = new Scenario();
    for (const log of [etcdLog(cluster, "master-0"), etcdLog(cluster, "master-1")]) {
      for (let turn = 0; turn < 5; turn++) election(log, 1000 + 60 * turn, 10 + turn);
      for (let turn = 0; turn < 6; turn++) election(log, 3000 + 60 * turn, 20 + turn);
      election(log, 5000, 30, 8);
    }
    const analysis = await analyse(cluster);
    expect(analysis.signals("etcd-leader-churn").map(({ impact }) => impact)).toEqual(["none", "fault", "notice"]);
    expect(analysis.findings[0]?.title).toContain("etcd changed its leader 6 times");
  });

  it("follow a master's reboot or stall, but not a worker's", async () => {
    const cluster = new Scenario();
    const log = etcdLog(cluster, "master-0");
    for (const [term, at] of [2000, 3500, 5000, 6500].entries()) election(log, at, term + 5, 8);
    cluster.node("master-1").rebooted(2100);
    cluster.node("worker-0").rebooted(3600);
    cluster.node("master-2").journal("ovs-vswitchd").raw(5015, say.OVS_STALL);
    cluster.node("worker-1").journal("ovs-vswitchd").raw(6515, say.OVS_STALL);
    const { findings } = await analyse(cluster);
    const causes = findings.filter(({ chain }) => chain[1]?.signal === "etcd-leader-churn");
    expect(causes.map(({ chain }) => chain[0]?.node).sort()).toEqual(["master-1", "master-2"]);
  });
});

describe("an etcd member that is down", () => {
  it("is traced to its own pod, not to another master that is down", async () => {
    const cluster = new Scenario();
    crashLoops(cluster.pod("openshift-etcd", "etcd-master-1", { node: "master-1" }), 4000, "wal: crc mismatch");
    cluster.node("master-2").notReady(4000, "container runtime is down");
    const peer = { address: `https://${cluster.node("master-1").address}:2380/version` };
    etcdLog(cluster, "master-0").repeat(4010, NOW, 30, say.etcdSays("failed to reach the peer URL", peer), "raw");
    etcdOperatorLog(cluster).repeat(4100, 4200, 10, refusal("10.0.9.9"));
    expect(linksOf(await analyse(cluster))).toEqual(["static-pod-crashing > etcd-member-down"]);
  });

  it("takes the API with it once quorum is lost", async () => {
    const cluster = new Scenario();
    const log = etcdOperatorLog(cluster).repeat(6000, NOW, 30, `${memberDown("master-1", 1)}, master-2 is unhealthy`);
    log.repeat(6030, NOW, 30, refusal("10.0.9.9"));
    const analysis = await analyse(cluster);
    expect(verdictsOf(analysis)).toEqual(["critical active medium: etcd has lost its quorum"]);
    expect(linksOf(analysis)).toEqual(["etcd-member-down > api-refused"]);
  });
});

describe("an API that refuses connections", () => {
  it("costs the lease of the client that it refuses, and of no other", async () => {
    const cluster = new Scenario();
    const { previousLog } = losesLease(cluster, "queue-operator", "worker-0", 4100).container("manager");
    previousLog.repeat(3990, 4050, 5, refusal("10.0.9.9")).repeat(4051, 4099, 2, "still retrying", "info");
    losesLease(cluster, "mesh-operator", "worker-0", 4100);
    const kubelet = cluster.node("worker-1").journal("kubelet");
    kubelet.repeat(5000, 5100, 10, say.leaseError("worker-1", "dial tcp 10.0.9.9:6443: connect: connection refused"));
    const analysis = await analyse(cluster);
    expect(analysis.effectsOf("api-refused").sort()).toEqual(["container-failed", "kubelet-lost-api"]);
  });
});

describe("the only API server restarting", () => {
  it("explains refusals at the balancer, unless another master was serving", async () => {
    const cluster = new Scenario();
    const server = (node: string) => cluster.pod("openshift-kube-apiserver", `kube-apiserver-${node}`, { node });
    const { log } = cluster.pod("shop", "cart-x2k4q", { node: "worker-0" }).container("cart");
    server("master-1").event(4000, "KubeAPIReadyz", "readyz=true");
    for (const at of [3000, 5000]) {
      server("master-0")
        .event(at, "ShutdownInitiated", "Received signal to terminate")
        .event(at + 90, "KubeAPIReadyz", "readyz=true");
      log.repeat(at + 10, at + 80, 5, refusal("10.0.9.9"));
    }
    const analysis = await analyse(cluster);
    expect(analysis.signals("api-unavailable").map(({ start }) => start)).toEqual([cluster.clock.micros(3000)]);
    expect(linksOf(analysis)).toEqual(["api-unavailable > api-refused"]);
  });
});

describe("a network stall on a master", () => {
  it("cuts off its own etcd member and may cut off an aggregated API; one on a worker does neither", async () => {
    const cluster = new Scenario();
    for (const [node, at] of Object.entries({ "master-1": 3000, "worker-0": 5000 })) {
      cluster
        .node(node)
        .journal("ovs-vswitchd")
        .raw(at + 15, say.OVS_STALL);
      etcdOperatorLog(cluster)
        .repeat(at, at + 10, 2, memberDown("master-1"))
        .repeat(at, at + 10, 2, say.DISCOVERY);
    }
    const { findings } = await analyse(cluster);
    const linked = findings.filter(({ chain }) => chain.length > 1);
    expect(
      linked.map(({ chain }) => [
        chain[0]?.node,
        ...chain
          .slice(1)
          .map(({ signal }) => signal)
          .sort(),
      ]),
    ).toEqual([["master-1", "aggregated-api-down", "etcd-member-down"]]);
  });
});

describe("a mishandled API shutdown", () => {
  it("explains refusals through the balancer, but not on the loopback address", async () => {
    const cluster = new Scenario();
    const server = cluster.pod("openshift-kube-apiserver", "kube-apiserver-master-0", { node: "master-0" });
    server.warning(
      4000,
      "LateConnections",
      "The apiserver received connections very late in the graceful termination process",
    );
    const { log } = cluster.pod("shop", "cart-x2k4q", { node: "master-1" }).container("cart");
    log.repeat(4001, 4030, 2, refusal("10.0.9.9")).repeat(4001, 4030, 2, refusal("127.0.0.1"));
    cluster.node("worker-0").journal("kubelet").repeat(4005, 4030, 10, say.leaseError("worker-0", "EOF"));
    const analysis = await analyse(cluster);
    expect(analysis.effectsOf("api-shutdown-mishandled").sort()).toEqual(["api-refused", "kubelet-lost-api"]);
  });

  it("is traced to a runtime restart on its own node only", async () => {
    const cluster = new Scenario();
    for (const node of ["master-0", "master-1"]) {
      const server = cluster.pod("openshift-kube-apiserver", `kube-apiserver-${node}`, { node });
      server.warning(4060, "NonGracefulTermination", `Previous pod ${server.name} did not terminate gracefully`);
    }
    cluster.node("master-1").journal("crio").raw(4000, "Stopping Container Runtime Interface for OCI (CRI-O)...");
    const { findings } = await analyse(cluster);
    expect(findings.map(({ chain }) => chain.map(({ signal, node }) => `${signal} ${node}`)).sort()).toEqual([
      ["api-shutdown-mishandled master-0"],
      ["runtime-restarted master-1", "api-shutdown-mishandled master-1"],
    ]);
  });
});

describe("an aggregated API that is down", () => {
  function metricsDown(): Scenario {
    const cluster = new Scenario();
    cluster
      .object("apiregistration.k8s.io/v1", "APIService", null, "v1beta1.metrics.k8s.io")
      .set({
        spec: { group: "metrics.k8s.io", service: { namespace: "openshift-monitoring", name: "metrics-server" } },
      })
      .condition("Available", false, 4000, { reason: "MissingEndpoints", message: "endpoints have no addresses" });
    return cluster;
  }
  const deleted = (cluster: Scenario, name: string, at: number) =>
    cluster
      .object("v1", "Namespace", null, name)
      .set({ metadata: { deletionTimestamp: cluster.clock.field(at) } })
      .condition("NamespaceDeletionDiscoveryFailure", true, at + 5, { message: say.DISCOVERY });

  it("runs from its pod to a namespace that has long been terminating", async () => {
    const cluster = metricsDown();
    cluster
      .pod("openshift-monitoring", "metrics-server-x2k4q", { started: 4000 })
      .unschedulable("0/6 nodes are available: 6 Insufficient cpu.");
    deleted(cluster, "old-shop", 5000);
    deleted(cluster, "just-deleted", NOW - 60);
    expect((await analyse(cluster)).chains).toEqual([
      ["no-node-fits", "pod-unschedulable", "aggregated-api-down", "namespace-stuck-terminating"],
    ]);
  });

  it("is not blamed on another API's server, or on a neighbour of its own", async () => {
    const cluster = metricsDown();
    crashLoops(cluster.pod("openshift-apiserver", "apiserver-b7x2k", { node: "master-0" }), 4000, "bad flag");
    crashLoops(cluster.pod("openshift-monitoring", "alertmanager-main-0", { node: "worker-0" }), 4000, "bad route");
    const analysis = await analyse(cluster);
    expect(verdictsOf(analysis)).toContain("warning active medium: The aggregated API metrics.k8s.io is unavailable");
    expect(linksOf(analysis)).toEqual([]);
  });
});

describe("a full etcd", () => {
  it("is resolved once writes succeed, and explains no later loss of a lease", async () => {
    const cluster = new Scenario();
    etcdLog(cluster, "master-0").repeat(3000, 3600, 30, say.NO_SPACE);
    losesLease(cluster, "queue-operator", "worker-0", 6000);
    const analysis = await analyse(cluster);
    expect(verdictsOf(analysis)[0]).toBe("warning resolved high: etcd ran out of space and refused writes");
    expect(linksOf(analysis)).toEqual([]);
  });
});
