import { load } from "js-yaml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { QueryError } from "../../model/errors";
import { Scenario } from "../../scenario";
import { findFile, objectAt } from "../../store/files/read-file";
import { lookUp } from "../../store/lookup";
import { findResource, type ResourceAddress } from "../../store/resources/relatives";
import { listResources, type ResourceQuery, streamResources } from "../../store/resources/table";
import { csvCell, resourceCsv } from "./csv";
import { unwellNames } from "./object-health";
import { describeResource } from "./resource-detail";

const cluster = new Scenario();
const owner = cluster.deployment("shop", "cart");
const crashing = cluster
  .pod("shop", "cart-1", { node: "master-0", owner })
  .labels({ "example.com/app": "cart", tier: "web" });
crashing
  .container("cart")
  .crashLooping(60, { from: 70, to: 80, message: "starting\nlookup db: no such host\n" }, 10)
  .log.info(70, "starting");
crashing.warning(90, "BackOff", "=cmd|' /C calc'!A0");
cluster
  .pod("shop", "cart-10", { node: "master-1", owner })
  .labels({ tier: "batch" })
  .warning(500, "Late", "another pod's")
  .container("cart")
  .restarted({ from: 1, to: 2 }, 9);
cluster.pod("bank", "ledger", { node: "master-1" });
cluster.operator("shop").degraded(100, "PodsCrashing", "pod cart-1 on master-0 is crashing.");
cluster.object("config.openshift.io/v1", "Node", null, "cluster");
cluster.object("example.com/v1", "Widget", "shop", "blue").condition("Ready", false, 5);

