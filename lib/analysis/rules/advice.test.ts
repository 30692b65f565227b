import { describe, expect, it } from "vitest";
import { Scenario } from "../../scenario";
import { analyse } from "../diagnosis/testing";
import { crashLoops, NOW } from "../diagnosis/testing/troubles";

const NO_CNI = "Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/";

describe("a bundle whose masters are all called localhost", () => {
  const lines = (program: string, text: string) =>
    [10, 15, 20, 25, 30, 35, 40]
      .map((minute) => `Jun 10 11:${minute}:00 localhost.localdomain ${program}[1]: ${text}\n`)
      .join("");
  const bundle = (...hosts: string[]) => ({
    "log-bundle-20250610120000/bootstrap/journals/kubelet.log": lines("kubenswrapper", "running"),
    "log-bundle-20250610120000/bootstrap/journals/bootkube.log": lines(
      "bootkube.sh",
      "Error: error while checking pod status: timed out",
    ),
    ...Object.fromEntries(
      hosts.map((host) => [
        `log-bundle-20250610120000/control-plane/${host}/journals/kubelet.log`,
        lines("kubenswrapper", NO_CNI),
      ]),
    ),
  });

  it("says so, and advises only what can be done without an API and is not in the bundle", async () => {
    const { findings } = await analyse(bundle("10.0.0.10", "10.0.0.11"));
    expect(findings.map(({ title }) => title).join("\n")).toContain(
      "10.0.0.10 and 10.0.0.11 share the name localhost.localdomain",
    );
    const plugin = findings.find(({ chain }) => chain[0].signal === "no-cni-configuration");
    expect(plugin.title).toMatch(/on 10\.0\.0\.1[01]/);
    expect(plugin.evidenceEnds).toContain(
      "Collect the log of the node's network plugin pod and the node's CRI-O journal. Read the node's kubelet journal in this archive.",
    );
    expect(findings.flatMap(({ nextSteps }) => nextSteps).join("\n")).not.toMatch(/\boc |ovn/i);
  });

  it("is no fault of one master and the bootstrap machine", async () => {
    expect((await analyse(bundle("10.0.0.10"))).signals("hostname-shared")).toEqual([]);
  });

  it("gives a command for the host itself", async () => {
    const files = bundle();
    files["log-bundle-20250610120000/control-plane/10.0.0.10/journals/crio.log"] = lines("crio", NO_CNI);
    const { findings } = await analyse(files);
    expect(findings[0].commands).toEqual([
      { purpose: "Read the node's kubelet journal, logged in to 10.0.0.10", command: "sudo journalctl -u kubelet" },
    ]);
  });
});

it("names the cluster's own network plugin, and calls only a silent node silent", async () => {
  const cluster = new Scenario({ networkType: "OpenShiftSDN" });
  cluster.node("worker-0").notReady(3000, NO_CNI);
  cluster.node("worker-1").notReady(4000, "container runtime is down");
  cluster.node("worker-2").silent(5000);
  const { findings } = await analyse(cluster);
  const [plugin, unready, silent] = [0, 1, 2].map((at) =>
    findings.find(({ chain }) => chain[0].node === `worker-${at}`),
  );
  expect(plugin.nextSteps[0]).toContain("the node's sdn pod");
  expect(JSON.stringify(plugin)).not.toMatch(/ovn/i);
  expect(`${unready.explanation} ${unready.nextSteps}`).not.toMatch(/silent|powered on/);
  expect(silent.explanation).toContain("A silent node stopped 40 to 50 s before");
});

it("speaks of no other masters on a single node, and measures a lead against the episode that is the cause", async () => {
  const cluster = new Scenario();
  const server = cluster.pod("openshift-kube-apiserver", "kube-apiserver-master-0", { node: "master-0" });
  const refusal = 'Get "https://172.30.0.1:443/api/v1/pods": dial tcp 172.30.0.1:443: connect: connection refused';
  for (const at of [2000, 4000, 6000]) {
    server.event(at, "ShutdownInitiated", "Received signal").event(at + 90, "KubeAPIReadyz", "readyz=true");
    const installer = cluster.pod("openshift-etcd", `installer-${at / 1000}-master-0`, {
      node: "master-0",
      started: at,
    });
    installer
      .container("installer")
      .exited({ from: at - 5, to: at + 60, exitCode: 1 })
      .log.fatal(at + 60, refusal);
  }
  cluster.pod("openshift-etcd", "etcd-master-0", { node: "master-0" }).labels({ revision: "9" });
  const [finding] = (await analyse(cluster)).findings;
  expect(finding.title).toMatch(/^3 installer pods failed because the only kube-apiserver/);
  expect(finding.confidenceReason).toContain("fits in time");
  expect(JSON.stringify(finding)).not.toContain("other masters");
});

it("dates a crash loop's last words apart from its onset, and cites both", async () => {
  const cluster = new Scenario();
  const pod = cluster.pod("shop", "cart-x2k4q", { node: "worker-0" });
  crashLoops(pod, 3000, "dial tcp: lookup api-int.prod.example.com on 10.0.0.2:53: no such host");
  pod.warning(3010, "BackOff", "Back-off restarting failed container", { count: 88, last: NOW - 30 });
  const { chain } = (await analyse(cluster)).findings[0];
  expect(chain[0].summary).toContain(
    "no such host (from the latest crash, at 2025-03-04 11:58:30 UTC; the pod has not been ready since 2025-03-04 10:50:00 UTC)",
  );
  expect(chain[0].evidence.map(({ text }) => text).join()).toContain("2025-03-04T10:50:00Z");
  expect(chain.find(({ signal }) => signal === "crash-loop").summary).toContain(
    "is crash-looping (reported 88 times): ",
  );
});

it("cites the line of a wrapped message that holds its cause", async () => {
  const operator = `apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: insights
status:
  conditions:
  - lastTransitionTime: "2025-03-04T10:10:00Z"
    message: 'Unable to report: unable to build a request to connect to the upload server:
      while reading the settings of the proxy for that request:
      the trust bundle is empty'
    status: "True"
    type: Degraded
`;
  const cluster = new Scenario().file(
    "cluster-scoped-resources/config.openshift.io/clusteroperators/insights.yaml",
    operator,
  );
  const { findings } = await analyse(cluster);
  expect(findings[0].chain[0].evidence).toMatchObject([{ line: 10 }]);
});
