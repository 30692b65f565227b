import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { extract } from "tar-stream";
import { expect, it, onTestFinished } from "vitest";
import { assess } from "../analysis/overview/assessment";
import { indexSample } from "./testing/index-files";
import { hasSamples, samplePath } from "./testing/samples";

/** By path, counted without any reader of ours. */
async function lineCounts(file: string) {
  const counts: Record<string, number> = {};
  const tar = extract();
  tar.end(gunzipSync(await readFile(file)));
  for await (const entry of tar) {
    let text = "";
    for await (const chunk of entry) text += (chunk as Buffer).toString("latin1");
    if (entry.header.type === "file")
      counts[entry.header.name.replace(/^\.\//, "")] = text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0;
  }
  return counts;
}

it.skipIf(!hasSamples).each(["insights-4.18-installing", "troubleshoot-bundle", "cni-library", "api-crashloop"])(
  "accounts for every file and every line of %s",
  async (name) => {
    const file = samplePath(name);
    const { index, dispose } = await indexSample(name);
    onTestFinished(dispose);
    const files = await index.database.all<{ path: string; lines: number }>(`FROM ${index.table("files")}`);
    expect(Object.fromEntries(files.map(({ path, lines }) => [path, lines]))).toEqual(await lineCounts(file));
    expect(index.manifest.problems).toEqual([]);

    const logs = new Set(index.sources.map(({ path }) => path));
    const [stored] = await index.database.all<{ rows: number }>(
      `SELECT count(*) AS rows FROM ${index.fileRows(index.sources)}`,
    );
    expect(stored!.rows).toBe(files.reduce((sum, { path, lines }) => sum + (logs.has(path) ? lines : 0), 0));
  },
);

it.skipIf(!hasSamples).each(["aws-4.8-sdn.tar.xz", "azure-4.8-sdn.tar.xz", "gcp-4.18-ovn.tar.gz"])(
  "counts the nodes, pods, operators and events of %s, and does not call it broken",
  async (name) => {
    const { counts } = JSON.parse(await readFile(samplePath("expected.json"), "utf8"));
    const { index, dispose } = await indexSample(name);
    onTestFinished(dispose);
    expect(index.manifest.counts).toMatchObject(counts[name]);
    const [overview, findings] = await Promise.all([index.json<any>("overview"), index.json<any>("findings")]);
    expect(assess(overview, findings).health).toMatch(/^(?:healthy|warning)$/);
  },
);
