import { describe, expect, it } from "vitest";
import { type Files, packTarGz, under } from "../archive/testing/pack";
import { exampleFiles, Scenario, type ScenarioOptions } from "../scenario";
import { bytesPart } from "./testing/index-files";
import { edited, essenceOf, json, linesOf, opened, parsed, renamed, timelineOf } from "./testing/uploads";

function cluster(name: string, options: ScenarioOptions = {}) {
  const scenario = new Scenario({ name, ...options });
  scenario.operator("dns");
  for (const n of [0, 1, 2]) scenario.node(`${name}-master-${n}`).journal("kubelet").info(10, `Started on ${name}`);
  scenario
    .pod("shop", `${name}-cart`, { node: `${name}-master-0` })
    .container("cart")
    .log.info(20, `Hello from ${name}`);
  return scenario;
}

function insightsOf(scenario: Scenario): Files {
  const files = scenario.mustGather("");
  const asJson = (path: string) => json(parsed(files[`cluster-scoped-resources/config.openshift.io/${path}.yaml`]!));
  const version = asJson("clusterversions/version");
  return {
    "config/id": JSON.parse(version).spec.clusterID,
    "config/version.json": version,
    "config/clusteroperator/dns.json": asJson("clusteroperators/dns"),
  };
}

describe("several clusters in one upload", { timeout: 30_000 }, () => {
  const [north, south] = [cluster("north"), cluster("south")];

  async function expectApart(upload: Parameters<typeof opened>[0]) {
    const { clusters } = (await opened(upload)).manifest;
    expect(clusters).toHaveLength(2);
    const seen = [];
    for (const { key } of clusters) {
      const built = await opened(upload, { cluster: key });
      const words = [...built.snapshot.nodeNames, ...(await linesOf(built)).map((line) => line.text)].join();
      seen.push(["north", "south"].filter((name) => words.includes(name)));
    }
    expect(seen.sort()).toEqual([["north"], ["south"]]);
  }

  it("opens each of two gathers as if it had come alone", async () => {
    const upload = { ...exampleFiles("broken"), ...exampleFiles("healthy") };
    for (const kind of ["broken", "healthy"] as const) {
      const alone = await essenceOf(await opened(exampleFiles(kind)));
      expect(await essenceOf(await opened(upload, { cluster: alone.cluster.id! }))).toEqual({ ...alone, clusters: 2 });
    }
  });

  it("parts two archives whose paths are the same", async () => {
    await expectApart([
      bytesPart("a.tgz", await packTarGz(north.mustGather(""))),
      bytesPart("b.tgz", await packTarGz(south.mustGather(""))),
    ]);
  });

  it("parts gathers that state no cluster id", () =>
    expectApart(edited({ ...north.mustGather("a"), ...south.mustGather("b") }, /clusterversions/, () => null)));

  it("parts log bundles that hold no objects", () =>
    expectApart(edited({ ...north.installerBundle("a"), ...south.installerBundle("b") }, /resources\//, () => "")));

  it("parts loose files of one folder", () => {
    const kinds = ["ClusterVersion", "ClusterOperator", "Node"];
    return expectApart({
      ...renamed(north.looseFiles(kinds), (path) => `good-${path}`),
      ...renamed(south.looseFiles(kinds), (path) => `bad-${path}`),
    });
  });

  it("takes an inspect folder of other namespaces for the same cluster", async () => {
    const inspect = Object.fromEntries(
      ["a", "b", "c", "d"].map((name) => [
        `namespaces/${name}/${name}.yaml`,
        json({ apiVersion: "v1", kind: "Namespace", metadata: { name, uid: name } }),
      ]),
    );
    expect(
      (await opened({ ...north.mustGather(), ...under("inspect.local.1", inspect) })).manifest.clusters,
    ).toHaveLength(1);
  });

  it("names the choices when asked for a cluster that is not there", async () => {
    await expect(opened(north.mustGather(), { cluster: "west" })).rejects.toThrow(/no cluster "west"/);
  });
});

describe("older snapshots of one cluster", { timeout: 30_000 }, () => {
  const earlier = cluster("north", { collectedAt: 900 });
  earlier.operator("dns").changed(600, "Degraded", true, { reason: "NoPods", message: "No DNS pods are available" });
  earlier.pod("shop", "since-deleted", { node: "north-master-1" });
  const later = cluster("north", { collectedAt: 90_000 });
  later.operator("dns").condition("Degraded", false, 80_000);

  async function expectHistory(upload: Files) {
    const alone = (await opened(later.mustGather())).manifest;
    const built = await opened(upload);
    const { counts, collectedAt, collectionStartedAt } = built.manifest;
    expect([counts.pods, counts.events, collectedAt, collectionStartedAt]).toEqual([
      1,
      0,
      alone.collectedAt,
      alone.collectionStartedAt,
    ]);
    expect(
      built.snapshot
        .ofKind("config.openshift.io", "ClusterOperator")
        .map((operator) => operator.origin.text.includes("NoPods")),
    ).toEqual([false]);
    expect(JSON.stringify(await timelineOf(built))).toContain("No DNS pods are available");
  }

  it("takes history alone from an Insights archive inside a gather", async () => {
    await expectHistory({
      ...later.mustGather("mg"),
      "mg/insights-data/insights-operator/insights-2025-03-04-101500.tar.gz": await packTarGz(insightsOf(earlier)),
    });
  });

  it("takes history alone from the earlier of two gathers", async () => {
    const before = earlier.mustGather("before/image");
    await expectHistory({
      ...before,
      "before/timestamp": before["before/image/timestamp"]!,
      ...later.mustGather("after/image"),
    });
  });

  it("takes the final state from the latest of several Insights archives", async () => {
    const { manifest } = await opened({ ...under("b", insightsOf(earlier)), ...under("a", insightsOf(later)) });
    expect(manifest.layouts.map(({ root, historic }) => [root, historic])).toEqual([
      ["a", false],
      ["b", true],
    ]);
  });

  it("does not let a small inspect folder outrank an Insights archive", async () => {
    const inspect = edited(later.mustGather("inspect"), /cluster-scoped/, () => null);
    expect((await opened({ ...under("insights", insightsOf(later)), ...inspect })).manifest.counts).toMatchObject({
      operators: 1,
      pods: 1,
    });
  });
});
