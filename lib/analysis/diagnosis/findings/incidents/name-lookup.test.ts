import { describe, expect, test } from "vitest";
import { Scenario } from "../../../../scenario";
import { analyse } from "../../testing";
import { blameOperator, without } from "../../testing/incident-parts";

describe("a failed name lookup stops OVN", () => {
  const LOOKUP =
    "Unable to connect to the server: dial tcp: lookup api-int.lab.example.com on [fd00::1]:53: no such host";

  function incident({
    node = "master-1",
    message = `+ kubectl get ep\n${LOOKUP}\n+ exit 1`,
    unreadySince = 5000,
    reply = "PollImmediate error waiting for ReadinessIndicatorFile",
  } = {}) {
    const cluster = new Scenario({ networkType: "OVNKubernetes" });
    const owner = cluster.daemonSet("openshift-ovn-kubernetes", "ovnkube-node");
    const ovn = cluster.pod("openshift-ovn-kubernetes", "ovnkube-node-x2k4q", { node, owner });
    ovn.container("ovn-controller").crashLooping(unreadySince, { from: 7000, to: 7001 });
    ovn.container("ovnkube-node").crashLooping(unreadySince, { from: 7100, to: 7101, message });
    const hung =
      'DaemonSet "openshift-ovn-kubernetes/ovnkube-node" rollout is not making progress - last change 2025-03-04T11:23:20Z';
    cluster.operator("network").degraded(5600, "RolloutHung", hung);
    const error = `Multus: [openshift-etcd/installer-6-master-1]: ${reply}`;
    const installer = cluster.pod("openshift-etcd", "installer-6-master-1", { node: "master-1", started: 5100 });
    installer
      .warning(5150, "FailedCreatePodSandBox", error, { last: 7190, count: 40 })
      .container("installer")
      .waiting("ContainerCreating");
    const degraded = `InstallerPodNetworkingDegraded: Pod "installer-6-master-1" on node "master-1" observed degraded networking: ${error}`;
    cluster.operator("etcd").degraded(5520, "InstallerPodNetworking_FailedCreatePodSandBox", degraded);
    blameOperator(cluster, "etcd", 5900);
    return cluster;
  }
  const TO_UPGRADE = ["multus-waiting", "installer-cannot-start", "operator-degraded", "upgrade-blocked"];
  const CHAIN = ["name-lookup-failed", "crash-loop", ...TO_UPGRADE, "network-rollout-hung", "operator-degraded"];

  test("it is one finding, dated by the pod's readiness", async () => {
    const { findings, chains } = await analyse(incident());
    expect(chains).toEqual([CHAIN]);
    expect(findings[0].chain[0]).toMatchObject({ node: "master-1", start: "2025-03-04T11:23:20Z" });
  });

  test("the link says why Multus is first heard of after the pod that it holds back", async () => {
    const [{ chain }] = (await analyse(incident())).findings;
    expect(chain[3].why).toMatch(/first trace is 50 s later, as the pod waits from its creation/);
  });

  test("without events, and though readiness flaps with every crash", async () => {
    expect((await analyse(without(incident({ unreadySince: 7101 }).mustGather(), /events/))).chains).toEqual([CHAIN]);
  });

  test("caught running between two crashes", async () => {
    const cluster = incident();
    const ovn = cluster.pod("openshift-ovn-kubernetes", "ovnkube-node-x2k4q");
    for (const container of ovn.containers) container.running(7199);
    ovn.condition("Ready", true, 7199);
    expect((await analyse(cluster)).chains).toEqual([CHAIN]);
  });

  test("with the pods that it cuts off from the API", async () => {
    const cluster = incident();
    const daemon = cluster.pod("openshift-machine-config-operator", "machine-config-daemon-b2k4q", {
      node: "master-1",
    });
    daemon
      .container("daemon")
      .log.repeat(5100, 7190, 30, "Failed to list *v1.Node: dial tcp 172.30.0.1:443: i/o timeout");
    const dns = cluster.pod("openshift-dns", "dns-default-c2k4q", { node: "master-1", started: 5050 });
    dns.container("dns").waiting("ContainerCreating");
    cluster.operator("dns").degraded(5400, "DNSDegraded", "DNS default is degraded: too many pods are unavailable");
    expect((await analyse(cluster)).findings).toHaveLength(1);
  });

  test("when the lookup times out", async () => {
    const message = "Unable to connect to the server: dial tcp: lookup api-int.lab.example.com: i/o timeout";
    expect((await analyse(incident({ message }))).chains).toEqual([CHAIN]);
  });

  test("when the sandbox fails on the plugin's socket", async () => {
    const reply =
      'failed to send CNI request: Post "http://dummy/": dial unix /run/cni/ovn.sock: connect: connection refused';
    expect((await analyse(incident({ reply }))).chains).toEqual([CHAIN.with(2, "cni-server-down")]);
  });

  test("but not a sandbox that a running plugin turns down", async () => {
    const { findings, chains } = await analyse(incident({ reply: "failed to send CNI request: no addresses left" }));
    expect(chains[0]).toEqual(TO_UPGRADE.slice(1));
    expect(findings[0].title).toMatch(/cannot start: .*no addresses left$/);
  });

  test.each([
    [false, ["pod-not-starting"]],
    [true, []],
  ])("a pod with hostNetwork %s that waits without an event", async (hostNetwork, linked) => {
    const cluster = incident({ node: "worker-0" });
    const pod = cluster.pod("shop", "cart-x2k4q", { node: "worker-0", started: 5200 }).set({ spec: { hostNetwork } });
    pod.container("cart").waiting("ContainerCreating");
    expect((await analyse(cluster)).effectsOf("crash-loop")).toEqual(["network-rollout-hung", ...linked]);
  });

  test("but not a lookup that the program warned of and carried on from", async () => {
    const message = `W0304 11:58:20.000000 1 main.go:9] ${LOOKUP}\nI0304 11:58:21.000000 1 main.go:12] syncing`;
    const { findings, chains } = await analyse(incident({ message }));
    expect(chains).toEqual([CHAIN.slice(1)]);
    expect(findings[0].title).toMatch(/its last line is "syncing"$/);
  });

  test("but not the last error of a container that the kernel killed", async () => {
    const cluster = incident();
    const killed = { from: 7100, to: 7101, exitCode: 137, reason: "OOMKilled", message: LOOKUP };
    cluster.pod("openshift-ovn-kubernetes", "ovnkube-node-x2k4q").container("ovnkube-node").crashLooping(5000, killed);
    expect((await analyse(cluster)).chains).toEqual([CHAIN.with(0, "out-of-memory")]);
  });

  test("an unknown error starts the chain at the pod", async () => {
    const { findings, chains } = await analyse(
      incident({ message: "F0304 11:58:21.000000 1 ovnkube.go:130] br-ex has no uplink" }),
    );
    expect(chains).toEqual([CHAIN.slice(1)]);
    expect(findings[0].title).toMatch(/crash-looping: br-ex has no uplink$/);
  });

  test("but not the pods of another node", async () => {
    expect((await analyse(incident({ node: "worker-0" }))).chains[0]).toEqual(TO_UPGRADE);
  });
});
