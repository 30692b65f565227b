import { describe, expect, test } from "vitest";
import { exampleFiles, Scenario } from "../scenario";
import { compareIndexes } from "./compare-profiles";
import { compared, indexBoth, twin } from "./testing/clusters";

describe("pairing", () => {
  test("healthy twins that share no name, address or date do not differ", async () => {
    const [east, west] = [twin("east"), twin("west")];
    east.installer(3, 0, 100, 0);
    west.installer(8, 2, 900, 0);
    west.installer(9, 2, 990, 0);
    const { differences, relation } = await compared(east, west);
    expect(differences).toEqual([]);
    expect(relation.sameCluster).toBe(false);
  });

  test("a broken archive does not differ from itself", async () => {
    const { differences, relation } = await compared(exampleFiles("broken"), exampleFiles("broken"));
    expect(differences).toEqual([]);
    expect(relation).toMatchObject({ sameCluster: true, later: null });
  });

  test("nodes pair by role across clusters, whichever node is down", async () => {
    const [east, west, well] = [twin("east"), twin("west"), twin("west")];
    east.nodes[3]!.notReady(600, "PLEG is not healthy");
    west.nodes[4]!.notReady(900, "PLEG is not healthy");
    expect((await compared(east, west)).subjects("health")).toEqual([]);
    expect((await compared(east, well)).row("Health of worker nodes")).toMatchObject({
      a: "NotReady on 1 of 2",
      b: "Ready on all 2",
      worse: "a",
    });
  });

  test("within one cluster nodes pair by name, and rows say what changed", async () => {
    const [before, after] = [twin("east"), twin("east", { collectedAt: 10_800 })];
    before.nodes[3]!.notReady(600, "PLEG is not healthy");
    before.cluster.operator("dns").degraded(600, "DNSDegraded", "no pods are ready");
    after.nodes[4]!.silent(9000);
    after.cluster.node("east-7k2p-worker-2");
    const { row, relation } = await compared(before, after);
    expect(relation.summary).toContain("B was collected 1 h after A");
    expect(row("Node east-7k2p-worker-0")?.summary).toContain("recovered, from NotReady to Ready");
    expect(row("Node east-7k2p-worker-1")?.summary).toContain("got worse, from Ready to NotReady");
    expect(row("Operator dns")?.summary).toContain("recovered");
    expect(row("Number of worker nodes")?.summary).toContain("Joined: east-7k2p-worker-2");
  });

  test("a changed boot id is a reboot, and an anonymised one is not", async () => {
    const booted = (bootID: string) => {
      const cluster = twin("east");
      cluster.nodes[0]!.set({ status: { nodeInfo: { bootID } } });
      return cluster;
    };
    expect((await compared(booted("1b4e28ba-2fa1"), booted("9c1f00aa-77d2"))).subjects()).toEqual([
      "Reboot of east-7k2p-master-0",
    ]);
    expect((await compared(booted("xxxxxxxxxxxxx"), booted("9c1f00aa-77d2"))).subjects()).toEqual([]);
  });

  test("archives that name no cluster are not called the same or different", async () => {
    const loose = (identity: "east" | "west") => twin(identity).cluster.looseFiles(["ClusterOperator"]);
    expect((await compared(loose("east"), loose("west"))).relation.sameCluster).toBeNull();
  });
});

