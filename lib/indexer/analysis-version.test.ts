// Servers analyse their archives again only when the version rises, so results must not change without it.
import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as incidents from "../analysis/diagnosis/testing/incidents";
import { RULES } from "../analysis/rules";
import builtInRules from "../analysis/rules/built-in.yaml?raw";
import { exampleFiles, type Files, Scenario } from "../scenario";
import { MANIFEST_FILE, readParquet } from "../store/archive-index";
import { INGESTED, type Ingested } from "../store/snapshot/files";
import recorded from "./analysis-results.json" with { type: "json" };
import { analysisVersion } from "./analysis-version";
import { indexFiles } from "./testing/index-files";

const digest = (content: string) => createHash("sha256").update(content).digest("hex").slice(0, 12);

function incidentFiles(incident: incidents.Incident) {
  const hosts: incidents.Hosts = {
    masters: ["master-0", "master-1", "master-2"],
    workers: ["worker-0", "worker-1", "worker-2"],
  };
  const cluster = new Scenario();
  for (const master of hosts.masters) cluster.node(master, { role: "master" });
  for (const worker of hosts.workers) cluster.node(worker);
  incident(cluster, hosts);
  return cluster.mustGather();
}

/** A digest of each JSON file and table that analysis writes for these files. */
async function resultsOf(name: string, files: Files) {
  const { index, dispose } = await indexFiles(files);
  const { entries } = await index.json<Ingested>(INGESTED);
  const results: Record<string, string> = {};
  for (const file of (await readdir(index.dir)).sort()) {
    if (entries.includes(file) || file === MANIFEST_FILE) continue;
    const path = join(index.dir, file);
    if (file.endsWith(".json")) results[`${name}: ${file}`] = digest(await readFile(path, "utf8"));
    if (file.endsWith(".parquet")) {
      results[`${name}: ${file}`] = digest(
        JSON.stringify(await index.database.all(`FROM ${readParquet([path])} ORDER BY ALL`)),
      );
    }
  }
  await dispose();
  return results;
}

test("analysis gives what was recorded for its version", async () => {
  // What a rule looks for and says counts too, whether or not a scenario here makes it fire.
  const results = {
    builtInRules: digest(builtInRules),
    rules: digest(JSON.stringify(RULES, (_, value) => (value instanceof RegExp ? String(value) : value))),
  };
  for (const kind of ["broken", "healthy"] as const) Object.assign(results, await resultsOf(kind, exampleFiles(kind)));
  for (const [name, incident] of Object.entries(incidents).sort(([a], [b]) => (a < b ? -1 : 1))) {
    Object.assign(results, { [name]: digest(JSON.stringify(await resultsOf(name, incidentFiles(incident)))) });
  }
  expect(Object.keys(results)).toEqual(expect.arrayContaining(["broken: findings.json", "broken: timeline.parquet"]));
  if (process.env.MODE === "update" && JSON.stringify(results) !== JSON.stringify(recorded.results)) {
    const raised = JSON.stringify({ version: recorded.version + 1, results }, null, 2);
    return writeFile(join(import.meta.dirname, "analysis-results.json"), `${raised}\n`);
  }
  expect(results, "If you meant this change, run `npm run analysis:update`").toEqual(recorded.results);
});

test("an operator's own rules are part of the version, in any order", () => {
  const [one, two] = [
    { name: "one", text: "a" },
    { name: "two", text: "b" },
  ];
  const digests = [[], [one], [one, two], [one, { ...two, text: "c" }]].map((rules) => analysisVersion(rules).ownRules);
  expect(new Set(digests).size).toBe(4);
  expect(analysisVersion([two, one])).toEqual(analysisVersion([one, two]));
});
