import { beforeAll, describe, expect, test } from "vitest";
import { indexFiles } from "../../indexer/testing/index-files";
import type { DetailedFinding } from "../../model/findings";
import type { Facets, Overview } from "../../model/overview";
import { type Files, Scenario } from "../../scenario";
import { assess } from "./assessment";

async function overviewOf(files: Files) {
  const { index, dispose } = await indexFiles(files);
  const [overview, facets] = await Promise.all([index.json<Overview>("overview"), index.json<Facets>("facets")]);
  await dispose();
  return { ...overview, facets };
}

function healthyCluster() {
  const cluster = new Scenario();
  cluster.operator("dns");
  cluster.pod("shop", "cart", { node: "worker-0" });
  return cluster;
}

let healthy: Overview;
let troubled: Overview & { facets: Facets };

beforeAll(async () => {
  healthy = await overviewOf(healthyCluster().mustGather());

  const cluster = healthyCluster();
  cluster
    .version()
    .upgrading("4.13.1", 3600)
    .failing(4000, "ClusterOperatorDegraded", "Cluster operator etcd is degraded");
  cluster.operator("etcd").degraded(3900, "Members", "1 of 3 members is unhealthy").progressing(3800, "Rolling", "");
  cluster.node("worker-1").silent(5400).cordoned(5000);
  cluster.node("worker-0").journal("kubelet").info(10, "Started");
  cluster.pool("worker").degraded(5000, "worker-1", "unexpected on-disk state");
  const pod = (name: string, started = 0) => cluster.pod("shop", name, { node: "worker-0", started });
  pod("looping")
    .container("app")
    .crashLooping(100, { from: 7000, to: 7010, message: "starting\npanic: no database\n+ exit 2" });
  pod("finished").container("app").exited({ from: 0, to: 5, exitCode: 0 });
  pod("killed").container("app").exited({ from: 0, to: 5, exitCode: 137, reason: "OOMKilled" });
  pod("starting", 7190).container("app").waiting("ContainerCreating");
  pod("stuck").terminating(600);
  cluster.pod("billing", "homeless").unschedulable("0/2 nodes are available");
  cluster.alert("Watchdog", 0, { severity: "none" }).alert("etcdMembersDown", 4000, { severity: "critical" });
  cluster
    .object("config.openshift.io/v1", "Proxy", null, "cluster")
    .set({ spec: { httpProxy: "http://ann:hunter2pass@proxy.example.com:3128" } });
  cluster
    .object("config.openshift.io/v1", "ImageDigestMirrorSet", null, "release")
    .set({ spec: { imageDigestMirrors: [{ source: "quay.io/ocp", mirrors: ["mirror.example.com/ocp"] }] } });
  troubled = await overviewOf(cluster.mustGather());
});

const states = (rows: { name: string; state: string; health: string }[] | null) =>
  rows?.map(({ name, state, health }) => `${name}: ${state} (${health})`);

describe("the state at collection", () => {
  test("lists operators, nodes, pools and alerts worst first", () => {
    expect(states(troubled.operators)).toEqual(["etcd: Degraded, Progressing (critical)", "dns: Available (ok)"]);
    expect(troubled.operators[0]?.evidence?.text).toContain("1 of 3 members is unhealthy");
    expect(states(troubled.nodes)).toEqual(["worker-1: NotReady, Cordoned (critical)", "worker-0: Ready (ok)"]);
    expect(states(troubled.pools)).toEqual(["worker: Degraded, Updating (critical)"]);
    expect(states(troubled.alerts)).toEqual([
      "etcdMembersDown: firing, critical (critical)",
      "Watchdog: firing (info)",
    ]);
  });

  test("tells stuck pods from those that finished or have only just started", () => {
    expect(states(troubled.unhealthyPods)).toEqual([
      "looping: CrashLoopBackOff (critical)",
      "homeless: Unschedulable (warning)",
      "stuck: Terminating (warning)",
      "killed: OOMKilled (exit 137) (warning)",
      "starting: ContainerCreating (info)",
    ]);
    expect(troubled.unhealthyPods[0]).toMatchObject({ message: "panic: no database", restarts: 8 });
  });

  test("counts an upgrade's age from collection", () => {
    expect(troubled.upgrade).toMatchObject({
      summary: "Upgrading from 4.12.8 to 4.13.1 for 1 h",
      failing: "Cluster operator etcd is degraded",
    });
    expect(healthy.upgrade).toMatchObject({ summary: "Installed 4.12.8, 2 h before collection", failing: null });
  });

  test("shows the proxy without its password, and says that one was found", () => {
    expect(troubled.setup.proxy?.[0]?.value).toContain("proxy.example.com:3128");
    expect(JSON.stringify(troubled)).not.toContain("hunter2pass");
    expect(troubled.secrets[0]?.places[0]?.path).toMatch(/prox/);
    expect(troubled.setup.mirrors).toEqual([{ source: "quay.io/ocp", mirrors: ["mirror.example.com/ocp"] }]);
  });

  test("does not take what was not collected for absent", () => {
    expect(healthy).toMatchObject({ alerts: null, setup: { proxy: null, mirrors: null } });
    expect(troubled.covers).toContainEqual({
      subject: "Node journals",
      covered: "partly",
      detail: "1 of 2 nodes, ending 2 h before collection",
    });
    expect(troubled.covers).toContainEqual({ subject: "Audit logs", covered: "no", detail: "not collected" });
  });

  test("offers nodes and namespaces to the filters", () => {
    expect(troubled.facets.nodes).toEqual(["worker-0", "worker-1"]);
    expect(troubled.facets.namespaces).toEqual(expect.arrayContaining(["billing", "shop"]));
  });
});

