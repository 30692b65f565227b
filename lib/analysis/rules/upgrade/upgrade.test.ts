import { expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../diagnosis/testing";

test("a refused upgrade is a finding of its own, whatever pods fail meanwhile", async () => {
  const cluster = new Scenario();
  const message = "Unable to apply 4.13.0: the image may not be safe to use";
  cluster.version().upgrading("4.13.0", 3600, message).failing(3610, "ImageVerificationFailed", message);
  const pod = cluster.pod("openshift-dns-operator", "dns-operator-x2k4q", { node: "master-0" });
  pod.container("operator").crashLooping(3500, { from: 7100, to: 7110 });
  expect((await analyse(cluster)).chains).toEqual([["upgrade-refused"], ["crash-loop"]]);
});

test("an upgrade that is under way was not refused", async () => {
  const cluster = new Scenario();
  cluster.version().upgrading("4.13.0", 7000);
  expect((await analyse(cluster)).signals("upgrade-refused")).toEqual([]);
});

test("upgrade-blocked follows the operator that ClusterVersion names, and no other", async () => {
  const cluster = new Scenario();
  cluster
    .version()
    .upgrading("4.13.0", 3600)
    .failing(6000, "ClusterOperatorDegraded", "Cluster operator dns is degraded");
  for (const name of ["dns", "console"]) cluster.operator(name).degraded(5000, "SyncError", "cannot sync");
  const { findings } = await analyse(cluster);
  expect(findings.map(({ severity, chain }) => [severity, ...chain.map(({ object }) => object.name)])).toEqual([
    ["critical", "dns", "version"],
    ["warning", "console"],
  ]);
});

test("an upgrade is stuck once nothing has moved for long, and not while operators come and go", async () => {
  const cluster = new Scenario();
  cluster.version().upgrading("4.13.0", 1000);
  expect((await analyse(cluster)).findings).toMatchObject([
    { severity: "critical", title: expect.stringMatching(/^The upgrade to 4.13.0 is stuck: /) },
  ]);
  cluster.operator("etcd").degraded(7000, "EtcdMembers_UnhealthyMembers", "a member is restarting");
  expect((await analyse(cluster)).findings.map(({ severity }) => severity)).not.toContain("critical");
});

test("a cluster that is available is upgrading, though its history holds nothing older", async () => {
  const cluster = new Scenario();
  const version = cluster.version().set({ status: { history: [] } });
  version.upgrading("4.13.0", 6500).failing(7000, "ClusterOperatorDegraded", "Cluster operator dns is degraded");
  expect((await analyse(cluster)).findings).toMatchObject([
    { severity: "critical", title: expect.stringMatching(/^The upgrade to 4.13.0 is stuck: /) },
  ]);
});

test("an install's young troubles are one finding", async () => {
  const cluster = new Scenario({ collectedAt: 600 });
  cluster.version().installing(0, "Working towards 4.12.8: 40% complete");
  for (const name of ["dns", "console"]) cluster.operator(name).unavailable(400, "NoPods", "no pods yet");
  cluster
    .pod("openshift-etcd", "etcd-master-0", { node: "master-0" })
    .container("etcd")
    .crashLooping(300, { from: 560, to: 570 });
  const { findings } = await analyse(cluster);
  expect(findings).toMatchObject([
    { severity: "warning", title: expect.stringContaining("still under way after 10 min") },
  ]);
});

test("operator-stuck takes an hour, and longer for machine-config", async () => {
  const cluster = new Scenario();
  cluster.operator("dns").progressing(1000, "Reconciling", "Have 5 up-to-date DNS pods, want 6");
  cluster.operator("console").progressing(6000, "Reconciling", "Working toward 4.13.0");
  cluster.operator("machine-config").progressing(1000, "Reconciling", "Working towards 4.13.0");
  expect((await analyse(cluster)).findings.map(({ chain }) => chain[0].object.name)).toEqual(["dns"]);
});

test("replicas-missing ties an operator to a master that is down, and not to a worker", async () => {
  for (const [node, count] of [
    ["master-1", 1],
    ["worker-1", 2],
  ]) {
    const cluster = new Scenario();
    cluster.node(node).silent(5000);
    cluster
      .operator("openshift-apiserver")
      .degraded(5130, "UnavailablePod", "1 of 3 requested instances are unavailable for apiserver");
    expect((await analyse(cluster)).findings).toHaveLength(count);
  }
});

test("pod-status-rejected is a conversion error, and not any failed update", async () => {
  const cluster = new Scenario();
  const failure = 'Failed to update status for pod "cart-1_shop(0a1b)": failed to patch status: ';
  cluster
    .node("a")
    .journal("kubelet")
    .warning(7100, `${failure}conversion Error: v1.PodIP(10.1.0.7) != v1.PodIPs[0](10.1.0.4)`);
  cluster.node("b").journal("kubelet").warning(7100, `${failure}pods "cart-1" not found`);
  expect((await analyse(cluster)).signals("pod-status-rejected")).toMatchObject([
    { node: "a", names: [{ name: "cart-1" }] },
  ]);
});

test("bootstrap-service-failed counts a failure that no success followed", async () => {
  const entry = (result: string, errorMessage?: string) => ({
    timestamp: "2025-03-04T10:01:00Z",
    phase: "service end",
    result,
    errorMessage,
  });
  const failure = entry(
    "failure",
    "pinging container registry: dial tcp: lookup mirror.lab on 10.0.0.2:53: no such host",
  );
  const bundle = (entries: object[]) => {
    const cluster = new Scenario();
    cluster.bootstrapJournal("kubelet").info(60, "Started kubelet");
    return cluster.file("bootstrap/services/release-image.json", JSON.stringify(entries, null, 2)).installerBundle();
  };
  const failed = await analyse(bundle([failure]));
  expect(failed.chains).toEqual([["name-lookup-failed", "bootstrap-service-failed"]]);
  expect(failed.findings[0].severity).toBe("critical");
  expect((await analyse(bundle([failure, entry("success")]))).findings).toEqual([]);
});

test("bootstrap-timed-out is no bootstrap that finished on a second try", async () => {
  const cluster = new Scenario();
  cluster.version().installing(6000, "Working towards 4.12.8");
  const journal = cluster
    .bootstrapJournal("bootkube")
    .raw(6100, "Error: error while checking pod status: timed out waiting for the condition");
  expect((await analyse(cluster.installerBundle())).signals("bootstrap-timed-out")).toHaveLength(1);
  journal.raw(6900, "bootkube.service complete");
  expect((await analyse(cluster.installerBundle())).signals("bootstrap-timed-out")).toEqual([]);
});

test.each([
  ["stops the playbook", "", 1],
  ["is ignored", "...ignoring\n", 0],
  ["is rescued", "\nPLAY RECAP ****\nnode-1 : ok=9 changed=1 unreachable=0 failed=0 rescued=1\n", 0],
])("playbook-task-failed, for a failure that %s", async (_, ending, count) => {
  const log = `PLAY [all] ****\n\nTASK [Install packages] ****\nfatal: [node-1]: FAILED! => {"msg": "No package \\"cri-o\\""}\n${ending}`;
  const found = (await analyse({ "ansible.log": log })).signals("playbook-task-failed");
  expect(found.map(({ message }) => message)).toEqual(Array(count).fill('No package "cri-o"'));
});

test("playbook-task-failed reads a log_path file, whose prefix ends in two spaces", async () => {
  const lines = ["TASK [Install packages] ****", 'fatal: [node-1]: FAILED! => {"msg": "No package"}'];
  const log = lines.map((line) => `2025-03-04 09:00:00,809 p=1 u=root |  ${line}\n`).join("");
  const found = (await analyse({ "play.log": log })).signals("playbook-task-failed");
  expect(found.map(({ message }) => message)).toEqual(["No package"]);
});
