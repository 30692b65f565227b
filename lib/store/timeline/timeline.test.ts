import { describe, expect, it } from "vitest";
import { indexed } from "../../analysis/timeline/testing/items";
import { QueryError } from "../../model/errors";
import { ITEM_SORTS, LOGS_TRACK, moreId, trackId } from "../../model/timeline";
import { exampleFiles, Scenario } from "../../scenario";
import { describeItem, type ItemQuery, listItems } from "./items";
import { nearbyItems, relatedItems } from "./related";
import { laneTree, type TreeQuery } from "./tree";
import { severityHistogram, timelineWindow } from "./window";

const cluster = new Scenario({ collectedAt: 20_000 });
const at = (seconds: number) => cluster.clock.micros(seconds);
const owner = cluster.deployment("shop", "cart");
for (let n = 0; n < 45; n++) cluster.pod("web", `page-${n}`, { node: `worker-${n % 3}`, started: 1000 });
cluster.operator("etcd").degraded(16_000, "Down", "100% of it's down");
cluster.operator("dns");
cluster.pod("openshift-dns", "dns-default-1", { node: "worker-2" });
const cart = cluster.pod("shop", "cart-a", { node: "worker-1", owner, started: 12_000 });
cart
  .container("app")
  .crashLooping(15_000, { from: 15_100, to: 15_110 })
  .log.error(15_105, "boom")
  .warning(15_106, "hm");
for (let n = 0; n < 30; n++) cart.event(14_000 + n, "Pulled", `Pulled ${n}`);
cluster.pod("shop", "cart-b", { node: "worker-2", owner }).warning(15_120, "Unhealthy", "probe failed");
cluster.pod("web", "page-1").event(15_090, "Killing", "Stopping").event(19_000, "Started", "Started much later");

const CART = "Pod/shop/cart-a";
const result = indexed(cluster);
const list = (query: Partial<ItemQuery>) => listItems(result.timeline, { limit: 1000, ...query });
const labels = async (query: Partial<ItemQuery>) => (await list(query)).items.map(({ label }) => label);
const tree = async (query: Partial<TreeQuery> = {}) =>
  (await laneTree(result.timeline, { grouping: "node", ...query })).rows;
const lane = async (id: string, from = 0, to = 20_000, buckets = 100) =>
  (await timelineWindow(result.timeline, { rows: [id], range: { from: at(from), to: at(to) }, buckets })).lanes[0]!;

describe("listing items", () => {
  it("selects by overlap, ends included", async () => {
    expect(await labels({ lane: [CART], from: at(15_105), to: at(15_106) })).toEqual(["Unready", "Ran"]);
    expect(await labels({ lane: [CART], from: at(14_029), to: at(14_029) })).toEqual(["Started", "Pulled"]);
  });

  it("filters by kind, node, namespace, severity and literal text", async () => {
    expect(await labels({ kind: ["ClusterOperator"], severity: ["critical"] })).toEqual(["Degraded"]);
    expect(await labels({ node: ["worker-2"], namespace: ["shop"], severity: ["warning"] })).toEqual(["Unhealthy"]);
    expect(await labels({ q: "100% OF IT'S" })).toEqual(["Degraded"]);
    expect(await labels({ q: "1_0" })).toEqual([]);
    expect(await labels({ q: "cart-b", severity: ["warning"] })).toEqual(["Unhealthy"]);
  });

  it.each(ITEM_SORTS)("pages through every item once when sorted by %s", async (sort) => {
    const ids: string[] = [];
    for (let cursor: string | null = "0"; cursor !== null; ) {
      const page = await list({ sort, order: "desc", limit: 60, cursor });
      ids.push(...page.items.map(({ id }) => id));
      cursor = page.next;
    }
    expect(ids.toSorted()).toEqual([...new Set(result.items.map(({ id }) => id))].sort());
  });

  it("sorts with ties in time order", async () => {
    const worst = await labels({ sort: "severity", order: "desc", limit: 4 });
    expect(worst).toEqual(["Unready", "Error (exit 1)", "CrashLoopBackOff", "Degraded"]);
  });

  it("refuses a bad cursor and a backward range", async () => {
    await expect(list({ cursor: "-1" })).rejects.toThrow(QueryError);
    await expect(list({ from: at(2), to: at(1) })).rejects.toThrow(QueryError);
  });
});

