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

test.each([
  ["panic: the ledger has no head", "lasting-error"],
  ['Error from server (NotFound): pods "web" not found', "crash-loop"],
])("beside a pod that gives no reason, the pasted %j", async (line, root) => {
  const pods = "NAME    READY   STATUS             RESTARTS   AGE\nweb-0   0/1     CrashLoopBackOff   12         40m";
  expect((await faultsOf({ "pasted.txt": `$ oc get pods -n shop\n${pods}\n\n${line}\n` })).roots).toEqual([root]);
});

test.each([
  ["need at least 3 kube-apiservers, got 2", 1],
  ["the login template is odd", 2],
])("an operator that says %j, while one that it rests on is degraded", async (message, count) => {
  const cluster = new Scenario();
  cluster.operator("kube-apiserver").degraded(ONSET, "Audit", "the audit policy has an odd level");
  cluster.operator("authentication").unavailable(ONSET, "NotReady", message);
  expect((await faultsOf(cluster)).faults).toHaveLength(count);
});

test.each([
  ["Provisioned", "pool-degraded"],
  ["Failed", "object-unwell"],
])("a Machine that is %s, while its pool cannot be rendered", async (phase, root) => {
  const cluster = new Scenario();
  cluster.object("machine.openshift.io/v1beta1", "Machine", "openshift-machine-api", "a").set({ status: { phase } });
  const message = "Failed to render configuration for pool worker: odd data";
  const conditions = ["RenderDegraded", "Degraded"].map((type) => ({ type, status: "True", message }));
  cluster
    .object("machineconfiguration.openshift.io/v1", "MachineConfigPool", null, "worker")
    .set({ status: { conditions } });
  const { faults } = await faultsOf(cluster);
  expect(faults.find(({ chain }) => chain.some(({ object }) => object?.kind === "Machine")).chain[0].signal).toBe(root);
});

test.each([
  ["False", ["upgrade-refused"]],
  ["True", []],
])("Upgradeable=%s is shown for information: %j", async (status, rules) => {
  const report = `Cluster version is 4.11.45\n\nUpgradeable=${status}\n\n  Reason: Ack\n  Message: It needs an acknowledgement\n`;
  const { findings, faults } = await faultsOf({ "pasted.txt": `$ oc adm upgrade\n${report}` });
  expect([findings.map(({ chain }) => chain[0].signal), faults]).toEqual([rules, []]);
});

test.each([
  ["ERROR Cluster operator ingress Available is False with LB: no subnet suits the balancer", "no subnet"],
  ["WARNING Host a validation: it has too little memory", "too little memory"],
  ["INFO Cluster operator ingress Progressing is False", "does not resolve"],
])("the installer's %j goes before a symptom", async (line, words) => {
  const symptom =
    "ERROR Cluster operator console Available is False with Route: lookup console.apps.a.example: no such host";
  const output = `$ openshift-install wait-for install-complete\n${line}\n${symptom}\n`;
  expect((await faultsOf({ "output.txt": output })).top.title).toContain(words);
});

test.each([
  [0, "exit code 0"],
  [1, "is crash-looping"],
])("a silent crash loop with exit code %i ends its title in %j", async (exitCode, words) => {
  const { cluster, orders } = shop();
  orders.app.crashLooping(ONSET, { from: NOW - 60, to: NOW - 58, exitCode });
  expect((await faultsOf(cluster)).top.title).toMatch(new RegExp(`${words}(?:, instead of staying up)?$`));
});

test.each([
  ["502 Bad Gateway", 1],
  ["404 Not Found", 0],
])("a program's errors are a fault once its caller gets %s: %i", async (status, count) => {
  const { cluster, gateway, orders } = shop();
  for (let at = ONSET; at <= NOW; at += 30) {
    orders.app.log.error(at, "the ledger has no head");
    gateway.app.log.error(at, `http://orders:9000/cart: ${status}`);
  }
  expect((await faultsOf(cluster)).faults).toHaveLength(count);
});

test.each([
  ["Unable to register node with API server: the name is taken", "lasting-error"],
  ["Failed to get the stats of a container", "node-down"],
])("a node that is down, whose kubelet logs %j", async (line, root) => {
  const cluster = new Scenario();
  const journal = cluster.node("worker-0").notReady(ONSET).journal("kubelet");
  for (let at = ONSET; at <= NOW; at += 30) journal.error(at, line);
  expect((await faultsOf(cluster)).roots).toEqual([root]);
});

test.each([
  ["The upgrade failed last week. Is all well now?", []],
  ["error: the copy ended early, retrying\ndone", []],
  ["error: the copy ended early\ndone", ["lasting-error"]],
])("beside a healthy node, the pasted %j", async (lines, roots) => {
  const pasted = `master-0   Ready   master   30d   v1.27.6\n\n${lines}\n`;
  expect((await faultsOf({ "pasted.txt": pasted })).roots).toEqual(roots);
});

test("a part that has failed goes before a verdict that only waits", async () => {
  const pasted = `conditions:
- type: Available
  status: "False"
  reason: WaitingForAvailable
  message: the control plane is on its way
- type: ValidGlue
  status: "False"
  message: the glue has dried
`;
  expect((await faultsOf({ "pasted.txt": pasted })).top.title).toContain("the glue has dried");
});

test.each([
  ["containerStatuses:\n- name: web\n  state:\n    waiting:\n      reason: ErrImagePull\nphase: Pending\n", false],
  ["NAME READY STATUS RESTARTS AGE IP NODE\nweb-0 0/1 Pending 0 40m <none> <none>\n", true],
])("a pod with no node in %j is unscheduled: %s", async (pasted, expected) => {
  expect((await faultsOf({ "pasted.txt": pasted })).roots.includes("pod-unschedulable")).toBe(expected);
});
