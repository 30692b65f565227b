// Wordings that need more of a scene than the table in wordings.test.ts sets.
import { beforeAll, expect, it } from "vitest";
import { Scenario } from "../../scenario";
import { type Analysis, analyse } from "../diagnosis/testing";
import { NOW } from "../diagnosis/testing/troubles";

const WAITS = {
  old: "Deployment old is not ready. status: (replicas: 1, updated: 1, ready: 0, unavailable: 1)",
  down: "deployment openshift-a/down is not available and not progressing; updated replicas=1 of 1",
  minimum:
    "deployment openshift-a/minimum is not available MinimumReplicasUnavailable (Deployment does not have minimum availability.)",
  late: "deployment openshift-a/late is Progressing=False: ProgressDeadlineExceeded: ReplicaSet has timed out progressing.",
  failing: "deployment openshift-a/failing has some pods failing; unavailable replicas=1",
  refused: "deployment openshift-a/refused has a replica failure FailedCreate: pods is forbidden",
};

let analysis: Analysis;
beforeAll(async () => {
  const cluster = new Scenario();
  cluster.version().upgrading("4.18.2", 3000);
  const { log } = cluster
    .pod("openshift-cluster-version", "cluster-version-operator-x2k4q", { node: "master-0" })
    .container("cvo");
  for (const text of Object.values(WAITS)) log.repeat(NOW - 900, NOW - 60, 120, text);
  log.repeat(NOW - 900, NOW - 60, 120, 'Done syncing for deployment "openshift-a/well" (80 of 890)');
  const absent = `static pod: "etcd" in namespace: "openshift-etcd" for revision: 12 on node: "master-1" didn't show up, waited: 4m45s`;
  cluster.operator("etcd").degraded(4000, "MissingStaticPodController_SyncError", absent);
  cluster
    .operator("ingress")
    .degraded(4000, "IngressDegraded", "DeploymentReplicasAllAvailable=False (1/2 of replicas are available)");
  cluster
    .object("operator.openshift.io/v1", "KubeAPIServer", null, "cluster")
    .condition("ValidatingAdmissionWebhookConfigurationError", true, 4000, {
      reason: "WebhookServiceNotFound",
      message: 'validate.example.com: unable to find service hook.shop: service "hook" not found',
    })
    .condition("MutatingAdmissionWebhookConfigurationError", false, 4000);
  cluster
    .pod("shop", "db-0", { node: "master-0" })
    .warning(
      NOW - 60,
      "FailedAttachVolume",
      'Waiting for detach for volume "pvc-7f3a" Volume is already used by pod(s) db-old',
    );
  analysis = await analyse(cluster);
});

it("knows each way in which the cluster-version operator waits for a Deployment", () => {
  const awaited = analysis.signals("upgrade-waiting").map(({ details }) => details.workload);
  expect(awaited.sort()).toEqual(Object.keys(WAITS).sort());
});

it("places a missing static pod on its node", () => {
  expect(analysis.signals("static-pod-missing")).toMatchObject([{ node: "master-1" }]);
});

it("counts the routers that are short", () => {
  expect(analysis.signals("operator-degraded").filter(({ tags }) => tags.has("replicas-missing"))).toMatchObject([
    { object: { name: "ingress" } },
  ]);
});

it("finds a broken webhook in the conditions of the KubeAPIServer", () => {
  expect(analysis.signals("webhook-down")).toMatchObject([
    { details: { webhook: "validate.example.com", service: "hook", space: "shop" } },
  ]);
});

it("knows a volume that another node holds by the wait for its detachment", () => {
  expect(analysis.signals("volume-stuck")).toMatchObject([{ details: { held: "true", holder: "db-old" } }]);
});

it("blames a node's pressure for a taint that the scheduler does not name", async () => {
  const cluster = new Scenario();
  cluster.node("worker-0").condition("DiskPressure", true, 4000, { reason: "KubeletHasDiskPressure" });
  cluster
    .pod("shop", "cart", { started: 4010 })
    .unschedulable("0/1 nodes are available: 1 node(s) had untolerated taint(s).");
  expect((await analyse(cluster)).chains).toEqual([["node-pressure", "pod-unschedulable"]]);
});

it("blames a node that is down for a taint that the scheduler does not name", async () => {
  const cluster = new Scenario();
  cluster.node("worker-0").silent(4000);
  cluster
    .pod("shop", "cart", { started: 4300 })
    .unschedulable("0/1 nodes are available: 1 node(s) had untolerated taint(s).");
  expect((await analyse(cluster)).chains).toEqual([["node-down", "pod-unschedulable"]]);
});