describe("findings", () => {
  const findingsOf = async (...sides: Parameters<typeof compared>) =>
    (await compared(...sides)).differences.filter(({ area }) => area === "findings");

  test("the same fault in two clusters is no difference", async () => {
    const [east, west] = [twin("east"), twin("west")];
    east.carts[0]!.crashLooping(600, { from: 7000, to: 7010 });
    west.carts[1]!.crashLooping(900, { from: 7100, to: 7110 });
    expect(await findingsOf(east, west)).toEqual([]);
    expect(await findingsOf(east, twin("west"))).toMatchObject([{ worse: "a", b: "not found" }]);
  });

  test("a fault that only an operator's message tells of is not found where operators were collected", async () => {
    const [east, west] = [twin("east"), twin("west")];
    const message = `NodeControllerDegraded: The master nodes not ready: node "${west.nodes[0]!.name}" not ready since 2025-01-20 17:40:00 +0000 UTC because KubeletNotReady (PLEG is not healthy)`;
    west.cluster.operator("etcd").degraded(700, "NodeController_MasterNodesReady", message);
    const [a, b] = [east, west].map(({ cluster }) => cluster.looseFiles(["ClusterOperator"]));
    expect(await findingsOf(a!, b!)).toMatchObject([{ a: "not found", sources: { b: { object: { kind: "Node" } } } }]);
  });
});

describe("what was not collected", () => {
  test("leaves a node that has no labels yet the role that the installer gave it", async () => {
    const installing = new Scenario({ name: "west-9x4q" });
    for (const n of [0, 1, 2])
      installing
        .node(`master-${n}`)
        .set({ metadata: { labels: null } })
        .journal("kubelet")
        .info(5, "Started kubelet");
    const { row } = await compared(twin("east"), installing.installerBundle());
    expect(row("Number of master nodes")).toBeUndefined();
    expect(row("Number of worker nodes")?.b).toBe("0 nodes");
  });

  test("is never called absent", async () => {
    const [whole, partial] = [twin("east"), twin("west")];
    whole.cluster.operator("console");
    whole.carts[0]!.crashLooping(600, { from: 7000, to: 7010 });
    const { differences, row } = await compared(whole, partial.cluster.looseFiles(["ClusterOperator"]));
    expect(differences.map(({ b }) => b)).toEqual(differences.map(() => "not collected"));
    expect(row("Pods")).toMatchObject({ area: "coverage", a: "10 pods" });
    expect(row("Operator console")?.area).toBe("coverage");
  });

  test("differs from what a whole gather lacks", async () => {
    const [east, west] = [twin("east"), twin("west")];
    east.cluster.operator("console");
    east.cluster.pod("shop", "billing-0", { node: east.nodes[3] });
    east.cluster.pod("elsewhere", "mailer-0", { node: east.nodes[3] });
    const { row } = await compared(east, west);
    expect(row("Operator console")?.b).toBe("not installed");
    expect(row("Workload shop/billing-0")?.b).toBe("no pods");
    expect(row("Workload elsewhere/mailer-0")).toBeUndefined();
    expect(row("Namespaces collected in A only")).toMatchObject({
      b: "not collected",
      summary: expect.stringContaining("elsewhere"),
    });
  });
});

