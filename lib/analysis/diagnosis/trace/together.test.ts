import { expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { faultsOf } from "../testing";
import { NOW, ONSET, shop } from "../testing/shop";

test.each([
  [["worker-0", "worker-0", "worker-0"], ["node-at-fault"]],
  [["worker-0", "worker-0", "worker-1"], Array(3).fill("crash-loop")],
])("three workloads that fail alike on %j: %j", async (nodes, roots) => {
  const cluster = new Scenario();
  cluster.pod("shop", "bystander", { node: "worker-1" });
  for (const [at, node] of nodes.entries()) {
    const container = cluster.pod(`team-${at}`, `app${at}`, { node }).container("app");
    container.crashLooping(ONSET, { from: NOW - 9, to: NOW - 8, message: "inotify_init: too many open files" });
  }
  expect((await faultsOf(cluster)).roots).toEqual(roots);
});

test.each([
  [[11, 12], ["node-at-fault"]],
  [[11], []],
])("healthy Services %j that one node cannot reach: %j", async (addresses, roots) => {
  const { cluster, gateway } = shop();
  for (const address of addresses) {
    gateway.app.log.repeat(ONSET, NOW, 20, `dial tcp 172.30.0.${address}:${address === 11 ? 9000 : 5432}: i/o timeout`);
  }
  expect((await faultsOf(cluster)).roots).toEqual(roots);
});

test("a server's probe names it, where its clients' errors do not", async () => {
  const { cluster, store, ordersDie, orders } = shop();
  ordersDie("Caused by: java.sql.SQLException: Too many connections");
  orders.app.with({ env: [] });
  store.pod.warning(ONSET, "Unhealthy", "Readiness probe failed: ERROR 1040: Too many connections", {
    count: 60,
    last: NOW - 30,
  });
  const { faults } = await faultsOf(cluster);
  expect(faults.map(({ chain }) => chain[0].object.name)).toEqual([store.pod.name]);
});

test.each([
  ["Get https://console.apps.example.com: EOF: connection reset", ["authentication"]],
  ["the theme names a colour that does not exist", ["console", "authentication"]],
])("an operator that says %j rests on one that says more: %j", async (message, roots) => {
  const cluster = new Scenario();
  cluster.operator("console").unavailable(ONSET, "Odd", message);
  cluster.operator("authentication").degraded(ONSET, "Odd", "the session store has the wrong version");
  expect((await faultsOf(cluster)).faults.map(({ chain }) => chain[0].object.name)).toEqual(roots);
});

test("an operator's first failing part speaks for it, and for the routes that rest on it", async () => {
  const cluster = new Scenario();
  const parts =
    "LoadBalancerReady=False (SyncFailed: no subnet is tagged), CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures: checks are failing)";
  cluster.operator("ingress").degraded(ONSET, "IngressDegraded", parts);
  cluster
    .operator("console")
    .unavailable(
      ONSET,
      "RouteHealth",
      'RouteHealthAvailable: Get "https://console-openshift-console.apps.example.com": EOF',
    );
  const { faults } = await faultsOf(cluster);
  expect(faults.map(({ title }) => title)).toEqual([
    expect.stringMatching(/console is unavailable because operator ingress .* no subnet is tagged$/),
  ]);
});

test.each([
  ["read udp 10.128.0.6:4011->192.0.2.53:53: i/o timeout", "dns-default-x2k4q"],
  ["plugin/reload: the file is odd", "insights"],
])("a name server that does not answer, while the cluster's DNS logs %j, leads to %s", async (line, root) => {
  const cluster = new Scenario();
  cluster
    .pod("openshift-dns", "dns-default-x2k4q", { node: "worker-0" })
    .container("dns")
    .log.repeat(ONSET, NOW, 30, line);
  cluster
    .operator("insights")
    .degraded(ONSET, "Upload", "dial tcp: lookup up.example.com on 172.30.0.10:53: server misbehaving");
  expect((await faultsOf(cluster)).faults.map(({ chain }) => chain[0].object.name)).toEqual([root]);
});

test("a message that announces a list is read with it", async () => {
  const cluster = new Scenario();
  cluster.operator("storage").degraded(ONSET, "Odd", "these stand in the way:\n- the shelf is crooked");
  expect((await faultsOf(cluster)).top.title).toContain("the shelf is crooked");
});
