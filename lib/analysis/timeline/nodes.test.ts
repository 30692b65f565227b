import { describe, expect, it } from "vitest";
import { Scenario } from "../../scenario";
import { indexed } from "./testing/items";

const cluster = new Scenario();
const { clock } = cluster;
const updated = cluster.node("master-0");
updated.event(1000, "Cordon", "Cordoned").event(1002, "Drain", "Draining").event(1100, "OSUpdateStarted", "Upgrading");
updated.rebooted(1300, 1200).event(1350, "Uncordon", "Update completed");
updated
  .event(1240, "NodeNotReady", "NodeNotReady")
  .event(1320, "NodeReady", "NodeReady")
  .condition("Ready", true, 1320);
cluster.node("worker-0").rebooted(500).silent(3000).cordoned(3500);
cluster.node("worker-1").event(100, "Drain", "Draining");
cluster.pod("shop", "cart", { node: "worker-1" }).warning(50, "NodeNotReady", "Node is not ready");

function startSdn(node: string, pause: number | null) {
  const { log } = cluster.pod("openshift-sdn", `sdn-${node}`, { node }).container("sdn");
  log.info(1310, "Starting openshift-sdn network plugin").info(1340, "Still here");
  if (pause !== null) log.info(1310 + pause, "openshift-sdn network plugin ready");
}
startSdn("master-0", 15);
startSdn("worker-0", 2);
startSdn("worker-1", null);
const ovn = cluster.pod("openshift-ovn-kubernetes", "ovnkube-node-x", { node: "worker-2" }).container("ovnkube-node");
ovn.log.info(20, "OVN Kube Node initialization, Mode: full").info(31, "OVN Kube Node initialized and ready.");

const api = cluster.pod("openshift-kube-apiserver", "kube-apiserver-master-0", { node: updated });
api
  .event(2000, "ShutdownInitiated", "Received signal")
  .event(2070, "TerminationGracefulTerminationFinished", "All done");
api.container("kube-apiserver").log.info(2000.4, 'Received signal terminated. Forwarding to sub-process "hyperkube".');
api
  .event(4000, "TerminationStart", "Received signal")
  .warning(4100, "NonGracefulTermination", "Previous pod did not end");

const { log: etcd } = cluster.pod("openshift-etcd", "etcd-master-0", { node: updated }).container("etcd");
etcd.info(600, "raft.node: a1 lost leader b2 at term 3").info(608, "raft.node: a1 elected leader c3 at term 4");
etcd.info(700, "raft.node: a1 changed leader from c3 to b2 at term 5").info(710, "the pod elected leader of its lease");

cluster.pod("openshift-network-diagnostics", "network-check-source-1", { node: "worker-0" });
cluster
  .object(
    "controlplane.operator.openshift.io/v1alpha1",
    "PodNetworkConnectivityCheck",
    "openshift-network-diagnostics",
    "network-check-source-worker-0-to-kubernetes-default-service",
  )
  .set({
    spec: { sourcePod: "network-check-source-1", targetEndpoint: "172.30.0.1:443" },
    status: {
      outages: [{ start: clock.field(5000) }, { start: clock.field(800), end: clock.field(860), message: "timeout" }],
    },
  });

cluster
  .node("worker-3")
  .journal("kubelet")
  .raw(10, "Started Kubernetes Kubelet.")
  .raw(300, "Stopping Kubernetes Kubelet...")
  .raw(312, "Started Kubernetes Kubelet.")
  .raw(900, "Stopping Kubernetes Kubelet...");

// Bare metal: the firmware takes three quarters of an hour, and each unit's journal marks the boot for itself.
const metal = cluster.node("metal-0").rebooted(3700, 1000);
metal.journal("crio").raw(400, "the last line before").raw(400.1, "-- Reboot --").raw(3690, "starting");
cluster.node("metal-1").event(5000, "Reboot", "Node will reboot into config rendered-worker-2").silent(5050);
cluster.node("metal-2").event(100, "Drain", "Drain not required, skipping").event(400, "NodeDone", "Done");

const newer = cluster
  .pod("openshift-ovn-kubernetes", "ovnkube-node-y", { node: "metal-2" })
  .container("controller").log;
