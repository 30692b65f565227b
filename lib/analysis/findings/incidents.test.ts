// Five investigations, each in the forms that other clusters give it, and beside the coincidences that resemble it.
import { describe, expect, test } from "vitest";
import { exampleFiles, type Files, Scenario } from "../scenario";
import { analyse } from "../signals/testing";

const without = (files: Files, pattern: RegExp): Files =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

function blameOperator(cluster: Scenario, operator: string, at: number) {
  const version = cluster.version().upgrading("4.13.0", 3000);
  version.failing(at, "ClusterOperatorDegraded", `Cluster operator ${operator} is degraded`);
}

describe("a slow SDN start fails an installer pod", () => {
  const CHAIN = ["network-plugin-slow-start", "installer-failed", "operator-degraded", "upgrade-blocked"];

  function incident({
    operator = "kube-scheduler",
    slowNode = "cp-b",
    slowAt = 5000,
    diedAt = 5042,
    errors = ["failed to get self-reference: dial tcp 172.30.0.1:443: connect: no route to host"],
  } = {}) {
    const cluster = new Scenario();
    cluster.node("cp-b", { role: "master" }).rebooted(4950, 4850);
    cluster
      .pod("openshift-sdn", "sdn-x2k4q", { node: slowNode })
      .container("sdn")
      .log.info(slowAt, `Initializing SDN node "${slowNode}" (10.0.0.10) of type "redhat/openshift-ovs-subnet"`)
      .info(slowAt, "Starting openshift-sdn network plugin")
      .warning(slowAt + 2, "Could not reattach pod 'shop/cart' to SDN")
      .info(slowAt + 19, "openshift-sdn network plugin registering startup")
      .info(slowAt + 20, "openshift-sdn proxy services and endpoints initialized");
    const pod = cluster.pod(`openshift-${operator}`, "installer-4-cp-b", { node: "cp-b", started: 5012 });
    const { log } = pod.container("installer").exited({ from: 5012, to: diedAt, message: errors.join("\n") });
    log.info(5012, "Getting controller reference for node cp-b").fatal(diedAt, errors.at(-1));
    for (const error of errors.slice(0, -1)) log.info(5030, error);
    cluster.operator(operator).degraded(5170, "NodeInstaller_InstallerPodFailed", "1 nodes are failing on revision 4");
    blameOperator(cluster, operator, 5500);
    return cluster;
  }

  test("the reboot is context, and the link says by how much the run overlaps the gap", async () => {
    const { findings, chains } = await analyse(incident());
    expect(chains).toEqual([CHAIN]);
    expect(findings[0]).toMatchObject({ severity: "critical", confidence: "high", evidenceEnds: null });
    expect(findings[0].chain[1].why).toBe("same node; the pod's run overlaps the gap by 8 s");
    expect(findings[0].context[0].text).toContain("has been rebooted");
  });

  test.each([
    ["etcd", ["failed to copy: dial tcp [fd02::1]:443: i/o timeout"]],
    [
      "kube-apiserver",
      [
        "Failed to get secret: dial tcp 10.96.0.1:443: i/o timeout",
        "failed to copy: timed out waiting for the condition",
      ],
    ],
    [
      "kube-controller-manager",
      ['Get "https://10.43.0.1:443/api/v1/pods": net/http: request canceled (Client.Timeout exceeded)'],
    ],
  ])("of %s, ending in %j", async (operator, errors) => {
    expect((await analyse(incident({ operator, errors }))).chains).toEqual([CHAIN]);
  });

  test.each([
    [true, "network-plugin-slow-start"],
    [false, "install-noise"],
  ])("a slow start just after the install, upgrading %s, is told as %s", async (upgrading, kind) => {
    const cluster = new Scenario();
    const version = cluster.version();
    if (upgrading) version.upgrading("4.13.0", 200);
    cluster
      .pod("openshift-sdn", "sdn-x2k4q", { node: "worker-0" })
      .container("sdn")
      .log.info(300, "Starting openshift-sdn network plugin")
      .info(319, "openshift-sdn network plugin registering startup")
      .info(320, "openshift-sdn proxy services and endpoints initialized");
    const { findings } = await analyse(cluster);
    const slow = findings.find(({ chain }) => chain[0].signal === "network-plugin-slow-start");
    expect(slow?.id).toContain(kind);
  });

  test("known from its termination message alone", async () => {
    expect((await analyse(without(incident().mustGather(), /installer\/logs|events/))).chains).toEqual([CHAIN]);
  });

  test("known from logs alone", async () => {
    expect((await analyse(without(incident().mustGather(), /namespaces\/.*yaml$/))).chains).toEqual([CHAIN]);
  });

  test("from logs that were saved under their pods' names, beside `oc get` output", async () => {
    const cluster = incident();
    const files = cluster.looseFiles(["ClusterOperator", "ClusterVersion"]);
    for (const [path, text] of Object.entries(cluster.mustGather())) {
      if (path.endsWith("current.log")) files[`${path.split("/").at(-5)}.log`] = text;
    }
    expect((await analyse(files)).chains).toEqual([CHAIN]);
  });

  test("while the operator only reports progress", async () => {
    const cluster = incident();
    const operator = cluster.operator("kube-scheduler").condition("Degraded", false, 0);
    operator.progressing(4400, "NodeInstaller", "3 nodes are at revision 3; 0 nodes have achieved new revision 4");
    cluster
      .version()
      .condition("Failing", false, 0)
      .condition("Progressing", true, 3000, { message: "Working towards 4.13.0: waiting on kube-scheduler" });
    expect((await analyse(cluster)).chains).toEqual([CHAIN.with(2, "operator-stuck")]);
  });

  test("less surely if the pod went on failing long after the gap", async () => {
    const { findings, chains } = await analyse(incident({ diedAt: 5130 }));
    expect(chains).toEqual([CHAIN]);
    expect(findings[0].confidence).toBe("medium");
  });

  test("but not an operator that is degraded for another reason", async () => {
    const cluster = incident();
    cluster.operator("kube-scheduler").degraded(5170, "ConfigObservation_Error", "secret named-cert not found");
    expect((await analyse(cluster)).chains).toEqual([CHAIN.slice(2), CHAIN.slice(0, 2)]);
  });

  test.each([
    ["on another node", { slowNode: "cp-c" }],
    ["that ended before the pod began", { slowAt: 4990 }],
    ["that began after the pod died", { slowAt: 5045 }],
    ["beside an error that is not about the network", { errors: ["failed to copy: read-only file system"] }],
    [
      "beside a registry that has an address like the API's",
      { errors: ['Get "https://10.0.5.1:443/v2/": dial tcp 10.0.5.1:443: i/o timeout'] },
    ],
  ])("but not a slow start %s", async (_, change) => {
    expect((await analyse(incident(change))).chains).toEqual([CHAIN.slice(1), CHAIN.slice(0, 1)]);
  });
});