describe("the lane tree", () => {
  it("opens on what is unhealthy and folds the rest", async () => {
    const rows = await tree();
    expect(rows.filter(({ type }) => type === "lane").map(({ label }) => label)).toEqual([
      "version",
      "etcd",
      "worker-1",
      "cart-a",
    ]);
    expect(rows.find(({ id }) => id === "node:worker-0")).toMatchObject({ expanded: false, failing: null });
    expect(rows.find(({ id }) => id === moreId("node:worker-1"))!.label).toBe("15 more lanes");
  });

  it("opens, closes and reveals on request", async () => {
    const ids = async (query: Partial<TreeQuery>) => (await tree(query)).map(({ id }) => id);
    expect(await ids({ open: ["node:worker-0"] })).toContain("Pod/web/page-0");
    expect(await ids({ open: [moreId("node:worker-1")] })).toContain("Pod/web/page-1");
    expect(await ids({ reveal: ["Pod/web/page-3"] })).toContain("Pod/web/page-3");
    expect(await ids({ closed: ["node:worker-1"] })).not.toContain(CART);
    expect(await ids({ open: [CART] })).toContain(trackId(CART, "Container app"));
  });

  it("says which of a lane's tracks are failing", async () => {
    const tracks = (await tree({ open: [CART] })).filter(({ parent }) => parent === CART);
    expect(Object.fromEntries(tracks.map(({ label, failing }) => [label, failing]))).toMatchObject({
      "Container app": "critical",
      Events: null,
    });
  });

  it("groups by namespace and by operator", async () => {
    expect((await tree({ grouping: "namespace" })).find(({ id }) => id === CART)!.parent).toBe("namespace:shop");
    const rows = await tree({ grouping: "operator", open: ["operator:dns"] });
    expect(rows.filter(({ parent }) => parent === "operator:dns").map(({ label }) => label)).toEqual([
      "dns",
      "dns-default-1",
    ]);
  });

  it("pins lanes and tracks, and drops a pin that names nothing", async () => {
    const pin = ["Pod/web/page-3", "nonsense", trackId(CART, "Phase")];
    const { pinned } = await laneTree(result.timeline, { grouping: "node", pin });
    expect(pinned.map(({ id }) => id)).toEqual([pin[0], pin[2]]);
  });
});

describe("a window", () => {
  it("merges what is too close to tell apart, and parts it again closer in", async () => {
    const events = trackId(CART, "Events");
    expect((await lane(events)).marks).toMatchObject([
      { items: 30, label: "Pulled", start: at(14_000), end: at(14_029) },
    ]);
    expect((await lane(events, 13_990, 14_040, 500)).marks).toHaveLength(30);
  });

  it("covers a track only where its source does", async () => {
    expect((await lane("ClusterOperator//etcd~Degraded")).covered).toEqual([{ from: at(16_000), to: at(20_000) }]);
    expect((await lane(trackId(CART, "Events"))).covered).toEqual([{ from: at(14_000), to: at(20_000) }]);
    expect((await lane(trackId(CART, LOGS_TRACK))).covered).toEqual([{ from: at(15_105), to: at(15_106) }]);
    expect((await lane(CART)).covered).toEqual([{ from: at(12_000), to: at(20_000) }]);
    expect(await lane("Pod/shop/absent")).toMatchObject({ marks: [], covered: [] });
  });

  it("shows only trouble on a group's row", async () => {
    expect((await lane("node:worker-2")).marks.map(({ label }) => label)).toEqual(["Unhealthy"]);
  });

  it("draws log density, whose evidence is its worst lines", async () => {
    const [cell] = (await lane(trackId(CART, LOGS_TRACK))).marks;
    expect(cell).toMatchObject({ shape: "density", tone: "critical", count: 2 });
    const { evidence } = await describeItem(result.timeline, result.timeline.itemWithId(cell!.id)!);
    expect(evidence.map(({ text }) => text.split("] ")[1])).toEqual(["boom", "hm"]);
  });

  it("spreads a cell's log lines over the buckets that it spans", async () => {
    const range = { from: at(15_100), to: at(15_120) };
    expect((await severityHistogram(result.timeline, { range, buckets: 4 })).logLines).toEqual([1, 1, 0, 0]);
  });

  it("counts items by severity where they begin", async () => {
    const histogram = await severityHistogram(result.timeline, {
      lane: [CART],
      range: { from: at(14_000), to: at(16_000) },
      buckets: 2,
    });
    expect(histogram).toMatchObject({ info: [30, 1], warning: [0, 0], critical: [0, 3], logLines: [0, 2] });
  });
});

