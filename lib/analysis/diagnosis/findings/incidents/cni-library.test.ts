import { describe, expect, test } from "vitest";
import { Scenario } from "../../../../scenario";
import { analyse } from "../../testing";
import { without } from "../../testing/incident-parts";

describe("a CNI binary cannot load", () => {
  const CHAIN = ["cni-binary-broken", "cni-plugin-failed", "pod-not-starting", "bootstrap-timed-out"];

  function incident(brokenOn = ["master-1"], failingOn = brokenOn, reply = "netplugin failed with no error message") {
    const cluster = new Scenario({ collectedAt: 2400 });
    cluster.version().installing(0, "Working towards 4.12.8");
    for (const node of brokenOn) {
      const line = "/opt/cni/bin/ovn-k8s-cni-overlay: error while loading shared libraries: libssl.so.1.1: cannot open";
      cluster.node(node).journal("crio").repeat(300, 2390, 30, line, "raw");
    }
    for (const node of failingOn) {
      const pod = cluster.pod("openshift-etcd-operator", `etcd-operator-${node.at(-1)}x2k4`, { node, started: 290 });
      pod.container("operator").waiting("ContainerCreating");
      const error = `failed to create pod network sandbox k8s_${pod.name}_openshift-etcd-operator_0a1b_0(ff): ${reply}`;
      cluster.node(node).journal("kubelet").repeat(300, 2390, 30, error).repeat(10, 2390, 5, "device or resource busy");
    }
    cluster.bootstrapJournal("bootkube").raw(200, "Pod Status:openshift-etcd/etcd DoesNotExist");
    cluster
      .bootstrapJournal("bootkube")
      .raw(1400, "Error: error while checking pod status: timed out waiting for the condition");
    return cluster;
  }

  test("the build is blamed, not the node", async () => {
    const { findings, chains } = await analyse(incident().installerBundle());
    expect(chains[0].slice(0, 4)).toEqual(CHAIN);
    expect(findings[0].title).toContain("ovn-k8s-cni-overlay on master-1 cannot load libssl.so.1.1");
    expect(findings[0].explanation).toContain("The build is at fault, not the node");
    expect(findings).toHaveLength(1);
  });

  test("under a flood of errors that each name another sandbox, every line is counted", async () => {
    const cluster = incident();
    const sandbox = "failed to create pod network sandbox k8s_etcd-operator-1x2k4_openshift-etcd-operator_0a1b_0";
    const journal = cluster.node("master-1").journal("kubelet");
    for (let n = 0; n < 21_000; n++) journal.error(300 + n / 11, `${sandbox}(${n}): netplugin failed`);
    const { signals, chains } = await analyse(cluster.installerBundle());
    expect(chains[0].slice(0, 4)).toEqual(CHAIN);
    expect(signals("cni-plugin-failed")).toMatchObject([{ count: 21_070 }]);
  });

  test("on three nodes it is one finding", async () => {
    const { findings } = await analyse(incident(["master-0", "master-1", "master-2"]).installerBundle());
    expect(findings).toMatchObject([{ occurrences: 3, severity: "critical" }]);
  });

  test("from journals alone, though the bootstrap machine's was saved later", async () => {
    const cluster = incident();
    cluster.bootstrapJournal("bootkube").raw(4000, "Pod Status:openshift-etcd/etcd DoesNotExist");
    expect((await analyse(without(cluster.installerBundle(), /resources\//))).chains).toEqual([CHAIN]);
  });

  test("without the CRI-O journals it is one finding that asks for them", async () => {
    const { findings } = await analyse(without(incident(["master-0", "master-1"]).installerBundle(), /crio/));
    expect(findings).toMatchObject([{ severity: "critical", evidenceEnds: expect.stringContaining("CRI-O journal") }]);
  });

  test("when the runtime gives only the plugin's exit status", async () => {
    const { chains } = await analyse(
      without(incident(["master-1"], ["master-1"], "exit status 127").installerBundle(), /clusterversion/),
    );
    expect(chains).toEqual([CHAIN.toSpliced(1, 1)]);
  });

  test("less surely if the sandboxes go on failing after the binary's last error", async () => {
    const cluster = incident([], ["master-1"]);
    cluster
      .node("master-1")
      .journal("crio")
      .raw(300, "/opt/cni/bin/multus: error while loading shared libraries: libz.so.1");
    const { findings, chains } = await analyse(without(cluster.installerBundle(), /clusterversion/));
    expect(chains).toEqual([CHAIN]);
    expect(findings[0].confidence).toBe("medium");
  });

  test("but not another program, though the line names a network pod", async () => {
    const cluster = incident([], ["master-1"]);
    const line = "hook of multus-x2k4q: /usr/bin/gpu-hook: error while loading shared libraries: libz.so.1";
    cluster.node("master-1").journal("crio").repeat(300, 2390, 30, line, "raw");
    expect((await analyse(without(cluster.installerBundle(), /clusterversion/))).chains).toEqual([CHAIN.slice(1)]);
  });

  test("but not sandboxes that fail with another error, which is quoted instead", async () => {
    const cluster = incident(["master-1"], ["master-1"], "no IP addresses available in range set");
    const { findings, chains } = await analyse(without(cluster.installerBundle(), /clusterversion/));
    expect(chains).toEqual([CHAIN.slice(2), CHAIN.slice(0, 1)]);
    expect(findings[0].title).toMatch(/does not start: .*no IP addresses available in range set\)$/);
  });

  test("but not the sandboxes of another node", async () => {
    const { chains } = await analyse(incident(["master-0"], ["master-1"]).installerBundle());
    expect(chains[0].slice(0, 3)).toEqual(CHAIN.slice(1));
  });
});
