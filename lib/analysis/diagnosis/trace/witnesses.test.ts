import { expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { faultsOf } from "../testing";
import { NOW, ONSET, shop } from "../testing/shop";

test.each([
  ["worker-a-x2k4q", "lasting-error"],
  ["worker-b-7m9zt", "object-unwell"],
])("a Machine that gives no reason, beside a logged error about %s: %s", async (name, root) => {
  const cluster = new Scenario();
  const machine = cluster.object("machine.openshift.io/v1beta1", "Machine", "openshift-machine-api", "worker-a-x2k4q");
  machine.set({ status: { phase: "Failed" } });
  const { log } = cluster.pod("openshift-machine-api", "controllers", { node: "master-0" }).container("machine");
  for (let at = ONSET; at <= NOW; at += 60) log.error(at, `${name}: the template is not in the library`);
  expect((await faultsOf(cluster)).roots).toEqual([root]);
});

test.each([
  ["LoadBalancerReady=False (SyncLoadBalancerFailed: no suitable subnets)", ["ingress"]],
  ["the router's tuning is odd", ["authentication", "ingress"]],
])("a route's name that does not resolve, where ingress says %j", async (message, roots) => {
  const cluster = new Scenario();
  cluster.operator("ingress").unavailable(ONSET, "IngressUnavailable", message);
  const lookup = "dial tcp: lookup oauth-openshift.apps.example.com on 172.30.0.10:53: no such host";
  cluster.operator("authentication").unavailable(ONSET, "Unreachable", lookup);
  const { faults } = await faultsOf(cluster);
  expect(faults.map(({ chain }) => chain[0].object.name).sort()).toEqual(roots);
});

test.each([
  ["BIND_HOST", "127.0.0.1", "listens only on 127.0.0.1"],
  ["PORT", "5433", "listens on port 5433 (variable PORT), but is called on port 5432"],
  ["PORT", "5432", "refuses connections"],
])("a ready server with %s=%s that refuses its callers", async (name, value, words) => {
  const { cluster, store, ordersDie } = shop();
  store.app.with({ env: [{ name, value }] });
  ordersDie();
  expect((await faultsOf(cluster)).top.title).toContain(words);
});

test.each([
  ["Warning", ["volume-stuck"]],
  ["Normal ", []],
])("a %s event that was pasted alone", async (type, roots) => {
  const pasted = `Events:
  Type     Reason       Age                From     Message
  ----     ------       ----               ----     -------
  ${type}  FailedMount  2m (x20 over 40m)  kubelet  mount.nfs: access denied by server
`;
  expect((await faultsOf({ "pasted.txt": pasted })).roots).toEqual(roots);
});

test.each([
  ["Error from server: etcdserver: mvcc: database space exceeded", ["etcd-full"]],
  ['Error from server (NotFound): pods "web" not found', []],
])("an untimed line that was pasted is of the present: %s", async (line, roots) => {
  const nodes = "NAME       STATUS   ROLES    AGE   VERSION\nmaster-0   Ready    master   30d   v1.27.6";
  const pasted = `$ oc get nodes\n${nodes}\n$ oc delete pod web\n${line}\n`;
  expect((await faultsOf({ "pasted.txt": pasted })).roots).toEqual(roots);
});
