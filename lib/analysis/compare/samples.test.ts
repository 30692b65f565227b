import { afterAll, describe, expect, test } from "vitest";
import { indexSample, type TestIndex } from "../../indexer/testing/index-files";
import { hasSamples } from "../../indexer/testing/samples";
import { compareIndexes } from "./compare-profiles";

const opened = new Map<string, TestIndex>();
afterAll(() => Promise.all([...opened.values()].map((sample) => sample.dispose())));

async function compare(a: string, b: string) {
  for (const name of [a, b]) if (!opened.has(name)) opened.set(name, await indexSample(name));
  return compareIndexes({ a: opened.get(a)!.index, b: opened.get(b)!.index });
}

describe.skipIf(!hasSamples)("real archives", { timeout: 240_000 }, () => {
  test.each([
    ["aws-4.8-sdn", 10],
    ["azure-4.8-sdn", 20],
  ])("%s against the SDN gap has each step of the failure in its top %d", async (healthy, top) => {
    const { differences } = await compare(healthy, "sdn-gap");
    const leading = differences.slice(0, top).map(({ subject, b }) => [subject, b]);
    expect(leading).toContainEqual(["Network plugin start-up (SDN)", "20 s"]);
    expect(leading).toContainEqual(["Pods of openshift-kube-apiserver/installer", "1 of 7 pods Failed"]);
    expect(leading).toContainEqual(["Operator kube-apiserver", "Degraded"]);
    expect(differences.length).toBeLessThanOrEqual(40);
  });

  test("two healthy clusters differ in platform and version, not in renamed pods", async () => {
    const { differences } = await compare("aws-4.8-sdn", "azure-4.8-sdn");
    expect(differences.slice(0, 5).map(({ subject }) => subject)).toEqual(
      expect.arrayContaining(["Platform", "Cluster version"]),
    );
    expect(differences.filter(({ subject }) => subject.startsWith("Pods of"))).toEqual([]);
    expect(differences.length).toBeLessThanOrEqual(40);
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
      expect((await compare(name, name)).differences).toEqual([]);
    },
  );
});
