import { expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../diagnosis/testing";

function install(cluster: Scenario, name: string, at: number, exitCode: number) {
  const installer = cluster.pod("openshift-etcd", name, { node: "master-0", started: at }).container("installer");
  installer.exited({ from: at, to: at + 9, exitCode });
  if (exitCode !== 0) installer.log.fatal(at + 9, "failed to copy: no space left on device");
}

test("installer-failed stays active until that revision is installed on the node", async () => {
  const cluster = new Scenario();
  install(cluster, "installer-4-master-0", 3000, 0);
  install(cluster, "installer-5-master-0", 6000, 1);
  expect((await analyse(cluster)).findings).toMatchObject([
    { status: "active", chain: [{ object: { name: "installer-5-master-0" } }] },
  ]);
  install(cluster, "installer-5-retry-1-master-0", 6100, 0);
  expect((await analyse(cluster)).findings).toMatchObject([{ status: "resolved" }]);
});

test.each([
  ["NodeInstallerDegraded: 1 nodes are failing on revision 5:", ["operator-degraded"]],
  ["ConfigObservationDegraded: the cipher list is empty", []],
])("an operator that says %j gives its failed installer the effects %j", async (message, effects) => {
  const cluster = new Scenario();
  install(cluster, "installer-5-master-0", 6000, 1);
  cluster.operator("etcd").degraded(6130, "Error", message);
  expect((await analyse(cluster)).effectsOf("installer-failed")).toEqual(effects);
});

test("installer-cannot-start is what the operator reports, and not a pod that is seconds old", async () => {
  const cluster = new Scenario();
  for (const [node, started] of [
    ["master-0", 6000],
    ["master-1", 7190],
  ]) {
    cluster
      .pod("openshift-etcd", `installer-5-${node}`, { node, started })
      .container("installer")
      .waiting("ContainerCreating");
  }
  const message = `InstallerPodContainerWaitingDegraded: Pod "installer-5-master-0" on node "master-0" container "installer" is waiting`;
  cluster.operator("etcd").degraded(6420, "InstallerPodContainerWaiting_ContainerCreating", message);
  const { signals, chains, findings } = await analyse(cluster);
  expect(signals("installer-cannot-start")).toMatchObject([{ node: "master-0", start: cluster.clock.micros(6000) }]);
  expect(chains).toEqual([["installer-cannot-start", "operator-degraded"], ["pod-not-starting"]]);
  expect(findings[1]).toMatchObject({ severity: "info", title: expect.stringContaining("for only") });
});

test("static-pod-missing is a fault while it lasts, and noise during an install", async () => {
  const cluster = new Scenario();
  const operator = cluster.deployment("openshift-etcd-operator", "etcd-operator");
  operator.warning(-600, "RequiredInstallerResourcesMissing", "secrets: etcd-all-certs-0");
  expect((await analyse(cluster)).findings).toMatchObject([{ severity: "info", status: "resolved" }]);
  cluster
    .operator("etcd")
    .degraded(6000, "GuardController_SyncError", "GuardControllerDegraded: Missing operand on node master-2");
  const [finding] = (await analyse(cluster)).findings;
  expect(finding).toMatchObject({ status: "active", chain: [{ signal: "static-pod-missing", node: "master-2" }, {}] });
});

test("static-pod-crashing is for the control plane's pods, and not for their operators", async () => {
  const cluster = new Scenario();
  for (const name of ["kube-apiserver-master-0", "kube-apiserver-operator-x2k4q"]) {
    const pod = cluster.pod("openshift-kube-apiserver", name, { node: "master-0" });
    pod.container("kube-apiserver").crashLooping(5000, { from: 7000, to: 7005 });
  }
  const message =
    'StaticPodsDegraded: pod/kube-apiserver-master-0 container "kube-apiserver" is waiting: CrashLoopBackOff';
  cluster.operator("kube-apiserver").degraded(5130, "StaticPods_Error", message);
  const { signals, chains } = await analyse(cluster);
  expect(signals("static-pod-crashing").map(({ object }) => object.name)).toEqual(["kube-apiserver-master-0"]);
  expect(chains[0]).toEqual(["static-pod-crashing", "operator-degraded"]);
});
