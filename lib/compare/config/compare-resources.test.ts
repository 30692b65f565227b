import { beforeAll, expect, test } from "vitest";
import { indexBoth, twin } from "../testing/clusters";
import { diffResource, listResourcePairs } from "./compare-resources";

let indexes: Awaited<ReturnType<typeof indexBoth>>;
let westFiles: Record<string, string>;

beforeAll(async () => {
  const [east, west] = [twin("east"), twin("west")];
  const configMap = ({ cluster }: typeof east, namespace: string, name: string, data: Record<string, string>) =>
    cluster.object("v1", "ConfigMap", namespace, name).set({ data });
  configMap(east, "shop", "settings", { timeout: "30s", leader: east.nodes[0]!.name });
  configMap(west, "shop", "settings", { timeout: "5s", leader: west.nodes[2]!.name });
  configMap(east, "openshift-etcd", "config-3", { quota: "8G" }).created(10);
  configMap(west, "openshift-etcd", "config-6", { quota: "2G" }).created(10);
  configMap(west, "openshift-etcd", "config-7", { quota: "8G" }).created(20);
  configMap(west, "shop", "extra", {});
  configMap(west, "elsewhere", "unseen", {});
  westFiles = west.cluster.mustGather();
  indexes = await indexBoth(east, westFiles);
});

test("lists what differs once normalised, and tells absent from not collected", async () => {
  const { pairs } = await listResourcePairs(indexes, { change: ["configuration", "only", "not-collected"], limit: 50 });
  expect(
    pairs.filter(({ kind }) => kind !== "Namespace").map(({ id, change, fields }) => [id, change, fields]),
  ).toEqual([
    ["/ConfigMap/shop/settings", "configuration", ["data.timeout"]],
    ["/ConfigMap/shop/extra", "only", []],
    ["/ConfigMap/elsewhere/unseen", "not-collected", []],
  ]);
});

test("the newest revision stands for a numbered ConfigMap", async () => {
  const { pairs } = await listResourcePairs(indexes, { q: "configmap etcd", change: ["same"], limit: 50 });
  expect(pairs.map(({ names }) => names)).toEqual([{ a: "config-3", b: "config-7" }]);
});

test("the normalised view differs in the setting alone; the raw one is the file's own lines", async () => {
  const id = "/ConfigMap/shop/settings";
  const normalised = await diffResource(indexes, id, false);
  expect(normalised!.rows.filter(({ changed }) => changed).map(({ a, b }) => [a?.text, b?.text])).toEqual([
    ["  timeout: 30s", "  timeout: 5s"],
  ]);
  const raw = await diffResource(indexes, id, true);
  const changed = raw!.rows.filter((row) => row.changed).map(({ b }) => b!);
  expect(changed.map(({ text }) => text).join()).toMatch(/west-9x4q-master-2/);
  const file = westFiles[raw!.sides.b!.path]!.split("\n");
  for (const { line, text } of changed) expect(file[line - 1]).toContain(text);
});

test("a resource on one side is shown alone, and an unknown one not at all", async () => {
  expect((await diffResource(indexes, "/ConfigMap/shop/extra", false))?.sides).toMatchObject({
    a: null,
    b: { object: { name: "extra" } },
  });
  expect(await diffResource(indexes, "/ConfigMap/shop/nothing", false)).toBeNull();
});
