import { expect, test } from "vitest";
import { indexFiles } from "../../indexer/testing/index-files";
import { faultsOf } from "../diagnosis/testing";
import { ONSET, shop } from "../diagnosis/testing/shop";
import { changes } from "../timeline/changes";
import { TimelineContext } from "../timeline/context";
import { pluralOf } from ".";

const NOVEL = "fatal: the ledger's epoch is odd";

function rolledOut(at: number) {
  const app = shop();
  const { cluster, orders } = app;
  const revision = (name: string, number: number, mode: string) =>
    cluster
      .object("apps/v1", "ReplicaSet", "shop", name)
      .ownedBy(orders.owner)
      .set({
        metadata: { annotations: { "deployment.kubernetes.io/revision": String(number) } },
        spec: {
          replicas: 0,
          template: {
            metadata: { labels: { "pod-template-hash": name } },
            spec: { containers: [{ name: "app", env: [{ name: "MODE", value: mode }] }] },
          },
        },
      });
  revision("orders-old", 1, "safe");
  revision("orders-new", 2, "fast").created(at);
  app.ordersDie(NOVEL);
  return app;
}

function audit(time: string, user: string, verb: string, resource: string, name: string): string {
  const entry = {
    kind: "Event",
    apiVersion: "audit.k8s.io/v1",
    level: "Metadata",
    auditID: name,
    stage: "ResponseComplete",
    requestURI: "/",
    verb,
    user: { username: user },
  };
  const times = { requestReceivedTimestamp: time, stageTimestamp: time };
  return `${JSON.stringify({ ...entry, objectRef: { resource, namespace: "shop", name }, responseStatus: { code: 200 }, ...times })}\n`;
}

test("a revision just before the onset is told with its difference and its author", async () => {
  const { cluster } = rolledOut(ONSET - 5);
  const time = cluster.clock.field(ONSET - 5);
  const lines =
    audit(time, "developer", "patch", "deployments", "orders") +
    audit(time, "system:serviceaccount:kube-system:x", "update", "deployments", "store");
  cluster.file("audit_logs/kube-apiserver/master-0-audit.log", lines);
  const { top } = await faultsOf(cluster);
  const what = "revision 2 of Deployment orders changed variable MODE from safe to fast";
  expect(top.title).toContain(`${NOVEL}, since ${what}`);
  expect(top.chain[0].summary).toContain(`${what}, by developer at`);

  const { snapshot, dispose } = await indexFiles(cluster.mustGather());
  const items = [...((await changes.build(new TimelineContext(snapshot))) as Iterable<{ summary: string }>)];
  await dispose();
  expect(items.map(({ summary }) => summary)).toEqual([
    `R${what.slice(1)} in shop, by developer\n− variable MODE: safe\n+ variable MODE: fast`,
  ]);
});

test("a revision long before it is not", async () => {
  expect((await faultsOf(rolledOut(600).cluster)).top.chain[0].summary).not.toContain("revision");
});

test.each([
  ["kubectl-edit", true],
  ["some-controller", false],
])("an edit by %s of a ConfigMap that the pod mounts is told: %s", async (manager, told) => {
  const { cluster, orders, ordersDie } = shop();
  orders.pod.set({ spec: { volumes: [{ name: "settings", configMap: { name: "settings" } }] } });
  const managedFields = [{ manager, time: cluster.clock.field(ONSET - 60), fieldsV1: { "f:data": { "f:epoch": {} } } }];
  cluster.object("v1", "ConfigMap", "shop", "settings").set({ metadata: { managedFields }, data: { epoch: "7" } });
  ordersDie(NOVEL);
  expect((await faultsOf(cluster)).top.title.endsWith("since ConfigMap settings was edited (data.epoch)")).toBe(told);
});

test("kinds have the plurals of the audit log", () => {
  const kinds = ["Pod", "NetworkPolicy", "Gateway", "StorageClass", "Endpoints"];
  expect(kinds.map(pluralOf)).toEqual(["pods", "networkpolicies", "gateways", "storageclasses", "endpoints"]);
});