describe.each(["mustGather", "installerBundle"] as const)("in a %s", (layout) => {
  const files = cluster[layout]();
  let built: TestIndex;
  beforeAll(async () => {
    built = await indexFiles(files);
  });
  afterAll(() => built.dispose());

  const names = async (query: ResourceQuery) =>
    (await listResources(built.index, { kind: "Pod", ...query }, { offset: 0, limit: 50 })).resources.map(
      ({ name }) => name,
    );
  const detail = async (address: ResourceAddress) =>
    describeResource(built.index, (await findResource(built.index, address))!);

  test("tables tell groups apart, page, and include custom kinds", async () => {
    expect(await names({ kind: "node", namespace: ["shop"] })).toEqual(["master-0", "master-1"]);
    expect(await names({ kind: "Node", group: "config.openshift.io" })).toEqual(["cluster"]);
    expect(await names({ kind: "Widget" })).toEqual(["blue"]);
    expect(await names({ kind: "Absent" })).toEqual([]);
    const page = await listResources(built.index, { kind: "Pod" }, { offset: 1, limit: 1 });
    expect(page).toMatchObject({
      total: 3,
      next: "2",
      resources: [{ name: "cart-1", columns: { STATUS: "CrashLoopBackOff" } }],
    });
    expect(page.headings.slice(0, 3)).toEqual(["READY", "STATUS", "RESTARTS"]);
  });

  test.each([
    ["example.com/app=cart", ["cart-1"]],
    ["tier != web", ["ledger", "cart-10"]],
    ["tier in (web, batch),!example.com/app", ["cart-10"]],
    ["tier,tier notin (batch)", ["cart-1"]],
  ])("the selector %s", async (labels, expected) => {
    expect(await names({ labels })).toEqual(expected);
  });

  test("text matches cells but not headings, numbers sort as numbers, and a range bounds events", async () => {
    expect(await names({ q: "crashloop SHOP" })).toEqual(["cart-1"]);
    expect(await names({ q: "restarts" })).toEqual([]);
    expect(await names({ sort: "RESTARTS", descending: true })).toEqual(["cart-1", "cart-10", "ledger"]);
    expect(await names({ kind: "Event", from: cluster.clock.micros(400) })).toEqual([
      expect.stringContaining("cart-10"),
    ]);
  });

  test("events come latest first", async () => {
    expect((await names({ kind: "Event" })).map((name) => name.split(".")[0])).toEqual(["cart-10", "cart-1"]);
  });

  test("the unhealthy are those with a failing cell, and among events the warnings", async () => {
    expect(await names({ unwell: (type) => unwellNames(built.index, type) })).toEqual(["cart-1"]);
    expect(await names({ kind: "Node", unwell: (type) => unwellNames(built.index, type) })).toEqual([]);
    expect(await names({ kind: "ClusterOperator", unwell: (type) => unwellNames(built.index, type) })).toEqual([
      "shop",
    ]);
    expect(await names({ kind: "Event", unwell: (type) => unwellNames(built.index, type) })).toHaveLength(2);
  });

  test("a bad selector or sort is refused", async () => {
    await expect(names({ labels: "tier in (web" })).rejects.toThrow(QueryError);
    await expect(names({ sort: "colour" })).rejects.toThrow(/cannot be sorted by "colour"/);
  });

  test("a pod has its containers, owners, node, events, logs and YAML", async () => {
    const pod = await detail({ kind: "Pod", namespace: "shop", name: "cart-1" });
    const { state, lastState } = pod.containers[0]!;
    expect([state!.reason, lastState!.message]).toEqual(["CrashLoopBackOff", "starting\nlookup db: no such host\n"]);
    expect(files[pod.resource.path]!.split("\n")[lastState!.messageLine! - 1]).toContain("starting");
    expect(pod.owners.map(({ kind, collected }) => [kind, collected])).toEqual([
      ["ReplicaSet", true],
      ["Deployment", true],
    ]);
    expect([pod.node!.name, pod.events.resources.map(({ columns }) => columns.Reason)]).toEqual([
      "master-0",
      ["BackOff"],
    ]);
    if (layout === "mustGather") expect(pod.logs.sources.map(({ container }) => container)).toEqual(["cart"]);
    expect(load(pod.yaml)).toMatchObject({ kind: "Pod", metadata: { name: "cart-1" } });
  });

  test("a line of a list names its own object", async () => {
    const objects = await listResources(built.index, { kind: "Pod" }, { offset: 0, limit: 50 });
    expect(objects.total).toBe(3);
    for (const { path, line, name } of objects.resources) {
      const file = (await findFile(built.index, path))!;
      expect(await objectAt(built.index, file, line + 2)).toMatchObject({ kind: "Pod", name });
    }
  });

  test("an operator leads to what its message names, and a workload or node to its pods", async () => {
    const { conditions } = await detail({ kind: "ClusterOperator", name: "shop" });
    expect(conditions.find(({ type }) => type === "Degraded")!.mentions.map(({ name }) => name)).toEqual([
      "cart-1",
      "master-0",
    ]);
    const children = async (address: ResourceAddress) =>
      (await detail(address)).children.resources.map(({ name }) => name);
    expect(await children({ kind: "Deployment", namespace: "shop", name: "cart" })).toEqual([
      "cart-1",
      "cart-10",
      "cart-6c9d7b5f4",
    ]);
    expect(await children({ kind: "Node", name: "master-1" })).toEqual(["ledger", "cart-10"]);
  });

  test("the export holds every row, with formulas defused", async () => {
    const { headings, batches } = await streamResources(built.index, { kind: "Event" });
    let csv = "";
    for await (const piece of resourceCsv(headings, batches)) csv += piece;
    expect(csv.trimEnd().split("\r\n")).toHaveLength(3);
    expect(csv).toContain(",'=cmd|");
  });

  test.each(["co/shop", "clusteroperators shop"])("a look-up reads %s as oc does", async (words) => {
    expect((await lookUp(built.index, words, 3)).resources).toMatchObject([{ kind: "ClusterOperator", name: "shop" }]);
  });

  test("a look-up puts the exact name first", async () => {
    const { resources } = await lookUp(built.index, "CART", 3);
    expect(resources.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "Deployment cart",
      "Pod cart-1",
      "Pod cart-10",
    ]);
  });
});

test.each([
  ["+1", "'+1"],
  [" @SUM(A1)", "' @SUM(A1)"],
  ["\tx", `"'\tx"`],
  ['say "a,b"', '"say ""a,b"""'],
  ["a-b", "a-b"],
])("the CSV cell for %j", (value, cell) => {
  expect(csvCell(value)).toBe(cell);
});
