import { describe, expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../diagnosis/testing";

const SANDBOX = "Failed to create pod sandbox: rpc error: code = Unknown desc = ";

function sdnLog(cluster: Scenario, node: string, name: string) {
  return cluster.pod("openshift-sdn", name, { node }).container("sdn").log;
}

/** A pod that has waited for its sandbox, with this error, for the last half hour. */
function stuckPod(cluster: Scenario, node: string, error: string) {
  const pod = cluster.pod("shop", `cart-${node}`, { node, started: 5400 });
  pod.container("cart").waiting("ContainerCreating");
  pod.warning(5410, "FailedCreatePodSandBox", SANDBOX + error, { last: 7190, count: 60 });
}

async function nodesWith(rule: string, cluster: Scenario) {
  return (await analyse(cluster)).signals(rule).map(({ node }) => node);
}

describe("network-plugin-slow-start", () => {
  test("fires on a long silence, and not on a start that is slow but steady", async () => {
    const cluster = new Scenario();
    sdnLog(cluster, "master-0", "sdn-bbbbb")
      .info(5000, "Starting openshift-sdn network plugin")
      .warning(5002, "Could not reattach pod 'shop/cart' to SDN: no such device")
      .info(5017, "openshift-sdn network plugin registering startup")
      .info(5018, "openshift-sdn proxy services and endpoints initialized");
    sdnLog(cluster, "master-1", "sdn-ccccc")
      .info(5000, "Starting openshift-sdn network plugin")
      .repeat(5002, 5008, 2, "Could not reattach pod 'shop/cart' to SDN: no such device", "warning")
      .info(5010, "openshift-sdn network plugin ready");
    const { signals, findings } = await analyse(cluster);
    expect(signals("network-plugin-slow-start").map(({ node }) => node)).toEqual(["master-0"]);
    expect(findings).toMatchObject([{ severity: "info", status: "resolved" }]);
    expect(findings[0].chain[0].gaps).toEqual([{ start: "2025-03-04T11:23:22Z", end: "2025-03-04T11:23:38Z" }]);
    expect(findings[0].peers.rows).toMatchObject([
      { node: "master-0", seconds: 18, inChain: true },
      { node: "master-1", seconds: 10, inChain: false },
    ]);
  });

  test("knows OVN's start-up too", async () => {
    const cluster = new Scenario({ networkType: "OVNKubernetes" });
    for (const [node, seconds] of [
      ["master-0", 40],
      ["master-1", 3],
    ]) {
      const pod = cluster.pod("openshift-ovn-kubernetes", `ovnkube-node-${seconds}xxxx`, { node });
      const { log } = pod.container("ovnkube-controller");
      log.info(5000, "Starting the default node network controller");
      log.info(5000 + seconds, "Default node network controller initialized and ready.");
    }
    expect(await nodesWith("network-plugin-slow-start", cluster)).toEqual(["master-0"]);
  });
});

test("api-service-unreachable knows the API's address in any service network, and no other service's", async () => {
  const cluster = new Scenario();
  const errors = {
    a: "dial tcp 172.30.0.1:443: i/o timeout",
    b: "dial tcp 10.96.0.1:443: connect: no route to host",
    c: "dial tcp [fd02::1]:443: connect: network is unreachable",
    d: 'Get "https://192.168.4.129:443/api/v1/pods": context deadline exceeded',
    x: "dial tcp 172.30.18.7:443: i/o timeout",
    y: 'Get "https://registry.example.com/v2/": dial tcp 203.0.113.1:443: i/o timeout',
  };
  for (const [node, error] of Object.entries(errors)) {
    cluster.pod("shop", `cart-${node}`, { node }).container("cart").log.error(5000, error);
  }
  expect(await nodesWith("api-service-unreachable", cluster)).toEqual(["a", "b", "c", "d"]);
});

test("no-cni-configuration explains a node that stays NotReady, and says nothing of a reboot's minute", async () => {
  const cluster = new Scenario();
  const message = "NetworkPluginNotReady message:No CNI configuration file in /etc/kubernetes/cni/net.d/";
  cluster.node("worker-0").notReady(4000, message);
  cluster.node("worker-1").journal("kubelet").repeat(7100, 7160, 5, message);
  const { findings, chains } = await analyse(cluster);
  expect(chains).toEqual([["no-cni-configuration", "node-down"]]);
  expect(findings[0]).toMatchObject({ severity: "critical", chain: [{ node: "worker-0" }, {}] });
});

test("multus-waiting knows both wordings, and ignores the deletion of a pod", async () => {
  const cluster = new Scenario();
  stuckPod(cluster, "a", "PollImmediate error waiting for ReadinessIndicatorFile: timed out");
  stuckPod(cluster, "b", "still waiting for readinessindicatorfile @ /var/run/multus/cni/net.d/10-ovn.conf");
  cluster.node("c").journal("crio").error(7000, "PollImmediate error waiting for ReadinessIndicatorFile (on del)");
  const { signals, effectsOf } = await analyse(cluster);
  expect(signals("multus-waiting").map(({ node }) => node)).toEqual(["a", "b"]);
  expect(effectsOf("multus-waiting")).toEqual(["pod-not-starting", "pod-not-starting"]);
});

test("cni-binary-broken fires for a plugin, and not for another program", async () => {
  const cluster = new Scenario();
  const missing = "error while loading shared libraries: libssl.so.3: cannot open shared object file";
  cluster.node("a").journal("crio").raw(7100, `/opt/cni/bin/bridge: ${missing}`);
  cluster
    .node("b")
    .journal("crio")
    .raw(7100, "/var/lib/cni/bin/multus: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by multus)");
  cluster.node("c").journal("crio").raw(7100, `/usr/bin/backup-agent: ${missing}`);
  const found = (await analyse(cluster)).signals("cni-binary-broken");
  expect(found.map(({ node, details }) => [node, details.library])).toEqual([
    ["a", "libssl.so.3"],
    ["b", "GLIBC_2.34"],
  ]);
});

test("cni-plugin-failed asks for the CRI-O journal, and is no other sandbox error", async () => {
  const cluster = new Scenario();
  stuckPod(cluster, "a", 'netplugin failed but error parsing its diagnostic message ""');
  stuckPod(cluster, "b", "failed to allocate for range 0: no IP addresses available");
  const { signals, findings } = await analyse(cluster);
  expect(signals("cni-plugin-failed").map(({ node }) => node)).toEqual(["a"]);
  expect(findings.find(({ chain }) => chain[0].node === "a").evidenceEnds).toContain("CRI-O journal");
});

test("network-rollout-hung dates from the last change, and is not a rollout that merely goes on", async () => {
  const cluster = new Scenario();
  const hung = 'DaemonSet "/openshift-multus/multus" rollout is not making progress - last change 2025-03-04T11:30:00Z';
  const operator = cluster.operator("network").degraded(6000, "RolloutHung", hung);
  operator.progressing(5000, "Deploying", 'DaemonSet "/openshift-sdn/sdn" update is rolling out (2 out of 6 updated)');
  const { signals, chains } = await analyse(cluster);
  expect(signals("network-rollout-hung")).toMatchObject([
    { object: { name: "multus" }, start: cluster.clock.micros(5400) },
  ]);
  expect(chains).toEqual([["network-rollout-hung", "operator-degraded"]]);
});

test("name-lookup-failed is a fault for the API's name alone, and one failed lookup is nothing", async () => {
  const cluster = new Scenario();
  const failure = (name: string) => `dial tcp: lookup ${name} on 10.0.0.2:53: no such host`;
  cluster.node("a").journal("kubelet").repeat(6000, 7190, 30, failure("api-int.lab.example.com"));
  cluster.node("b").journal("kubelet").error(7190, failure("telemetry.example.com"));
  const { findings } = await analyse(cluster);
  expect(findings).toMatchObject([
    { severity: "warning", title: "The name api-int.lab.example.com does not resolve on a" },
  ]);
});

test("ovs-stall runs backwards from its line, and holds up the pods of its own node", async () => {
  const cluster = new Scenario();
  const poll = (ms: number) => `ovs|00042|timeval|WARN|Unreasonably long ${ms}ms poll interval (12ms user, 3ms system)`;
  cluster.node("a").journal("ovs-vswitchd").raw(5420, poll(20_000));
  cluster.node("b").journal("ovs-vswitchd").raw(5420, poll(1200));
  stuckPod(cluster, "a", "timed out waiting for OVS port binding (ovn-installed) for 0a:58:0a:80:00:05");
  stuckPod(cluster, "b", "failed to get pod annotation: timed out waiting for annotations");
  stuckPod(cluster, "c", "timed out waiting for the condition");
  const { signals, effectsOf } = await analyse(cluster);
  expect(signals("ovs-stall")).toMatchObject([{ node: "a", start: cluster.clock.micros(5400) }]);
  expect(signals("ovn-pod-not-wired").map(({ node }) => node)).toEqual(["a", "b"]);
  expect(effectsOf("ovs-stall")).toEqual(["ovn-pod-not-wired"]);
});

test("multus-api-unreachable fires when the API does not answer, and not when the pod is gone", async () => {
  const cluster = new Scenario();
  stuckPod(cluster, "a", "Multus: [shop/cart-a]: error getting pod: Unauthorized");
  stuckPod(cluster, "b", 'Multus: [shop/cart-b]: error getting pod: pods "cart-b" not found');
  expect(await nodesWith("multus-api-unreachable", cluster)).toEqual(["a"]);
});

test("a failure that both the kubelet's journal and an event report is counted once", async () => {
  const cluster = new Scenario();
  const error = "netplugin failed but error parsing its diagnostic message";
  stuckPod(cluster, "worker-0", error);
  const line = `"CreatePodSandbox for pod failed" err="${error}" pod="shop/cart-worker-0"`;
  cluster.node("worker-0").journal("kubelet").repeat(5410, 7180, 30, line, "error");
  const counts = (await analyse(cluster)).signals("cni-plugin-failed").map(({ count }) => count);
  expect(counts).toEqual([60]);
});