describe("related items", () => {
  it("can be asked for around any moment, without a lane of its own", async () => {
    const { node, owner } = await nearbyItems(result.timeline, { at: at(15_300), node: "worker-2", lane: "Pod/x/y" });
    expect([node!.items.map(({ label }) => label), owner]).toEqual([["Unhealthy"], null]);
  });

  it("include trouble elsewhere, which may be the cause", async () => {
    const elsewhere = async (node: string) =>
      (await nearbyItems(result.timeline, { at: at(15_300), node })).cluster.items.map(({ label }) => label);
    expect(await elsewhere("worker-1")).toEqual(["Unhealthy"]);
    expect(await elsewhere("worker-2")).toContain("CrashLoopBackOff");
  });

  it("are those of the same node, and of the same owner, around then", async () => {
    const crash = result.timeline.itemWithId(result.find("cart-a", "Error (exit 1)").id)!;
    const { node, owner, previous, next } = await relatedItems(result.timeline, crash);
    expect(node!.items.map(({ label }) => label)).toEqual(["Started", "Unready", "Killing", "Ran", "CrashLoopBackOff"]);
    expect(owner!.object).toMatchObject({ kind: "Deployment", name: "cart" });
    expect(owner!.items.map(({ label }) => label)).toEqual([
      "Started",
      "Unready",
      "Ran",
      "CrashLoopBackOff",
      "Unhealthy",
    ]);
    expect([previous!.label, next!.label]).toEqual(["Ran", "CrashLoopBackOff"]);
  });
});

describe("around a failure in a storm", () => {
  const storm = new Scenario();
  storm
    .pod("openshift-kube-apiserver", "kube-apiserver-master-0", { node: "master-0" })
    .event(1000, "ShutdownInitiated", "Received signal")
    .event(1120, "KubeAPIReadyz", "readyz=true");
  for (const node of ["master-1", "master-2"])
    storm
      .pod("openshift-kube-apiserver", `kube-apiserver-${node}`, { node, started: 3000 })
      .event(3000, "KubeAPIReadyz", "readyz=true");
  for (let n = 0; n < 40; n++) storm.pod("web", `page-${n}`, { node: "worker-0" }).warning(1100, "Unhealthy", "failed");
  storm.node("worker-2").condition("DiskPressure", true, 100);
  const built = indexed(storm);
  const around = (seconds: number, node: string, limit?: number) =>
    nearbyItems(built.timeline, { at: storm.clock.micros(seconds), node, limit });
  const labelsOf = (items: { label: string }[]) => items.map(({ label }) => label);

  it("an API outage is under way on every node, and a node's own trouble however old", async () => {
    expect(labelsOf((await around(1100, "worker-1")).underWay)).toEqual(["kube-apiserver shutdown"]);
    expect(labelsOf((await around(1125, "worker-2")).underWay)).toEqual(["kube-apiserver shutdown", "DiskPressure"]);
    expect((await around(1200, "worker-1")).underWay).toEqual([]);
  });

  it("symptoms do not crowd out their cause, and the rest can be asked for", async () => {
    const { items, total } = (await around(1100, "worker-1")).cluster;
    expect([items.length, labelsOf(items).includes("kube-apiserver shutdown")]).toEqual([25, true]);
    expect((await around(1100, "worker-1", 1000)).cluster.items).toHaveLength(total);
  });
});

describe("the example", () => {
  const files = exampleFiles("broken");
  const example = indexed(cluster, () => files);
  const again = indexed(cluster, () => Object.fromEntries(Object.entries(files).reverse()));

  it("has the same items and ids in any order of entries", () => {
    expect(example.items.length).toBeGreaterThan(100);
    expect(again.items).toEqual(example.items);
  });

  it("backs every item with a line that its file holds", () => {
    for (const { evidence, summary } of example.items) {
      expect(evidence.length, summary).toBeGreaterThan(0);
      for (const { path, line, text } of evidence) expect(files[path]!.split("\n")[line - 1]).toContain(text);
    }
  });
});
