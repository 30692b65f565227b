import { afterAll, beforeAll, expect, test } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { Scenario } from "../../scenario";
import { listFolder } from "./folders";
import { findFile, readFile, searchFile } from "./read-file";

const cluster = new Scenario();
for (const name of ["master-0", "master-1"]) cluster.node(name).journal("kubelet").repeat(0, 50, 10, `tick on ${name}`);
for (const name of ["a", "b", "c"]) cluster.pod("shop", `cart-${name}`, { node: "master-0" });
const items = Array.from({ length: 3 }, (_, n) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { namespace: "shop", name: `map-${n}` },
}));
const texts = {
  ...cluster.mustGather("gather/image"),
  "loose/maps.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }),
};

let built: TestIndex;
beforeAll(async () => {
  built = await indexFiles({ ...texts, "loose/core.bin": Buffer.from(Array.from({ length: 512 }, (_, n) => n % 7)) });
});
afterAll(() => built.dispose());

const read = async (path: string, line = 1, count = 5000) =>
  readFile(built.index, (await findFile(built.index, path))!, { line, count });

test("every text file reads back line for line, whole or in part", async () => {
  for (const [path, text] of Object.entries<string>(texts)) {
    const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
    const whole = await read(path);
    expect([path, whole.totalLines, whole.lines.map((line) => line.text)]).toEqual([path, lines.length, lines]);
    const part = await read(path, 4, 30);
    expect(part.lines.map(({ line, text }) => [line, text])).toEqual(
      lines.slice(3, 33).map((line, n) => [n + 4, line]),
    );
  }
});

test("a binary file is explained, and an unknown one is null", async () => {
  expect(await read("loose/core.bin")).toMatchObject({
    lines: [],
    bytes: 512,
    notice: expect.stringContaining("binary"),
  });
  expect(await findFile(built.index, "loose")).toBeNull();
});

test.each([
  ["gather/image/namespaces/shop/core/pods.yaml", "name: cart-"],
  ["gather/image/host_service_logs/masters/kubelet_service.log", "on master-1"],
  ["loose/maps.json", "map-"],
])("the matching lines of %s are found", async (path, q) => {
  const lines = (texts as Record<string, string>)
    [path]!.split("\n")
    .flatMap((text, n) => (text.includes(q) ? n + 1 : []));
  expect(
    await searchFile(built.index, (await findFile(built.index, path))!, { q: q.toUpperCase(), limit: 100 }),
  ).toEqual({ total: lines.length, lines });
});

test("folders list their entries, cross lone subfolders, and find files by words", async () => {
  const list = async (path: string, search?: string) =>
    (await listFolder(built.index, path, { offset: 0, limit: 50, search })).entries.map(
      ({ path, content }) => `${content} ${path}`,
    );
  expect(await list("")).toEqual(["folder gather/image", "folder loose"]);
  expect(await list("loose")).toEqual(["binary loose/core.bin", "document loose/maps.json"]);
  expect(await list("gather", "YAML cart-b")).toEqual([
    "document gather/image/namespaces/shop/pods/cart-b/cart-b.yaml",
  ]);
});
