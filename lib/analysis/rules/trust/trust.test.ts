import { describe, expect, it } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../diagnosis/testing";
import { linksOf, verdictsOf } from "../../diagnosis/testing/links";
import * as say from "../../diagnosis/testing/messages";
import { certificateRequest, crashLoops, etcdLog, NOW } from "../../diagnosis/testing/troubles";

describe("kubelet certificates", () => {
  it("are not reported for a node that joins, a fresh request, or one that a later approval settled", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").journal("kubelet").repeat(3000, 3100, 1, say.ANONYMOUS);
    certificateRequest(cluster, "worker-0", "client", 3000);
    certificateRequest(cluster, "worker-0", "client", 3090).condition("Approved", true, 3100);
    certificateRequest(cluster, "worker-1", "serving", NOW - 120);
    expect(verdictsOf(await analyse(cluster))).toEqual([]);
  });

  it("explain unreadable logs when a serving request waits, but never a silent node", async () => {
    const cluster = new Scenario();
    const { address } = cluster.node("worker-0");
    certificateRequest(cluster, "worker-0", "serving", 3000);
    const { log } = cluster
      .pod("openshift-monitoring", "metrics-server-x2k4q", { node: "worker-1" })
      .container("server");
    log.repeat(
      3010,
      NOW,
      60,
      `"Failed to scrape node" err="Get \\"https://${address}:10250/metrics/resource\\": remote error: tls: internal error"`,
    );
    certificateRequest(cluster, "worker-2", "serving", 3000);
    certificateRequest(cluster, "worker-3", "client", 3000);
    cluster.node("worker-2").silent(3000);
    const analysis = await analyse(cluster);
    expect(linksOf(analysis)).toEqual(["certificate-requests-pending > kubelet-certificate-missing"]);
    expect(analysis.signals("kubelet-certificate-missing")).toMatchObject([{ node: "worker-0", impact: "fault" }]);
  });
});

describe("an expired certificate", () => {
  it("explains the webhook that presents it and the node that meets it, and no other webhook", async () => {
    const cluster = new Scenario();
    const expired = (limit: string) => say.expiredError("2025-03-04T11:10:00Z", "after", limit);
    const { log } = cluster.pod("shop", "operator-x2k4q", { node: "worker-0" }).container("manager");
    log.repeat(4000, NOW, 60, `failed calling webhook "a.example.com": ${expired("2025-03-04T11:00:00Z")}`);
    log.repeat(4000, NOW, 60, say.webhookError("b.example.com", "b", "policy-system"));
    const kubelet = cluster.node("worker-1").silent(4040).journal("kubelet");
    kubelet.repeat(4000, NOW, 30, say.leaseError("worker-1", expired("2025-03-04T11:06:00Z")));
    expect((await analyse(cluster)).chains).toEqual([
      ["certificate-invalid", "kubelet-lost-api", "node-down"],
      ["certificate-invalid", "webhook-down"],
      ["webhook-down"],
    ]);
  });
});

describe("clock drift", () => {
  const drift = say.etcdSays("prober found high clock drift", { "clock-drift": "4m26.3s", rtt: "15.9ms" });

  it("explains a certificate that is early by about as much, and no other", async () => {
    const cluster = new Scenario();
    etcdLog(cluster, "master-0").repeat(3000, NOW, 30, drift, "raw");
    for (const [name, side, limit] of [
      ["early", "before", "2025-03-04T11:03:00Z"],
      ["far-too-early", "before", "2025-06-01T00:00:00Z"],
      ["expired", "after", "2025-03-04T10:59:00Z"],
    ] as const) {
      const { log } = cluster.pod("shop", name, { node: "worker-0" }).container("app");
      log.repeat(3600, 3700, 10, say.expiredError("2025-03-04T11:00:00Z", side, limit));
    }
    const [first] = (await analyse(cluster)).findings;
    expect(first?.title).toBe("The masters' clocks differ by 4 min 26 s");
    expect(first?.chain.map(({ object }) => object?.name)).toEqual([undefined, "early"]);
  });

  it("is not reported on one sample", async () => {
    const cluster = new Scenario();
    etcdLog(cluster, "master-0").raw(3000, drift);
    expect(verdictsOf(await analyse(cluster))).toEqual([]);
  });
});