newer.info(20, "starting ovnkube-node").info(26, "Initializing the default node network controller");
newer
  .info(28, "Gateway and management port readiness took 1.2s")
  .info(32, "Starting the default node network controller");
newer.info(40, "Default node network controller initialized and ready.");

const result = indexed(cluster, () =>
  Object.fromEntries(
    Object.entries(cluster.mustGather()).map(([path, text]) => [path, text.replace(/^.* (-- Reboot --)$/m, "$1")]),
  ),
);

describe("nodes", () => {
  it("pairs a service's stop with its start, and warns of one that never came back", () => {
    expect(result.track("worker-3", "Kubelet and runtime")).toEqual([
      ["Kubelet started", "busy", 10, 10],
      ["Kubelet restarted", "busy", 300, 312],
      ["Kubelet stopped", "warning", 900, 900],
    ]);
  });

  it("joins a condition's events to the object's own transition", () => {
    expect(result.track("master-0", "Ready")).toEqual([
      ["Not Ready", "critical", 1240, 1320],
      ["Ready", "good", 1320, null],
    ]);
  });

  it("takes a silent node for a down one, and a pod's NodeNotReady for no transition", () => {
    expect(result.track("worker-0", "Ready")).toEqual([["Ready unknown", "critical", 3000, null]]);
    expect(result.track("worker-1", "Ready")).toEqual([["Ready", "good", 0, null]]);
  });

  it("splits an update into drain and OS update", () => {
    expect(result.track("master-0", "Update")).toEqual([
      ["Drain", "busy", 1000, 1100],
      ["OS update", "busy", 1100, 1200],
    ]);
    expect(result.track("master-0", "Cordon")).toEqual([["Cordoned", "busy", 1000, 1350]]);
  });

  it("lets a phase run on only if the node says that it does", () => {
    expect(result.track("worker-0", "Cordon")).toEqual([["Cordoned", "busy", 3500, null]]);
    expect(result.track("worker-1", "Update")).toEqual([["Drain", "busy", 100, 100]]);
  });

  it("warns of a reboot that no update announced", () => {
    expect(result.track("master-0", "Reboots")).toEqual([["Rebooted", "busy", 1200, 1300]]);
    expect(result.track("worker-0", "Reboots")).toEqual([["Rebooted", "warning", 500, 500]]);
  });

  it("shows a reboot once, from its announcement to the new boot's first line", () => {
    expect(result.track("metal-0", "Reboots")).toEqual([["Rebooted", "busy", 1000, 3690]]);
    expect(result.track("metal-0", "Update")).toEqual([]);
    expect(result.track("metal-1", "Reboots")).toEqual([["Rebooting", "warning", 5000, null]]);
  });

  it("draws no drain that was skipped", () => {
    expect(result.track("metal-2", "Update")).toEqual([]);
  });

  it("takes ovn-kubernetes 1.1's two stages for one start", () => {
    expect(result.track("metal-2", "Network plugin")).toEqual([["OVN starting", "busy", 20, 40]]);
  });

  it("times the network plugin from its first line to ready", () => {
    expect(result.track("master-0", "Network plugin")).toEqual([["SDN starting", "warning", 1310, 1325]]);
    expect(result.track("worker-0", "Network plugin")).toEqual([["SDN starting", "busy", 1310, 1312]]);
    expect(result.track("worker-2", "Network plugin")).toEqual([["OVN starting", "busy", 20, 31]]);
    expect(result.find("worker-1", "SDN starting").summary).toContain("never says ready");
  });

  it("shows an API server shutdown once, though an event and a log both tell of it", () => {
    expect(result.track("master-0", "API server shutdowns")).toEqual([
      ["kube-apiserver shutdown", "busy", 2000, 2070],
      ["kube-apiserver shutdown", "busy", 4000, 4000],
      ["Unclean shutdown", "warning", 4100, 4100],
    ]);
  });

  it("times etcd elections, and warns of a long one", () => {
    expect(result.track("master-0", "etcd elections")).toEqual([
      ["etcd election", "warning", 600, 608],
      ["etcd election", "busy", 700, 700],
    ]);
  });

  it("puts connectivity outages on the node that probed", () => {
    expect(result.track("worker-0", "Connectivity")).toEqual([
      ["Outage", "warning", 800, 860],
      ["Outage", "warning", 5000, null],
    ]);
  });
});
