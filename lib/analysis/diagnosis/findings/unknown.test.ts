import { describe, expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../testing";

const NOVEL = "ledger shard 7 has a checksum that no replica shares";

/** An upgrade that waits for the console operator, one of whose pods loops since 5000 s. */
function stuckOnConsole(namespace = "openshift-console", name = "console") {
  const cluster = new Scenario();
  const owner = cluster.deployment(namespace, name).unavailable(5000);
  const pod = cluster.pod(namespace, `${name}-6c9d7b5f4-x2k4q`, { node: "master-0", owner });
  const container = pod.container(name).crashLooping(5000, { from: 7000, to: 7004, exitCode: 2 });
  container.previousLog.error(7001, "cannot read the optional cache").fatal(7004, NOVEL);
  cluster
    .version()
    .upgrading("4.13.0", 3000)
    .failing(5600, "ClusterOperatorNotAvailable", "Cluster operator console is not available");
  cluster.operator("console");
  return cluster;
}

describe("a failure that no rule knows", () => {
  test("is followed by ownership down to the container's last fatal message", async () => {
    const cluster = stuckOnConsole();
    cluster.operator("console").unavailable(5010, "NoReplicas", "0 replicas available for console deployment");
    const { findings, chains } = await analyse(cluster);
    expect(chains).toEqual([["crash-loop", "workload-unavailable", "operator-degraded", "upgrade-blocked"]]);
    expect(findings[0]).toMatchObject({
      severity: "critical",
      confidence: "medium",
      evidenceEnds: expect.stringContaining("Collect"),
    });
    expect(findings[0].title).toContain(NOVEL);
    expect(findings[0].chain[0].evidence[0].text).toContain(NOVEL);
    expect(findings[0].nextSteps.join()).not.toContain("oc logs console");
  });

  test("is reached though the operator, being itself the pod that is down, reports nothing", async () => {
    const { chains } = await analyse(stuckOnConsole("openshift-console-operator", "console-operator"));
    expect(chains).toEqual([["crash-loop", "workload-unavailable", "upgrade-blocked"]]);
  });

  test("is not blamed on a pod that the operator does not manage", async () => {
    const cluster = stuckOnConsole("shop", "cart");
    cluster.operator("console").unavailable(5010, "NoReplicas", "0 replicas available for console deployment");
    expect((await analyse(cluster)).chains).toEqual([
      ["operator-degraded", "upgrade-blocked"],
      ["crash-loop", "workload-unavailable"],
    ]);
  });

  test("has as context what was new on its node just before, and nothing else", async () => {
    const cluster = stuckOnConsole();
    cluster
      .node("master-0")
      .journal("kubelet")
      .repeat(100, 7100, 20, "an old complaint")
      .error(5300, "something later");
    cluster.node("master-0").journal("crio").raw(10, "started").raw(4980, "/etc/ledger: remounted read-only");
    cluster.node("master-1").journal("crio").error(4990, "trouble elsewhere");
    const [{ context }] = (await analyse(cluster)).findings;
    expect(context.map(({ text }) => text)).toEqual([expect.stringContaining("remounted read-only")]);
  });

  test("has its context though many findings rank above it", async () => {
    const cluster = new Scenario();
    for (let at = 0; at < 10; at++) {
      const node = cluster.node(`worker-${at}`);
      node.journal("crio").raw(10, "started").raw(4980, "/etc/ledger: remounted read-only");
      cluster.pod(`shop-${at}`, "cart-x2k4q", { node }).container("cart").crashLooping(5000, { from: 7100, to: 7101 });
    }
    const { findings } = await analyse(cluster);
    expect(findings.map(({ context }) => context.length)).toEqual(Array(10).fill(1));
  });

  test("of an operator alone has its own new messages as context", async () => {
    const cluster = new Scenario();
    cluster.operator("insights").degraded(5000, "Odd", "the moon is in the wrong phase");
    const { log } = cluster
      .pod("openshift-insights", "insights-operator-x2k4q", { node: "master-0" })
      .container("operator");
    log.repeat(10, 7000, 100, "synced", "info").error(4900, "the almanac is out of date");
    const [finding] = (await analyse(cluster)).findings;
    expect(finding.context.map(({ text }) => text)).toEqual([expect.stringContaining("almanac")]);
    expect(finding.nextSteps.join("\n")).toContain("oc adm inspect clusteroperator/insights");
  });

  test("of a node gathers the operators and pods that it takes down", async () => {
    const cluster = new Scenario();
    cluster.node("master-1").silent(5000).warning(4900, "KernelOops", "watchdog: soft lockup on CPU 3");
    cluster.pod("openshift-dns", "dns-default-x2k4q", { node: "master-1" }).container("dns").unready(5001);
    const message =
      'The master nodes not ready: node "master-1" not ready since 2025-03-04 11:23:20 +0000 UTC because NodeStatusUnknown';
    for (const name of ["etcd", "kube-scheduler"])
      cluster.operator(name).degraded(5120, "NodeController_MasterNodesReady", message);
    const { findings, chains } = await analyse(cluster);
    expect(chains).toEqual([["node-down", "operator-degraded", "operator-degraded", "pod-unready"]]);
    expect(findings[0].severity).toBe("critical");
    expect(findings[0].evidenceEnds).toContain("no journal of master-1");
    expect(findings[0].context[0].text).toContain("soft lockup");
  });

  test("of a bootstrap ends on bootkube's last error", async () => {
    const cluster = new Scenario();
    cluster.bootstrapJournal("bootkube").raw(100, "Rendering manifests...").raw(110, `Error: ${NOVEL}`);
    const [finding] = (await analyse(journalsOnly(cluster))).findings;
    expect(finding).toMatchObject({
      severity: "critical",
      title: `The bootstrap (bootkube) did not finish: Error: ${NOVEL}`,
    });
  });

  test("of a bootstrap machine that left only its console ends on that", async () => {
    const console =
      "[  4.1] ignition[801]: GET https://assets.lab/bootstrap.ign: attempt #9\n[  4.2] ignition[801]: GET error: 403 Forbidden\n";
    const [finding] = (await analyse({ "log-bundle-20250304120000/serial/lab-bootstrap-serial.log": console }))
      .findings;
    expect(finding).toMatchObject({ severity: "critical", title: expect.stringContaining("403 Forbidden") });
  });

  test("of a bootstrap follows a control plane container that only its log describes", async () => {
    const cluster = new Scenario();
    cluster
      .bootstrapJournal("bootkube")
      .raw(1300, "Error: error while checking pod status: timed out waiting for the condition");
    const pod = cluster.pod("openshift-etcd", "etcd-master-0", { node: "master-0" });
    pod.container("etcd").log.info(1200, "starting").fatal(1201, NOVEL);
    cluster.node("master-0").journal("kubelet").info(1300, "SyncLoop");
    const { findings, chains } = await analyse(journalsOnly(cluster));
    expect(chains).toEqual([["container-failed", "bootstrap-timed-out"]]);
    expect(findings[0].title).toContain(NOVEL);
  });
});

function journalsOnly(cluster: Scenario) {
  return Object.fromEntries(
    Object.entries(cluster.installerBundle()).filter(([path]) => !path.includes("/resources/")),
  );
}

test("a container's last words are found in any language's way of dying", async () => {
  const dump = "goroutine 7 [select]:\nmain.(*Loop).Run(0xc000123456)\n\t/src/loop.go:12 +0x1f\n\n".repeat(300);
  const deaths = {
    klog: ["F0304 11:56:42.000000       1 main.go:9] no quorum of clocks", dump, "no quorum of clocks"],
    panic: [
      "panic: nil ledger",
      `[signal SIGSEGV: segmentation violation]\n\n${dump}exit status 2`,
      "panic: nil ledger",
    ],
    python: [
      'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    load()',
      "KeyError: 'region'",
      "KeyError: 'region'",
    ],
    java: [
      "Caused by: java.io.IOException: bad keystore",
      "\tat a.B.c(B.java:1)\n\t... 12 more",
      "Caused by: java.io.IOException: bad keystore",
    ],
    shell: ["cp: cannot stat '/etc/ca.crt'", "+ exit 1", "cp: cannot stat '/etc/ca.crt'"],
  };
  const cluster = new Scenario();
  for (const [name, [first, rest]] of Object.entries(deaths)) {
    const container = cluster
      .pod("shop", name, { node: "worker-0" })
      .container("main")
      .crashLooping(5000, { from: 7000, to: 7002 });
    container.previousLog.raw(7000, "error reading an optional file").raw(7002, `${first}\n${rest}`);
  }
  const chatty = cluster.pod("shop", "chatty", { node: "worker-0" }).container("main");
  chatty
    .crashLooping(5000, { from: 6000, to: 7002 })
    .previousLog.raw(6000, "ok\n".repeat(51_000))
    .fatal(7002, "worn out");
  const said = cluster.pod("shop", "said", { node: "worker-0" }).container("main");
  said
    .crashLooping(5000, { from: 7000, to: 7002, message: "the licence has run out" })
    .previousLog.error(7001, "cannot flush");
  const found = (await analyse(cluster))
    .signals("crash-loop")
    .map(({ object, details }) => [object.name, details.lastWords]);
  const expected = Object.entries(deaths).map(([name, lines]) => [name, lines[2]]);
  expect(Object.fromEntries(found)).toEqual({
    ...Object.fromEntries(expected),
    chatty: "worn out",
    said: "the licence has run out",
  });
});

describe("folding", () => {
  test("replicas that die alike are one finding, and one that dies otherwise is another", async () => {
    const cluster = new Scenario();
    const owner = cluster.deployment("shop", "cart");
    for (const [n, message] of ["error: shard 1 is bad", "error: shard 2 is bad", "error: no licence"].entries()) {
      const pod = cluster.pod("shop", `cart-6c9d7b5f4-x2k4${n}`, { node: `worker-${n}`, owner });
      pod.container("cart").crashLooping(5000, { from: 7000, to: 7002, message });
    }
    expect((await analyse(cluster)).findings.map(({ occurrences }) => occurrences)).toEqual([2, 1]);
  });

  test("hundreds of separate failures make a bounded list that still counts them all", async () => {
    const cluster = new Scenario();
    for (let n = 0; n < 200; n++) {
      cluster
        .pod(`team-${n}`, "app", { node: "worker-0" })
        .container("app")
        .crashLooping(5000, { from: 7000, to: 7002 });
    }
    const { findings } = await analyse(cluster);
    expect(findings).toHaveLength(25);
    expect(findings.reduce((sum, { occurrences }) => sum + occurrences, 0)).toBe(200);
  });

  test("two causes that each stop the upgrade are two findings", async () => {
    const cluster = new Scenario();
    cluster
      .version()
      .upgrading("4.13.0", 3000)
      .failing(5600, "ClusterOperatorsDegraded", "Cluster operators console, dns are degraded");
    for (const name of ["console", "dns"]) cluster.operator(name).degraded(5000, "Odd", `${name} is confused`);
    const chain = ["operator-degraded", "upgrade-blocked"];
    expect((await analyse(cluster)).chains).toEqual([chain, chain]);
  });
});
