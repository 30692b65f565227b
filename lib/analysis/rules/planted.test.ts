import { readFile } from "node:fs/promises";
import { describe, expect, it } from "vitest";
import { readAll } from "../../archive/testing/read-all";
import { hasSamples, samplePath } from "../../indexer/testing/samples";
import { type Files, Scenario } from "../../scenario";
import { analyse } from "../diagnosis/testing";
import * as incidents from "../diagnosis/testing/incidents";

/** Lays a scenario over a real gather. Its objects win as the newer copies; its logs and its clock carry on. */
function plant(real: Files, cluster: Scenario, root: string): Files {
  const files = { ...real };
  for (const [path, text] of Object.entries(cluster.mustGather(root))) {
    if (/\/(?:infrastructures|networks|clusterversions)\//.test(path)) continue;
    if (path.endsWith("/timestamp")) {
      for (const stamp of Object.keys(real).filter((name) => name.endsWith("/timestamp"))) files[stamp] = text;
    } else if (path.endsWith(".log")) files[path] = (real[path] ?? "") + text;
    else {
      const beside = text.includes("\nitems:") ? path.replace(".yaml", "-later.yaml") : path;
      files[beside] = text.replaceAll('resourceVersion: "1000"', 'resourceVersion: "999999999"');
    }
  }
  return files;
}

describe.skipIf(!hasSamples)("failures planted in a real, healthy gather", () => {
  it("give one finding each, though they overlap in time and share nodes", async () => {
    const { files } = await readAll(await readFile(samplePath("aws-4.8-sdn")));
    const nodes = Object.keys(files)
      .filter((path) => path.includes("/core/nodes/"))
      .sort();
    const withRole = (role: string) =>
      nodes
        .filter((path) => files[path]?.includes(`node-role.kubernetes.io/${role}: ""`))
        .map((path) => path.slice(path.lastIndexOf("/") + 1, -".yaml".length));
    const hosts = { masters: withRole("master"), workers: withRole("worker") } as incidents.Hosts;
    // The scenario begins at the real collection.
    const root = nodes[0]!.split("/cluster-scoped-resources")[0]!;
    const cluster = new Scenario({ start: `${files[`${root}/timestamp`]!.slice(0, 19).replace(" ", "T")}Z` });
    for (const master of hosts.masters) cluster.node(master, { role: "master" });
    incidents.masterGoesSilent(cluster, hosts);
    incidents.wildcardRecordGone(cluster, hosts);
    incidents.slowDiskCostsLeases(cluster, hosts);
    incidents.operandRunsOutOfMemory(cluster, hosts);
    incidents.webhookBlocksPods(cluster, hosts);

    const { findings } = await analyse(plant(files, cluster, root));
    const serious = findings.filter(({ severity }) => severity !== "info");
    expect(serious.map(({ severity, chain }) => `${severity} ${chain[0]?.signal}`).sort()).toEqual([
      "critical name-lookup-failed",
      "critical node-down",
      "warning crash-loop",
      "warning etcd-disk-slow",
      "warning out-of-memory",
    ]);
  });
});
