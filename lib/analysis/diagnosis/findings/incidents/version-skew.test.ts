import { describe, expect, test } from "vitest";
import { Scenario } from "../../../../scenario";
import { analyse } from "../../testing";
import { without } from "../../testing/incident-parts";

describe("version skew freezes a pod's status", () => {
  const POD = "dns-operator-6c9d7b5f4-x2k4q";
  const SKEW = "conversion Error: v1.PodIP(10.1.0.7) != v1.PodIPs[0](10.1.0.4)";

  function incident({ rejected = POD, answer = SKEW, diedAt = 0, kubelet = "master-2" } = {}) {
    const cluster = new Scenario();
    const node = cluster.node("master-2").kubelet("v1.14.6");
    const owner = cluster.deployment("openshift-dns-operator", "dns-operator").unavailable(6000);
    const pod = cluster.pod("openshift-dns-operator", "dns-operator-6c9d7b5f4-x2k4q", { node, owner });
    const operator = pod.container("operator").exited({ from: 100, to: diedAt || 6000, exitCode: 255 });
    if (diedAt) operator.log.fatal(diedAt, "config.yaml: permission denied");
    else operator.log.repeat(6010, 7190, 60, "synced", "info");
    pod.set({ status: { phase: "Running" } });
    const error = `Failed to update status for pod "${rejected}_openshift-dns-operator(0a1b)": ${answer}`;
    cluster.node(kubelet).journal("kubelet").repeat(6008, 7190, 10, error, "warning");
    cluster.version().upgrading("4.3.0", 5800);
    const { log } = cluster
      .pod("openshift-cluster-version", "cluster-version-operator-b2k4q", { node })
      .container("cvo");
    log.repeat(6020, 7190, 30, "Deployment dns-operator is not ready. status: (replicas: 1, ready: 0)", "info");
    return cluster.mustGather();
  }

  test("the finding names the kubelet's version, and the pod to delete", async () => {
    const { findings, chains } = await analyse(incident());
    expect(chains).toEqual([
      ["pod-status-rejected", "container-failed", "workload-unavailable", "upgrade-waiting", "upgrade-blocked"],
    ]);
    expect(findings[0].title).toContain("kubelet (v1.14.6) on master-2");
    expect(findings[0].nextSteps.join("\n")).toContain(
      "oc delete pod dns-operator-6c9d7b5f4-x2k4q -n openshift-dns-operator",
    );
  });

  test.each([/cluster-version-operator/, /deployments/, /deployments|cluster-version-operator/, /logs\/current/])(
    "without %s",
    async (absent) => {
      const { chains } = await analyse(without(incident(), absent));
      expect(chains.map((chain) => [chain[0], chain.at(-1)])).toEqual([["pod-status-rejected", "upgrade-blocked"]]);
    },
  );

  test.each(["conversion error: unknown field", 'admission webhook "audit.example.com" denied the request'])(
    "an update that fails with %s is followed, and not called a skew",
    async (answer) => {
      const { findings } = await analyse(incident({ answer }));
      expect(findings).toMatchObject([{ severity: "critical", confidence: "medium" }]);
      expect(findings[0].chain[0]).toMatchObject({
        signal: "pod-status-not-saved",
        summary: expect.stringContaining(answer),
      });
    },
  );

  test.each([
    [6000, "pod-status-rejected"],
    [7000, "container-failed"],
  ])("a pod that really died at %i s gives a chain from %s, and no certainty", async (diedAt, root) => {
    const [top] = (await analyse(incident({ diedAt }))).findings;
    expect([top.chain[0].signal, top.confidence]).toEqual([root, "medium"]);
  });

  test.each([{ rejected: "other-x2k4q" }, { kubelet: "master-0" }])("but not with %j", async (change) => {
    expect((await analyse(incident(change))).chains.map(([root]) => root)).toEqual([
      "container-failed",
      "pod-status-rejected",
    ]);
  });
});