describe("the assessment", () => {
  const finding = (id: string, severity: string, status = "active") =>
    ({
      id,
      severity,
      status,
      title: `Title of ${id}`,
      explanation: "Because.",
      confidence: "medium",
      confidenceReason: "one link is by time alone",
      chain: [],
    }) as unknown as DetailedFinding;

  test("states the top finding with its confidence, ready to paste", () => {
    const { health, caseText } = assess(troubled, [finding("quorum", "critical")], [], "Asia/Tokyo");
    expect(health).toBe("broken");
    expect(caseText.split("\n")).toEqual([
      `OpenShift 4.12.8 on AWS, cluster ${troubled.cluster.id}, collected 2025-03-04 21:00 UTC+09:00.`,
      "Broken: Title of quorum.",
      "Because.",
      "Confidence: medium. One link is by time alone.",
      expect.stringMatching(/^Unexplained: .*ClusterOperator etcd \(Degraded, Progressing\).* and 6 more\.$/),
    ]);
  });

  test("stays broken when the finding is dismissed but the objects are still down", () => {
    const assessment = assess(
      troubled,
      [finding("quorum", "critical")],
      [{ findingId: "quorum", verdict: "dismissed", author: "ann", updatedAt: "" }],
    );
    expect(assessment.caseText).toContain("critical finding “Title of quorum” (dismissed by ann)");
    expect(assessment.detail).not.toContain("may pass");
    expect(assess(troubled, [])).toMatchObject({ health: "warning", detail: expect.stringContaining("may pass") });
    expect(assessment).toMatchObject({ health: "broken", finding: null });
    expect(assessment.headline).toBe(
      "Operator etcd is degraded or unavailable; node worker-1 is not ready; pool worker is degraded; " +
        "ClusterVersion reports Failing, while the cluster is upgrading",
    );
  });

  test("is not alarmed by what had cleared", () => {
    expect(assess(healthy, [finding("old", "warning", "resolved")])).toMatchObject({
      health: "healthy",
      finding: null,
    });
    expect(assess(healthy, [finding("new", "warning")])).toMatchObject({ health: "warning", headline: "Title of new" });
  });

  test("says what it examined, and owns up to a warning that fires", () => {
    expect(assess(healthy, []).detail).toMatch(/^Examined: 6 objects of 6 kinds\./);
    const alerts = troubled.alerts!.map((alert) => ({ ...alert, health: "warning" as const }));
    expect(assess({ ...healthy, alerts }, [])).toMatchObject({
      health: "healthy",
      detail: expect.stringContaining("Even so, 2 alerts of warning severity were firing."),
    });
  });

  test("is not green while something is unwell that no active finding holds", () => {
    const unwell = troubled.unwell!.filter(({ name }) => name === "homeless");
    const chain = [{ object: { kind: "Pod", namespace: "billing", name: "homeless" }, causedBy: null, evidence: [] }];
    const about = (status: string) => [{ ...finding("pod", "info", status), chain } as unknown as DetailedFinding];
    expect(assess({ ...healthy, unwell }, about("resolved"))).toMatchObject({
      health: "warning",
      headline: "Pod billing/homeless (Unschedulable) is unwell, and no finding says why",
      unexplainedCount: 1,
    });
    expect(assess({ ...healthy, unwell }, about("active")).unexplained).toEqual([]);
    expect(assess({ ...healthy, alerts: troubled.alerts }, []).unexplained).toMatchObject([
      { name: "etcdMembersDown" },
    ]);
  });

  test("says what it did see when it cannot tell", () => {
    const { health, detail } = assess({ ...healthy, nodes: [] }, []);
    expect(health).toBe("unknown");
    expect(detail).toContain("At collection, 1 of 1 operator reported no fault.");
  });

  test("cannot tell from pods alone, or from an archive that is cut short", async () => {
    const podsOnly = assess(await overviewOf(healthyCluster().looseFiles(["Pod"])), []);
    expect(podsOnly.health).toBe("unknown");
    expect(podsOnly.caveat).toContain("no ClusterVersion, operator status or node status");
    expect(assess({ ...healthy, incomplete: true }, []).health).toBe("unknown");
  });
});
