import { describe, expect, test } from "vitest";
import { Scenario } from "../../../../scenario";
import { analyse } from "../../testing";
import { blameOperator, without } from "../../testing/incident-parts";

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