describe("the ingress path", () => {
  function broken(): Scenario {
    const cluster = new Scenario();
    cluster.operator("ingress").degraded(4300, "IngressDegraded", say.CANARY);
    cluster.operator("authentication").unavailable(4010, "EndpointUnavailable", `${say.OAUTH_ROUTE}: EOF`);
    return cluster;
  }

  it("is traced to the routers when none is ready", async () => {
    const cluster = broken();
    const pod = cluster.pod("openshift-ingress", "router-default-6c9d7b5f4-x2k4q", { started: 4000 });
    pod.unschedulable("0/6 nodes are available: 6 node(s) didn't match Pod's node affinity/selector.");
    const analysis = await analyse(cluster);
    expect(analysis.chains).toEqual([
      ["no-node-fits", "pod-unschedulable", "ingress-path-broken", "operator-degraded", "operator-degraded"],
    ]);
    expect(analysis.findings[0]).toMatchObject({ severity: "critical", confidence: "high" });
  });

  it("points outside the cluster while a router is ready, though another has long been failing", async () => {
    const cluster = broken();
    cluster.pod("openshift-ingress", "router-default-6c9d7b5f4-x2k4q", { node: "worker-0" });
    crashLoops(
      cluster.pod("openshift-ingress", "router-sharded-6c9d7b5f4-b7x2k", { node: "worker-1" }),
      1000,
      "bad template",
    );
    const [first] = (await analyse(cluster)).findings;
    expect(first?.chain[0]?.signal).toBe("ingress-path-broken");
    expect(first?.evidenceEnds).toContain("load balancer");
  });

  it("is not blamed for one route whose own pods are down, or for four canary failures", async () => {
    const cluster = new Scenario();
    cluster.operator("authentication").unavailable(4010, "EndpointUnavailable", `${say.OAUTH_ROUTE}: EOF`);
    crashLoops(
      cluster.pod("openshift-authentication", "oauth-openshift-x2k4q", { node: "master-0" }),
      4000,
      "bad identity provider",
    );
    const { log } = cluster
      .pod("openshift-ingress-operator", "ingress-operator-x2k4q", { node: "master-0" })
      .container("operator");
    log.repeat(2000, 2180, 60, "error performing canary route check");
    const analysis = await analyse(cluster);
    expect(analysis.signals("ingress-path-broken")).toEqual([]);
    expect(analysis.chains).toEqual([["crash-loop", "operator-degraded"]]);
  });

  it("is traced to the routers' expired certificate", async () => {
    const cluster = new Scenario();
    const expired = say.expiredError("2025-03-04T11:59:00Z", "after", "2025-03-04T11:00:00Z");
    cluster.operator("authentication").unavailable(3610, "EndpointUnavailable", `${say.OAUTH_ROUTE}: ${expired}`);
    const route = "https://console-openshift-console.apps.prod.example.com";
    cluster
      .operator("console")
      .unavailable(3620, "RouteHealth_FailedGet", `RouteHealthAvailable: failed to GET route (${route}): ${expired}`);
    const { findings } = await analyse(cluster);
    expect(findings.map(({ title }) => title)).toEqual([
      expect.stringMatching(/a certificate of oauth-openshift\S+ that expired at 2025-03-04T11:00:00Z/),
    ]);
  });
});

describe("the collector's own output", () => {
  it("names every kubelet that refused it for want of a certificate, and is read for nothing else", async () => {
    const cluster = new Scenario();
    const refusal = "remote error: tls: internal error";
    cluster.node("worker-3").created(7100);
    const errors = ["dial tcp: lookup worker-0: no such host", refusal, refusal, refusal].map(
      (error, at) =>
        `Get "https://${cluster.node(`worker-${at}`).address}:10250/containerLogs/shop/cart-${at}/cart": ${error}`,
    );
    cluster.file("gather.logs", `${cluster.clock.field(7190)} error: errors occurred: [${errors.join(", ")}]\n`);
    const { signals, findings } = await analyse(cluster);
    expect(signals("kubelet-certificate-missing").map(({ node }) => node)).toEqual(["worker-1", "worker-2"]);
    expect(signals("name-lookup-failed")).toEqual([]);
    expect(findings).toMatchObject([{ severity: "warning", status: "active", occurrences: 2 }]);
  });
});
