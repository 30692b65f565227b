import { describe, expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { faultsOf } from "../../diagnosis/testing";
import { NOW, ONSET, shop } from "../../diagnosis/testing/shop";

describe("any object", () => {
  test("of a kind that nobody has seen is a finding, and leads to what it owns", async () => {
    const cluster = new Scenario();
    const loom = cluster.object("weave.example.com/v1", "Loom", "mill", "north");
    loom.condition("Ready", false, ONSET, { reason: "Waiting", message: "a part is not ready" });
    const shuttle = cluster.object("weave.example.com/v1", "Shuttle", "mill", "north-1").ownedBy(loom);
    shuttle.set({ status: { phase: "Failed", message: "cannot thread: bobbin 7 is empty" } });
    cluster.object("weave.example.com/v1", "Loom", "mill", "south").condition("Ready", true, 0);
    const { faults } = await faultsOf(cluster);
    expect(faults.map(({ title }) => title)).toEqual([
      "Loom north is not ready (Waiting) because Shuttle north-1 has failed: cannot thread: bobbin 7 is empty",
    ]);
    expect(faults[0]).toMatchObject({ confidence: "medium", evidenceEnds: expect.any(String) });
  });

  test("that is only on its way is shown as young", async () => {
    const cluster = new Scenario();
    cluster
      .object("weave.example.com/v1", "Loom", "mill", "new")
      .created(NOW - 30)
      .set({ status: { phase: "Pending" } });
    expect((await faultsOf(cluster)).findings).toMatchObject([
      { severity: "info", title: expect.stringContaining("for only 30 s") },
    ]);
  });

  test.each([
    [NOW - 20, 1],
    [ONSET + 300, 0],
  ])("whose warning last came at %d gives %d", async (last, count) => {
    const cluster = new Scenario();
    const service = cluster.object("v1", "Service", "mill", "door");
    service.warning(
      ONSET - 3000,
      "SyncLoadBalancerFailed",
      "Error syncing load balancer: TooManyLoadBalancers: QuotaExceeded",
      { count: 40, last },
    );
    expect((await faultsOf(cluster)).roots).toEqual(Array(count).fill("lasting-warning"));
  });
});

describe("a refusal", () => {
  const QUOTA = 'pods "store-x" is forbidden: exceeded quota: small, requested: pods=1, used: pods=2, limited: pods=2';

  test("by quota is a fault within seconds, and an earlier complaint that is over is not taken for it", async () => {
    const { cluster, store } = shop();
    store.pod.set({ metadata: { ownerReferences: [] } });
    const set = cluster
      .object("apps/v1", "StatefulSet", "shop", "queue")
      .set({ spec: { replicas: 1 }, status: { replicas: 0 } });
    set.warning(
      NOW - 30,
      "FailedCreate",
      'error looking up service account shop/queue: serviceaccount "queue" not found',
    );
    set.warning(NOW - 20, "FailedCreate", QUOTA);
    expect((await faultsOf(cluster)).top).toMatchObject({
      title: "StatefulSet queue cannot create its pods because the quota small is used up (pods=2)",
      confidence: "high",
    });
  });

  test("is over once the pods exist", async () => {
    const { cluster, store } = shop();
    store.owner.warning(NOW - 20, "FailedCreate", QUOTA);
    expect((await faultsOf(cluster)).findings).toEqual([]);
  });
});

test.each([
  ["write /data/wal/7: no space left on device", NOW, "warning"],
  ["the moon is in the wrong phase", NOW, "info"],
  ["write /data/wal/7: no space left on device", NOW - 600, undefined],
])("a ready pod that logs %j until %d is %s", async (error, until, severity) => {
  const { cluster, store, gateway } = shop();
  gateway.app.log.info(NOW, "served");
  store.app.log.repeat(ONSET - 600, until, 30, error);
  expect((await faultsOf(cluster)).findings.map((finding) => finding.severity)).toEqual(severity ? [severity] : []);
});

test.each([
  ["", ["unit-failed"]],
  ["Mar 04 11:41:00 worker-0 systemd[1]: Finished Configure the bridge.\n", []],
])("a unit that failed, followed by %j: %j", async (later, roots) => {
  const journal = `Mar 04 11:40:00 worker-0 make-bridge.sh[801]: ERROR: no interface has a default route
Mar 04 11:40:01 worker-0 systemd[1]: make-bridge.service: Failed with result 'exit-code'.
Mar 04 11:40:01 worker-0 systemd[1]: Failed to start Configure the bridge.
${later}`;
  const { faults } = await faultsOf(new Scenario().file("nodes/worker-0/journal", journal).mustGather());
  expect(faults.map(({ chain }) => chain[0].signal)).toEqual(roots);
  if (roots.length > 0) expect(faults[0].title).toContain("no interface has a default route");
});

test("a critical alert is a finding, and a warning one is not", async () => {
  const cluster = new Scenario();
  cluster
    .alert("LoomJammed", ONSET, { severity: "critical" }, "Loom north has made no cloth for an hour.")
    .alert("LoomSlow", ONSET);
  expect((await faultsOf(cluster)).findings.map(({ title }) => title)).toEqual([
    "The critical alert LoomJammed is firing: Loom north has made no cloth for an hour.",
  ]);
});

describe("an install", () => {
  const FAILED = `INFO Creating infrastructure resources...
ERROR Error: creating the second subnet: the range overlaps that of subnet-1
ERROR   on vpc.tf line 12, in resource "subnet" "private":
FATAL failed to fetch Cluster: exit status 1
`;

  test("is told by the installer's most telling error", async () => {
    expect((await faultsOf({ "install.txt": FAILED })).top).toMatchObject({
      severity: "critical",
      title: expect.stringContaining("the range overlaps"),
    });
  });

  test("has not failed if a later run completed", async () => {
    expect(
      (await faultsOf({ "install.txt": `${FAILED}INFO Waiting up to 40m0s for the cluster\nINFO Install complete!\n` }))
        .findings,
    ).toEqual([]);
  });

  test.each([
    ["", 1],
    ["[   19.000000] ignition[801]: GET result: OK\n", 0],
  ])("has a host that cannot fetch its config, followed by %j: %d", async (later, count) => {
    const error =
      'GET error: Get "https://api-int.lab.test:22623/config/worker": x509: certificate signed by unknown authority';
    const lines = [4, 9, 14].map((at) => `[   ${at}.000000] ignition[801]: ${error}\n`).join("");
    const { faults } = await faultsOf({ "worker-3-console.txt": lines + later });
    expect(faults.map(({ title }) => title)).toEqual(
      Array(count).fill(expect.stringMatching(/Ignition config because the certificate of api-int\S+ is not signed/)),
    );
  });
});

test.each([
  [true, ["pool-paused"]],
  [false, []],
])("a paused pool, with an upgrade under way %s: %j", async (upgrading, roots) => {
  const cluster = new Scenario();
  cluster.node("worker-0");
  cluster.pool("worker").set({ spec: { paused: true } });
  if (upgrading) cluster.version().upgrading("4.13.0", NOW - 600);
  expect((await faultsOf(cluster)).roots).toEqual(roots);
});

test("last words are the failed run's own, and its error rather than its properties", async () => {
  const { cluster, orders, store, gateway } = shop();
  orders.app.with({ env: [] });
  const exit = { from: NOW - 60, to: NOW - 58 };
  orders.app
    .crashLooping(ONSET, exit)
    .previousLog.raw(
      NOW - 58,
      "Error: the licence is spent\n    at main (app.js:1:1) {\n  code: 'ESPENT',\n  port: 6379\n}\n\nNode.js v20.1.0",
    );
  store.app
    .crashLooping(ONSET, exit)
    .previousLog.raw(NOW - 59, "# WARNING Memory overcommit must be enabled! Without it, a save may fail")
    .raw(NOW - 58, "Ready to accept connections");
  gateway.app
    .crashLooping(ONSET, exit)
    .log.raw(NOW - 58, "panic: no routes")
    .raw(NOW - 10, "error: the next run's complaint")
    .raw(NOW - 58, "Request log error: the server could not find the requested resource");
  const titles = (await faultsOf(cluster)).faults.map(({ title }) => title.replace(/.*crash-looping/, ""));
  expect(titles.sort()).toEqual([
    ": Error: the licence is spent",
    ": panic: no routes",
    '; its last line is "Ready to accept connections"',
  ]);
});

test.each([
  [
    "$ oc get route -n shop\nNAME   HOST/PORT            SERVICES   PORT\nwww    HostAlreadyClaimed   web        8080\n",
    ["Route www is not admitted (HostAlreadyClaimed)"],
  ],
  ["$ oc get route -n shop\nNAME   HOST/PORT         SERVICES   PORT\nwww    www.example.com   web        8080\n", []],
  [
    "Name:\t\twww\nNamespace:\tshop\nRequested Host:\twww.example.com\n\t\t  rejected by router default: (host r.example.com) HostAlreadyClaimed (2 hours ago)\n\t\t    an older route holds it\nPath:\t\t<none>\n",
    ["Route www is not admitted (HostAlreadyClaimed): an older route holds it"],
  ],
])("a pasted route %#", async (text, titles) => {
  expect((await faultsOf({ "route.txt": text })).faults.map(({ title }) => title)).toEqual(titles);
});
