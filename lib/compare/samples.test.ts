import { afterAll, describe, expect, test } from "vitest";
import { indexSample, type TestIndex } from "../indexer/testing/index-files";
import { hasSamples } from "../indexer/testing/samples";
import { compareIndexes } from "./compare-profiles";
import { listResourcePairs } from "./config/compare-resources";
import { compareLogs } from "./logs/compare-logs";

const opened = new Map<string, TestIndex>();
afterAll(() => Promise.all([...opened.values()].map((sample) => sample.dispose())));

async function indexesOf(a: string, b: string) {
  for (const name of [a, b]) if (!opened.has(name)) opened.set(name, await indexSample(name));
  return { a: opened.get(a)!.index, b: opened.get(b)!.index };
}

const compare = async (a: string, b: string) => compareIndexes(await indexesOf(a, b));

describe.skipIf(!hasSamples)("real archives", { timeout: 240_000 }, () => {
  test.each([
    ["aws-4.8-sdn", 10],
    ["azure-4.8-sdn", 20],
  ])("%s against the SDN gap has each step of the failure in its top %d", async (healthy, top) => {
    const { differences } = await compare(healthy, "sdn-gap");
    const leading = differences.slice(0, top).map(({ subject, b }) => [subject, b]);
    expect(differences[0]).toMatchObject({ area: "findings", a: "not found", severity: "critical" });
    expect(leading).toContainEqual(["Network plugin start-up (SDN)", "20 s"]);
    expect(leading).toContainEqual(["Pods of openshift-kube-apiserver/installer", "1 of 7 pods Failed"]);
    expect(leading).toContainEqual(["Operator kube-apiserver", "Degraded"]);
    expect(differences.length).toBeLessThanOrEqual(40);
  });

  test("two working clusters differ in platform, version and a failed operator install, not in renamed pods", async () => {
    const { differences } = await compare("aws-4.8-sdn", "azure-4.8-sdn");
    expect(differences.slice(0, 5).map(({ subject }) => subject)).toEqual(
      expect.arrayContaining(["Platform", "Cluster version"]),
    );
    expect(differences.filter(({ subject }) => subject.startsWith("Pods of"))).toEqual([]);
    expect(differences.filter(({ severity }) => severity !== "info")).toMatchObject([
      {
        area: "findings",
        severity: "warning",
        a: "not collected",
        sources: { b: { object: { kind: "InstallPlan" } } },
      },
    ]);
    expect(differences.filter(({ subject }) => subject.includes("during the install"))).toEqual([]);
    expect(differences.length).toBeLessThanOrEqual(40);
  });

  test("their configuration differs in the platform, not in the lengths of secrets", async () => {
    const indexes = await indexesOf("aws-4.8-sdn", "azure-4.8-sdn");
    const { pairs } = await listResourcePairs(indexes, { change: ["configuration"], limit: 5000 });
    expect(pairs.slice(0, 5).map(({ kind }) => kind)).toContain("Infrastructure");
    expect(pairs.filter(({ kind }) => kind === "Secret").length).toBeLessThan(15);
  });

  test("the logs that only the SDN gap has start with the installer's last words", async () => {
    const leading = async (healthy: string) =>
      (await compareLogs(await indexesOf(healthy, "sdn-gap"), { side: "b", limit: 3 })).templates;
    const templates = await leading("aws-4.8-sdn");
    // Another cluster's install said many other things, which must not bury it.
    expect((await leading("azure-4.8-sdn")).map(({ template }) => template)).toContain(templates[0]!.template);
    expect(templates[0]).toMatchObject({
      component: "openshift-kube-apiserver/installer/installer",
      template: expect.stringContaining("no route to host"),
    });
  });

  test("two upgrades differ first in the one cause of the degraded operators", async () => {
    const { differences } = await compare("upgrade-healthy", "upgrade-degraded");
    expect(differences[0]).toMatchObject({ area: "findings", a: "not found", worse: "b" });
    const degraded = differences.filter(({ b }) => b === "Degraded");
    expect(degraded.map(({ partOf }) => partOf)).toEqual(Array(4).fill(differences[0]!.subject));
  });

  test.each(["cni-library", "api-crashloop"])("what %s did not collect is never called absent", async (partial) => {
    const { differences } = await compare("aws-4.8-sdn", partial);
    expect(differences.find(({ subject }) => subject === "ClusterVersion")?.b).toBe("not collected");
    expect(differences.filter(({ b }) => b === "not installed")).toEqual([]);
    expect(differences.find(({ subject }) => subject === "Number of master nodes")).toBeUndefined();
  });

  test("an Insights archive from mid-install against the later gather shows operators recovering", async () => {
    const { differences, relation } = await compare("insights-4.18-installing", "gcp-4.18-ovn");
    expect(relation).toMatchObject({ sameCluster: true, later: "b" });
    const recovered = differences.slice(0, 15).filter(({ summary }) => /^Operator \S+ recovered/.test(summary));
    expect(recovered.length).toBeGreaterThanOrEqual(5);
    expect(differences.filter(({ a }) => a === "no pods")).toEqual([]);
  });

  test.each(["sdn-gap", "gcp-4.18-ovn", "insights-4.18-installing"])(
    "%s against itself shows nothing",
    async (name) => {
      const indexes = await indexesOf(name, name);
      expect((await compareIndexes(indexes)).differences).toEqual([]);
      expect((await compareLogs(indexes, { limit: 1 })).templates).toEqual([]);
      expect((await listResourcePairs(indexes, { limit: 1 })).pairs).toEqual([]);
    },
  );
});