describe("rows", () => {
  test("versions, platform and settings, with the operators that follow the release folded", async () => {
    const [east, west] = [twin("east"), twin("west", { version: "4.13.1", platform: "GCP" })];
    west.cluster.operator("dns").version("4.12.99");
    west.nodes[4]!.kubelet("v1.24.0");
    east.cluster.object("config.openshift.io/v1", "Proxy", null, "cluster").set({ spec: {} });
    west.cluster
      .object("config.openshift.io/v1", "Proxy", null, "cluster")
      .set({ spec: { httpsProxy: "http://proxy.example.com" } });
    const { row, subjects } = await compared(east, west);
    expect(subjects().slice(0, 2)).toEqual(["Cluster version", "Platform"]);
    expect(row("Proxy")).toMatchObject({ a: "none", b: "configured" });
    expect(row("Kubelet version (worker)")?.b).toBe("v1.25.4 on 1; v1.24.0 on 1");
    expect(row("Version of operator dns")?.b).toBe("4.12.99");
    expect(row("Operator versions")?.members).toHaveLength(2);
  });

  test.each([
    [20, ["Network plugin start-up (SDN)"]],
    [4, []],
  ])("a network start of %d s against 2 s gives %j", async (seconds, expected) => {
    const [east, west] = [twin("east"), twin("west")];
    east.startSdn(0, 50, 2);
    west.startSdn(0, 50, 2);
    west.startSdn(1, 500, seconds);
    expect((await compared(east, west)).subjects("durations")).toEqual(expected);
  });

  test.each([
    ["on its own node", 1, "info"],
    ["on another node", 2, "warning"],
  ])("a failed installer followed by a success %s", async (_, node, severity) => {
    const [east, west] = [twin("east"), twin("west")];
    east.installer(2, 0, 100, 0);
    west.installer(4, 1, 100, 1);
    west.installer(5, node, 400, 0);
    expect((await compared(east, west)).row("Pods of openshift-etcd/installer")).toMatchObject({
      b: "1 of 2 pods Failed",
      severity,
    });
  });

  test("restarts count when they are many or for lack of memory", async () => {
    const [east, west] = [twin("east"), twin("west")];
    west.sdn[0]!.restarted({ from: 10, to: 20 }, 1);
    west.carts[0]!.restarted({ from: 10, to: 20, reason: "OOMKilled", exitCode: 137 }, 1);
    east.cluster
      .pod("openshift-etcd", `etcd-${east.nodes[0]!.name}`)
      .container("etcd")
      .restarted({ from: 10, to: 20 }, 9);
    expect((await compared(east, west)).subjects("restarts").sort()).toEqual([
      "Restarts of openshift-etcd/etcd",
      "Restarts of shop/cart",
    ]);
  });

  test("event reasons count when one side alone has them, or far more", async () => {
    const [east, west] = [twin("east"), twin("west")];
    const warn = (side: typeof east, reason: string, count: number) =>
      side.carts[0]!.pod.warning(100, reason, "It went wrong", { count });
    warn(east, "Throttled", 3);
    warn(west, "Throttled", 90);
    warn(east, "Stale", 20);
    warn(west, "Stale", 30);
    warn(west, "Rejected", 1);
    expect((await compared(east, west)).subjects("events")).toEqual(["Throttled events", "Rejected events"]);
  });

  test("hundreds of like differences fold into one row that loses none", async () => {
    const [east, west] = [twin("east"), twin("west")];
    for (let n = 0; n < 200; n++) {
      east.cluster.pod("shop", `till${n}`, { node: east.nodes[3] }).container("till");
      west.cluster.pod("shop", `till${n}`, { node: west.nodes[3] }).container("till").unready(100);
    }
    const { differences } = await compared(east, west);
    const health = differences.filter(({ area }) => area === "health");
    expect(health.length).toBeLessThan(10);
    expect(health.flatMap((row) => (row.members.length ? row.members : row))).toHaveLength(200);
  });
});

describe("the broken example against its healthy twin", () => {
  test("leads with the finding, and gives each link of its chain a row with true evidence", async () => {
    const files = { a: exampleFiles("healthy"), b: exampleFiles("broken") };
    const { differences, subjects, row } = await compared(files.a, files.b);
    expect(differences[0]).toMatchObject({ area: "findings", severity: "critical", worse: "b", a: "not found" });
    for (const subject of [
      "Network plugin start-up (SDN)",
      "Pods of openshift-kube-apiserver/installer",
      "Operator kube-apiserver",
    ]) {
      expect(subjects().slice(0, 10)).toContain(subject);
      expect(row(subject)?.partOf).toBe(differences[0]!.subject);
      for (const side of ["a", "b"] as const) {
        const { path, line, text } = row(subject)!.sources[side].evidence[0]!;
        expect(files[side][path]!.split("\n")[line - 1]).toContain(text);
      }
    }
  });

  test("swapping sides mirrors every row and keeps the order", async () => {
    const { a, b } = await indexBoth(exampleFiles("healthy"), exampleFiles("broken"));
    const [forth, back] = [await compareIndexes({ a, b }), await compareIndexes({ a: b, b: a })];
    expect(back.differences.map(({ id, a, b }) => [id, b, a])).toEqual(
      forth.differences.map(({ id, a, b }) => [id, a, b]),
    );
  });
});
