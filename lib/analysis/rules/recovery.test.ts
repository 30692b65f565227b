import { describe, expect, it } from "vitest";
import { Scenario } from "../../scenario";
import { analyse } from "../diagnosis/testing";
import { NOW } from "../diagnosis/testing/troubles";

it("a recent refusal is over once that host's API server is ready, and not when another's is", async () => {
  const cluster = new Scenario();
  const refusal = 'Get "https://localhost:6443/readyz": dial tcp [::1]:6443: connect: connection refused';
  for (const node of ["master-0", "master-1"]) {
    const { log } = cluster.pod("watch", `watcher-${node}`, { node }).container("watcher");
    log.repeat(NOW - 200, NOW - 100, 5, refusal);
  }
  const server = cluster.pod("openshift-kube-apiserver", "kube-apiserver-master-0", { node: "master-0" });
  server.event(NOW - 95, "KubeAPIReadyz", "readyz=true");
  expect((await analyse(cluster)).signals("api-refused")).toMatchObject([
    { node: "master-0", ongoing: false },
    { node: "master-1", ongoing: true },
  ]);
});

describe("ClusterVersion blames two operators", () => {
  async function withRecovered(names: string[]) {
    const cluster = new Scenario();
    const blame = "Cluster operators console, ingress are not available";
    cluster
      .version()
      .upgrading("4.12.9", 1000)
      .failing(NOW - 900, "ClusterOperatorsNotAvailable", blame);
    for (const name of ["console", "ingress"]) {
      const operator = cluster.operator(name).unavailable(NOW - 1200, "NoPods", "no pod is ready");
      if (names.includes(name)) operator.condition("Available", true, NOW - 60);
    }
    return (await analyse(cluster)).findings;
  }

  it("and is recovering if both have become well since", async () => {
    expect(await withRecovered(["console", "ingress"])).toMatchObject([
      { severity: "info", title: expect.stringContaining("is recovering") },
    ]);
  });

  it("and is stuck while one has not", async () => {
    expect((await withRecovered(["console"]))[0]).toMatchObject({ severity: "critical" });
  });
});
