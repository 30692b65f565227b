import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { extract } from "tar-stream";
import { beforeAll, expect, test } from "vitest";
import { Scenario } from "../../scenario";
import { startApi, type TestApi } from "../testing";

const ROOT = "must-gather.extract/gatherline/";

function cluster() {
  const scenario = new Scenario();
  const owner = scenario.deployment("shop", "cart");
  const pod = scenario.pod("shop", "cart-0", { node: "worker-0", owner });
  const cart = pod.container("cart").crashLooping(7100, { from: 7000, to: 7100, exitCode: 1 });
  cart.log.info(100, "early").info(7150, "late");
  cart.previousLog.fatal(7099, "cannot open the ledger");
  pod.warning(200, "Old", "long ago").warning(7120, "BackOff", "Back-off restarting failed container");
  scenario.pod("bank", "vault-0", { node: "worker-1" }).container("vault").log.info(50, "of the bank");
  scenario.node("worker-0").journal("kubelet").info(60, "booted").info(7160, "still here");
  scenario
    .object("v1", "ConfigMap", "shop", "odd")
    .set({ data: { a: "yes", b: "1e3", c: "two\n  lines\n", d: "2025-03-04" } });
  return scenario.alert("Something", 100);
}

let api: TestApi;
let id: string;

beforeAll(async () => {
  api = await startApi();
  const role = {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: "../../up", uid: "1" },
  };
  const scenario = cluster()
    .file("namespaces/shop/batch/jobs.yaml", "apiVersion: batch/v1\nitems: []\nkind: JobList\n")
    .file("cluster-scoped-resources/rbac.authorization.k8s.io/clusterroles/up.yaml", JSON.stringify(role))
    .file("big.log", `2025-03-04T10:00:00Z ${"long enough to be spooled ".repeat(3)}\n`.repeat(120_000));
  id = (await api.upload(scenario.mustGather("gather"))).id;
});

async function download(query = "", from = id) {
  const response = await api.fetch(`/archives/${from}/extract?${query}`);
  expect(response.status).toBe(200);
  const bytes = Buffer.from(await response.arrayBuffer());
  const files: Record<string, string> = {};
  const entries = extract();
  entries.end(gunzipSync(bytes));
  for await (const entry of entries) files[entry.header.name.replace(ROOT, "")] = String(await buffer(entry));
  return { bytes, files, text: Object.values(files).join("") };
}

async function contentOf(archive: string) {
  const { resources } = await api.get(`/archives/${archive}/resources?limit=5000`);
  const { counts, collectedAt, cluster, problems, siblings } = await api.get(`/archives/${archive}`);
  const lists = ["pods", "events", "configmaps", "nodes"].map((kind) =>
    api.get(`/archives/${archive}/k8s/api/v1/${kind}`),
  );
  const objects = resources.map(({ path: _, line: __, ...rest }: any) => rest);
  return { counts, collectedAt, cluster, problems, siblings, objects, bodies: await Promise.all(lists) };
}

test("the whole extract opens again with the same objects, log lines and findings", async () => {
  const { bytes, files } = await download();
  expect(files["namespaces/shop/batch/jobs.yaml"]).toContain("items: []");
  expect(files["namespaces/shop/pods/cart-0/cart/cart/logs/previous.log"]).toContain("cannot open the ledger");
  expect(Object.keys(files).filter((path) => path.split("/").includes(".."))).toEqual([]);
  const again = (await api.upload(bytes)).id;
  expect(await contentOf(again)).toEqual(await contentOf(id));
  const titles = async (archive: string) =>
    (await api.get(`/archives/${archive}/findings`)).findings.map(({ title }: any) => title);
  expect(await titles(again)).toEqual(await titles(id));
});

test("another collector's archive comes out in must-gather's layout", async () => {
  const bundle = (await api.upload(cluster().installerBundle())).id;
  const { bytes, files } = await download("", bundle);
  expect(Object.keys(files)).toContain("cluster-scoped-resources/core/nodes/worker-0.yaml");
  expect(await contentOf((await api.upload(bytes)).id)).toEqual(await contentOf(bundle));
});

test("by namespace or finding, it holds nothing of another namespace", async () => {
  const { findings } = await api.get(`/archives/${id}/findings`);
  const finding = findings.find(({ chain }: any) => chain.some(({ object }: any) => object?.namespace === "shop"));
  for (const query of ["namespace=shop", `finding=${finding.id}`]) {
    const { text } = await download(query);
    expect(text).toMatch(/cannot open the ledger/);
    expect(text).toMatch(/kind: ClusterVersion/);
    expect(text).not.toMatch(/vault|of the bank/);
    expect(text.includes("still here"), "the journal of the finding's node").toBe(query.startsWith("finding"));
  }
});

test("a range narrows events and log lines, and keeps the objects", async () => {
  const { text } = await download("from=2025-03-04T11:50:00Z");
  for (const kept of ["] late", "still here", "Back-off", "vault-0", "-- Logs begin"]) expect(text).toContain(kept);
  expect(text).not.toMatch(/early|booted|long ago|of the bank/);
});

test.each([
  ["namespace=shoop", 404, "nothing of the namespace"],
  ["finding=none", 404, "finding"],
  ["from=2025-03-05T00:00:00Z&to=2025-03-04T00:00:00Z", 400, "before"],
])("%s is refused", async (query, status, words) => {
  const { body, ...rest } = await api.call("GET", `/archives/${id}/extract?${query}`);
  expect([rest.status, body.error.message]).toEqual([status, expect.stringContaining(words)]);
});
