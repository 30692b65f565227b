import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { indexSample } from "../../../indexer/testing/index-files";
import { hasSamples, samplePath } from "../../../indexer/testing/samples";
import type { DetailedFinding } from "../../../model/findings";
import { expectSound } from "../testing/contract";

async function findingsOf(sample: string): Promise<DetailedFinding[]> {
  const { index, dispose } = await indexSample(sample);
  try {
    const findings = await index.json<DetailedFinding[]>("findings");
    expectSound(findings, () => undefined);
    return findings;
  } finally {
    await dispose();
  }
}

function alarmsIn(findings: readonly DetailedFinding[]): DetailedFinding[] {
  return findings.filter(({ severity, status }) => severity !== "info" && status === "active");
}

const incidents = hasSamples ? JSON.parse(readFileSync(samplePath("expected.json"), "utf8")).incidents : {};

describe.skipIf(!hasSamples)("on the samples", () => {
  test.each(Object.keys(incidents))("the top finding of %s is its known chain", async (sample) => {
    const { cause, node, effects, never } = incidents[sample];
    const findings = await findingsOf(sample);
    const [root, ...rest] = findings[0].chain;
    expect(findings.filter(({ severity }) => severity === "critical")).toEqual([findings[0]]);
    expect(JSON.stringify(root)).toMatch(new RegExp(cause));
    expect(root.node).toMatch(new RegExp(node));
    const told = rest.map(({ object, summary }) => `${object?.kind} ${object?.name} ${summary}`).join("\n");
    for (const effect of effects) expect(told).toMatch(new RegExp(effect));
    for (const distraction of never) expect(JSON.stringify(findings[0].chain)).not.toMatch(new RegExp(distraction));
  });

  test.each(["aws-4.8-sdn", "upgrade-healthy"])("%s is quiet", async (sample) => {
    expect(alarmsIn(await findingsOf(sample))).toEqual([]);
  });

  test("azure has one fault, an operator's failed install", async () => {
    const alarms = alarmsIn(await findingsOf("azure-4.8-sdn"));
    expect(alarms.map(({ severity, chain }) => [severity, chain[0].object.kind])).toEqual([["warning", "InstallPlan"]]);
  });

  test("gcp is quiet, and nine of its ten installers failed while the only API server restarted", async () => {
    const findings = await findingsOf("gcp-4.18-ovn");
    expect(alarmsIn(findings)).toEqual([]);
    expect(findings.find(({ chain }) => chain[0].signal === "api-unavailable").chain[0].gaps).toHaveLength(5);
    const installers = findings.flatMap(({ chain, status }) => {
      const failed = chain.filter(({ signal, object }) => signal === "installer-failed" && object.kind === "Pod");
      return failed.length > 0 ? [[chain[0].signal, status, failed.length]] : [];
    });
    expect(installers).toEqual([
      ["api-unavailable", "resolved", 9],
      ["installer-failed", "resolved", 1],
    ]);
  });

  test("upgrade-degraded has one cause for all its operators", async () => {
    const findings = await findingsOf("upgrade-degraded");
    expect(findings).toMatchObject([{ severity: "critical" }]);
    expect(findings[0].chain[0].object.kind).toBe("Node");
    const names = findings[0].chain.map(({ object }) => object?.name);
    expect(names).toEqual(
      expect.arrayContaining(["etcd", "kube-apiserver", "kube-scheduler", "kube-controller-manager", "version"]),
    );
  });
});