describe("a CNI binary cannot load", () => {
  const CHAIN = ["cni-binary-broken", "cni-plugin-failed", "pod-not-starting", "bootstrap-timed-out"];

  function incident(brokenOn = ["master-1"], failingOn = brokenOn, reply = "netplugin failed with no error message") {
    const cluster = new Scenario({ collectedAt: 2400 });
    cluster.version().installing(0, "Working towards 4.12.8");
    for (const node of brokenOn) {
      const line = "/opt/cni/bin/ovn-k8s-cni-overlay: error while loading shared libraries: libssl.so.1.1: cannot open";
      cluster.node(node).journal("crio").repeat(300, 2390, 30, line, "raw");
    }
    for (const node of failingOn) {
      const pod = cluster.pod("openshift-etcd-operator", `etcd-operator-${node.at(-1)}x2k4`, { node, started: 290 });
      pod.container("operator").waiting("ContainerCreating");
      const error = `failed to create pod network sandbox k8s_${pod.name}_openshift-etcd-operator_0a1b_0(ff): ${reply}`;
      cluster.node(node).journal("kubelet").repeat(300, 2390, 30, error).repeat(10, 2390, 5, "device or resource busy");
    }
    cluster.bootstrapJournal("bootkube").raw(200, "Pod Status:openshift-etcd/etcd DoesNotExist");
    cluster
      .bootstrapJournal("bootkube")
      .raw(1400, "Error: error while checking pod status: timed out waiting for the condition");
    return cluster;
  }

  test("the build is blamed, not the node", async () => {
    const { findings, chains } = await analyse(incident().installerBundle());
    expect(chains[0].slice(0, 4)).toEqual(CHAIN);
    expect(findings[0].title).toContain("ovn-k8s-cni-overlay on master-1 cannot load libssl.so.1.1");
    expect(findings[0].explanation).toContain("The build is at fault, not the node");
    expect(findings).toHaveLength(1);
  });

  test("under a flood of errors that each name another sandbox, every line is counted", async () => {
    const cluster = incident();
    const sandbox = "failed to create pod network sandbox k8s_etcd-operator-1x2k4_openshift-etcd-operator_0a1b_0";
    const journal = cluster.node("master-1").journal("kubelet");
    for (let n = 0; n < 21_000; n++) journal.error(300 + n / 11, `${sandbox}(${n}): netplugin failed`);
    const { signals, chains } = await analyse(cluster.installerBundle());
    expect(chains[0].slice(0, 4)).toEqual(CHAIN);
    expect(signals("cni-plugin-failed")).toMatchObject([{ count: 21_070 }]);
  });

  test("on three nodes it is one finding", async () => {
    const { findings } = await analyse(incident(["master-0", "master-1", "master-2"]).installerBundle());
    expect(findings).toMatchObject([{ occurrences: 3, severity: "critical" }]);
  });

  test("from journals alone, though the bootstrap machine's was saved later", async () => {
    const cluster = incident();
    cluster.bootstrapJournal("bootkube").raw(4000, "Pod Status:openshift-etcd/etcd DoesNotExist");
    expect((await analyse(without(cluster.installerBundle(), /resources\//))).chains).toEqual([CHAIN]);
  });

  test("without the CRI-O journals it is one finding that asks for them", async () => {
    const { findings } = await analyse(without(incident(["master-0", "master-1"]).installerBundle(), /crio/));
    expect(findings).toMatchObject([{ severity: "critical", evidenceEnds: expect.stringContaining("CRI-O journal") }]);
  });

  test("when the runtime gives only the plugin's exit status", async () => {
    const { chains } = await analyse(
      without(incident(["master-1"], ["master-1"], "exit status 127").installerBundle(), /clusterversion/),
    );
    expect(chains).toEqual([CHAIN.toSpliced(1, 1)]);
  });

  test("less surely if the sandboxes go on failing after the binary's last error", async () => {
    const cluster = incident([], ["master-1"]);
    cluster
      .node("master-1")
      .journal("crio")
      .raw(300, "/opt/cni/bin/multus: error while loading shared libraries: libz.so.1");
    const { findings, chains } = await analyse(without(cluster.installerBundle(), /clusterversion/));
    expect(chains).toEqual([CHAIN]);
    expect(findings[0].confidence).toBe("medium");
  });

  test("but not another program, though the line names a network pod", async () => {
    const cluster = incident([], ["master-1"]);
    const line = "hook of multus-x2k4q: /usr/bin/gpu-hook: error while loading shared libraries: libz.so.1";
    cluster.node("master-1").journal("crio").repeat(300, 2390, 30, line, "raw");
    expect((await analyse(without(cluster.installerBundle(), /clusterversion/))).chains).toEqual([CHAIN.slice(1)]);
  });

  test("but not sandboxes that fail with another error, which is quoted instead", async () => {
    const cluster = incident(["master-1"], ["master-1"], "no IP addresses available in range set");
    const { findings, chains } = await analyse(without(cluster.installerBundle(), /clusterversion/));
    expect(chains).toEqual([CHAIN.slice(2), CHAIN.slice(0, 1)]);
    expect(findings[0].title).toMatch(/does not start: no IP addresses available in range set$/);
  });

  test("but not the sandboxes of another node", async () => {
    const { chains } = await analyse(incident(["master-0"], ["master-1"]).installerBundle());
    expect(chains[0].slice(0, 3)).toEqual(CHAIN.slice(1));
  });
});

describe("the API crash-loops after a runtime restart", () => {
  function incident(result: string, pod = "master-api", prefix = "") {
    const cluster = new Scenario();
    const journal = cluster.node("ocp-m2.lab.example.com").journal("atomic-openshift-node");
    journal.raw(5000, "Stopping Docker Application Container Engine...");
    const name = `${pod}-ocp-m2.lab.example.com_kube-system(0a1b)`;
    const error = `Error syncing pod 0a1b ("${name}"), skipping: failed to "StartContainer" for "api" with CrashLoopBackOff: "Back-off 5m0s restarting failed container=api pod=${name}"`;
    journal.repeat(5100, 6500, 14, error);
    const lines = [
      "TASK [openshift_control_plane : Wait for APIs] ****",
      `fatal: [ocp-m1.lab.example.com]: FAILED! => ${result}`,
    ];
    return cluster.file("upgrade.log", lines.map((line) => `${prefix}${line}\n`).join("")).looseFiles();
  }
  const refusal = (address: string) =>
    JSON.stringify({
      msg: `The connection to the server ${address} was refused - did you specify the right host or port?`,
    });
  const CHAIN = ["static-pod-crashing", "api-refused", "playbook-task-failed"];

  test("the finding says where the evidence ends, and what to check", async () => {
    const { findings, chains } = await analyse(incident(refusal("ocp-m2:8443")));
    expect(chains).toEqual([CHAIN]);
    expect(findings[0]).toMatchObject({ severity: "critical", confidence: "medium" });
    expect(findings[0].explanation).toContain("The evidence ends here");
    expect(findings[0].nextSteps.join(" ")).toMatch(/own log.*name resolution.*etcd/);
    expect(findings[0].context[0].text).toContain("Stopping Docker");
  });

  test.each([
    refusal("ocp-m2.lab.example.com:443"),
    JSON.stringify({
      msg: "non-zero return code",
      stderr: "curl: (7) Failed connect to ocp-m2.lab.example.com:8443; Connection refused",
    }),
    JSON.stringify({
      msg: "Request failed: <urlopen error [Errno 111] Connection refused>",
      url: "https://ocp-m2:8443/healthz/ready",
    }),
  ])("when the task says %s", async (result) => {
    expect((await analyse(incident(result))).chains).toEqual([CHAIN]);
  });

  test("when the playbook's log has times, in a zone of its own", async () => {
    const files = incident(refusal("ocp-m2:8443"), "master-api", "2025-03-04 19:40:38,809 p=1 u=root |  ");
    expect((await analyse(files)).chains).toEqual([CHAIN]);
  });

  const appended = (files: Files, pattern: RegExp, text: string): Files =>
    Object.fromEntries(Object.entries(files).map(([path, old]) => [path, pattern.test(path) ? old + text : old]));

  test("only possibly, if the loop ended long before the journal does", async () => {
    const later = "Mar 04 18:00:00 ocp-m2.lab.example.com atomic-openshift-node[1]: all is well\n";
    const { findings, chains } = await analyse(appended(incident(refusal("ocp-m2:8443")), /node/, later));
    expect(chains).toEqual([CHAIN]);
    expect(findings[0].title).toContain("possibly because");
  });

  test.each([
    ["openshift_control_plane : Wait for APIs", "resolved"],
    ["Gather facts", "active"],
  ])("after a clean run of the task %s, the failure is %s", async (task, status) => {
    const recap = (failed: number) => `PLAY RECAP ***\nocp-m1.lab.example.com : ok=9 unreachable=0 failed=${failed}\n`;
    const rerun = `${recap(1)}TASK [${task}] ***\nok: [ocp-m1.lab.example.com]\n${recap(0)}`;
    const { findings } = await analyse(appended(incident('{"msg": "No package"}'), /upgrade/, rerun));
    expect(findings.filter(({ id }) => id.startsWith("playbook"))).toMatchObject([{ status }]);
  });

  test("but not when the playbook ran on another day", async () => {
    const files = incident(refusal("ocp-m2:8443"), "master-api", "2025-03-12 11:40:38,809 p=1 u=root n=ansible | ");
    expect((await analyse(files)).chains).toEqual([CHAIN.slice(1), CHAIN.slice(0, 1)]);
  });

  test.each([
    ["another host refuses", refusal("ocp-m3.lab.example.com:8443"), "master-api"],
    ["its namesake at another site refuses", refusal("ocp-m2.prod.example.com:8443"), "master-api"],
    ["another pod loops", refusal("ocp-m2:8443"), "master-controllers"],
    ["the task fails for another reason", '{"msg": "No package matching docker"}', "master-api"],
  ])("but not when %s", async (_, result, pod) => {
    const { chains } = await analyse(incident(result, pod));
    expect(chains.map((chain) => chain.at(-1))).toEqual(["playbook-task-failed", "static-pod-crashing"]);
  });
});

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

describe("a failed name lookup stops OVN", () => {
  const LOOKUP =
    "Unable to connect to the server: dial tcp: lookup api-int.lab.example.com on [fd00::1]:53: no such host";

  function incident({
    node = "master-1",
    message = `+ kubectl get ep\n${LOOKUP}\n+ exit 1`,
    unreadySince = 5000,
    reply = "PollImmediate error waiting for ReadinessIndicatorFile",
  } = {}) {
    const cluster = new Scenario({ networkType: "OVNKubernetes" });
    const owner = cluster.daemonSet("openshift-ovn-kubernetes", "ovnkube-node");
    const ovn = cluster.pod("openshift-ovn-kubernetes", "ovnkube-node-x2k4q", { node, owner });
    ovn.container("ovn-controller").crashLooping(unreadySince, { from: 7000, to: 7001 });
    ovn.container("ovnkube-node").crashLooping(unreadySince, { from: 7100, to: 7101, message });
    const hung =
      'DaemonSet "openshift-ovn-kubernetes/ovnkube-node" rollout is not making progress - last change 2025-03-04T11:23:20Z';
    cluster.operator("network").degraded(5600, "RolloutHung", hung);
    const error = `Multus: [openshift-etcd/installer-6-master-1]: ${reply}`;
    const installer = cluster.pod("openshift-etcd", "installer-6-master-1", { node: "master-1", started: 5100 });
    installer
      .warning(5150, "FailedCreatePodSandBox", error, { last: 7190, count: 40 })
      .container("installer")
      .waiting("ContainerCreating");
    const degraded = `InstallerPodNetworkingDegraded: Pod "installer-6-master-1" on node "master-1" observed degraded networking: ${error}`;
    cluster.operator("etcd").degraded(5520, "InstallerPodNetworking_FailedCreatePodSandBox", degraded);
    blameOperator(cluster, "etcd", 5900);
    return cluster;
  }
  const TO_UPGRADE = ["multus-waiting", "installer-cannot-start", "operator-degraded", "upgrade-blocked"];
  const CHAIN = ["name-lookup-failed", "crash-loop", ...TO_UPGRADE, "network-rollout-hung", "operator-degraded"];

  test("it is one finding, dated by the pod's readiness", async () => {
    const { findings, chains } = await analyse(incident());
    expect(chains).toEqual([CHAIN]);
    expect(findings[0].chain[0]).toMatchObject({ node: "master-1", start: "2025-03-04T11:23:20Z" });
  });

  test("the link says why Multus is first heard of after the pod that it holds back", async () => {
    const [{ chain }] = (await analyse(incident())).findings;
    expect(chain[3].why).toMatch(/first trace is 50 s later, as the pod waits from its creation/);
  });

  test("without events, and though readiness flaps with every crash", async () => {
    expect((await analyse(without(incident({ unreadySince: 7101 }).mustGather(), /events/))).chains).toEqual([CHAIN]);
  });

  test("caught running between two crashes", async () => {
    const cluster = incident();
    const ovn = cluster.pod("openshift-ovn-kubernetes", "ovnkube-node-x2k4q");
    for (const container of ovn.containers) container.running(7199);
    ovn.condition("Ready", true, 7199);
    expect((await analyse(cluster)).chains).toEqual([CHAIN]);
  });

  test("with the pods that it cuts off from the API", async () => {
    const cluster = incident();
    const daemon = cluster.pod("openshift-machine-config-operator", "machine-config-daemon-b2k4q", {
      node: "master-1",
    });
    daemon
      .container("daemon")
      .log.repeat(5100, 7190, 30, "Failed to list *v1.Node: dial tcp 172.30.0.1:443: i/o timeout");
    const dns = cluster.pod("openshift-dns", "dns-default-c2k4q", { node: "master-1", started: 5050 });
    dns.container("dns").waiting("ContainerCreating");
    cluster.operator("dns").degraded(5400, "DNSDegraded", "DNS default is degraded: too many pods are unavailable");
    expect((await analyse(cluster)).findings).toHaveLength(1);
  });

  test("when the lookup times out", async () => {
    const message = "Unable to connect to the server: dial tcp: lookup api-int.lab.example.com: i/o timeout";
    expect((await analyse(incident({ message }))).chains).toEqual([CHAIN]);
  });

  test("when the sandbox fails on the plugin's socket", async () => {
    const reply =
      'failed to send CNI request: Post "http://dummy/": dial unix /run/cni/ovn.sock: connect: connection refused';
    expect((await analyse(incident({ reply }))).chains).toEqual([CHAIN.with(2, "cni-server-down")]);
  });

  test("but not a sandbox that a running plugin turns down", async () => {
    const { findings, chains } = await analyse(incident({ reply: "failed to send CNI request: no addresses left" }));
    expect(chains[0]).toEqual(TO_UPGRADE.slice(1));
    expect(findings[0].title).toMatch(/cannot start: .*no addresses left$/);
  });

  test.each([
    [false, ["pod-not-starting"]],
    [true, []],
  ])("a pod with hostNetwork %s that waits without an event", async (hostNetwork, linked) => {
    const cluster = incident({ node: "worker-0" });
    const pod = cluster.pod("shop", "cart-x2k4q", { node: "worker-0", started: 5200 }).set({ spec: { hostNetwork } });
    pod.container("cart").waiting("ContainerCreating");
    expect((await analyse(cluster)).effectsOf("crash-loop")).toEqual(["network-rollout-hung", ...linked]);
  });

  test("but not a lookup that the program warned of and carried on from", async () => {
    const message = `W0304 11:58:20.000000 1 main.go:9] ${LOOKUP}\nI0304 11:58:21.000000 1 main.go:12] syncing`;
    const { findings, chains } = await analyse(incident({ message }));
    expect(chains).toEqual([CHAIN.slice(1)]);
    expect(findings[0].title).toMatch(/its last line is "syncing"$/);
  });

  test("but not the last error of a container that the kernel killed", async () => {
    const cluster = incident();
    const killed = { from: 7100, to: 7101, exitCode: 137, reason: "OOMKilled", message: LOOKUP };
    cluster.pod("openshift-ovn-kubernetes", "ovnkube-node-x2k4q").container("ovnkube-node").crashLooping(5000, killed);
    expect((await analyse(cluster)).chains).toEqual([CHAIN.with(0, "out-of-memory")]);
  });

  test("an unknown error starts the chain at the pod", async () => {
    const { findings, chains } = await analyse(
      incident({ message: "F0304 11:58:21.000000 1 ovnkube.go:130] br-ex has no uplink" }),
    );
    expect(chains).toEqual([CHAIN.slice(1)]);
    expect(findings[0].title).toMatch(/crash-looping: br-ex has no uplink$/);
  });

  test("but not the pods of another node", async () => {
    expect((await analyse(incident({ node: "worker-0" }))).chains[0]).toEqual(TO_UPGRADE);
  });
});

describe("the example clusters", () => {
  test("the broken one has two problems, each a finding of its own", async () => {
    const { findings, chains } = await analyse(exampleFiles("broken"));
    expect(findings.map(({ severity }) => severity)).toEqual(["critical", "warning"]);
    expect(chains[0].slice(0, 4)).toEqual([
      "network-plugin-slow-start",
      "installer-failed",
      "operator-degraded",
      "upgrade-blocked",
    ]);
    expect(chains[0].filter((rule) => rule === "installer-failed")).toHaveLength(2);
    expect(chains[1]).toEqual(["crash-loop"]);
  });

  test("its twin has none", async () => {
    expect((await analyse(exampleFiles("healthy"))).findings).toEqual([]);
  });
});
