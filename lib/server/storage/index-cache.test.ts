import { mkdir, readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { temporaryFolder } from "../testing";
import { IndexCache } from "./index-cache";

/** Room for two indexes. */
async function smallCache(failing = new Set<string>()) {
  const root = await temporaryFolder();
  const fetched: string[] = [];
  const cache = new IndexCache(root, 250, async (key, dir, reserve) => {
    fetched.push(key);
    await reserve(100);
    await mkdir(dir);
    if (failing.delete(key)) throw new Error("outage");
  });
  const visit = async (key: string) => (await cache.hold(key)).release();
  return { cache, fetched, visit, onDisk: () => readdir(root) };
}

test("readers share one fetch, and the least recently used copy makes room", async () => {
  const { fetched, visit, onDisk } = await smallCache();
  await Promise.all([visit("a"), visit("a")]);
  for (const key of ["b", "a", "c"]) await visit(key);
  expect(fetched).toEqual(["a", "b", "c"]);
  expect(await onDisk()).toEqual(["a", "c"]);
});

test("a copy that is being read stays, however old", async () => {
  const { cache, visit, onDisk } = await smallCache();
  await cache.hold("a");
  for (const key of ["b", "c", "d"]) await visit(key);
  expect(await onDisk()).toEqual(["a", "d"]);
});

test("a fetch that fails leaves nothing, and is tried again", async () => {
  const { visit, onDisk } = await smallCache(new Set(["a"]));
  await expect(visit("a")).rejects.toThrow("outage");
  expect(await onDisk()).toEqual([]);
  await visit("a");
  expect(await onDisk()).toEqual(["a"]);
});
