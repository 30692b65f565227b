import { describe, expect, it } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../diagnosis/testing";
import { linksOf, verdictsOf } from "../../diagnosis/testing/links";
import * as say from "../../diagnosis/testing/messages";
import { crashLoops, etcdLog, losesLease, NOW } from "../../diagnosis/testing/troubles";

describe("healthy workloads", () => {
  it("are no fault for what starting, stopping and rolling out leave behind, though what is young is shown", async () => {
    const cluster = new Scenario();
    const pod = (name: string, started = 0) => cluster.pod("shop", name, { node: "worker-0", started });
    pod("backed-off").warning(3000, "BackOff", "Back-off restarting failed container", { count: 2, last: 3020 });
    pod("pulled-at-last").warning(3000, "Failed", "Error: ErrImagePull", { count: 2, last: 3030 });
    pod("mounted").warning(3000, "FailedMount", 'MountVolume.SetUp failed for volume "tls" : secret "tls" not found', {
      count: 6,
      last: 3030,
    });
    pod("slow-starter").warning(3000, "Unhealthy", say.PROBE_TIMEOUT, { count: 12, last: 3060 });
    pod("leaving")
      .terminating(NOW - 200, 600)
      .warning(NOW - 200, "Unhealthy", say.PROBE_TIMEOUT, { count: 30, last: NOW });
    pod("sandboxed").warning(3000, "FailedCreatePodSandBox", "Failed to create pod sandbox: pod was already deleted");
    pod("candidate").container("app").log.repeat(3000, 3170, 10, "error retrieving resource lock shop/lock: EOF");
    pod("new", NOW - 60)
      .container("app")
      .waiting("ContainerCreating");
    pod("warming")
      .container("app")
      .unready(NOW - 60);
    cluster
      .pod("shop", "surge", { started: NOW - 150 })
      .unschedulable("0/3 nodes are available: 3 node(s) didn't match pod anti-affinity rules.");
    cluster.deployment("shop", "rolling").unavailable(NOW - 60);
    expect(verdictsOf(await analyse(cluster))).toEqual(
      Array(4).fill(expect.stringMatching(/^info active .* for only/)),
    );
  });
});

describe("failures that no rule explains", () => {
  it("each still get a finding that says where the evidence ends", async () => {
    const cluster = new Scenario();
    const pod = (name: string) => cluster.pod("shop", name, { node: "worker-0", started: 3000 });
    crashLoops(pod("looping"), 3000, "licence file has expired");
    pod("failed").container("job").exited({ from: 3000, to: 3100, message: "error: no such table" });
    pod("waiting").container("app").waiting("CreateContainerError", "the runtime is confused");
    pod("unready").container("app").unready(3000);
    pod("held").terminating(3000);
    cluster.deployment("shop", "empty").unavailable(3000);
    const { findings, chains } = await analyse(cluster);
    expect(chains.flat().sort()).toEqual([
      "container-failed",
      "crash-loop",
      "pod-not-starting",
      "pod-stuck-terminating",
      "pod-unready",
      "workload-unavailable",
    ]);
    for (const finding of findings) {
      expect(finding).toMatchObject({
        severity: "warning",
        status: "active",
        evidenceEnds: expect.stringContaining("Collect"),
      });
    }
  });
});

describe("a crash loop", () => {
  it("ends on the panic, and is caused by a liveness probe only if the container was killed", async () => {
    const cluster = new Scenario();
    const liveness = say.PROBE_TIMEOUT.replace("Readiness", "Liveness");
    for (const [name, exitCode] of Object.entries({ hung: 137, panicking: 2 })) {
      const pod = cluster
        .pod(name, name, { node: "worker-0" })
        .warning(4000, "Unhealthy", liveness, { count: 60, last: NOW - 100 });
      const { previousLog } = pod.container("app").crashLooping(4000, { from: NOW - 130, to: NOW - 90, exitCode });
      if (exitCode === 2)
        previousLog.raw(NOW - 90, "panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nmain.main()");
    }
    const analysis = await analyse(cluster);
    expect(analysis.chains.sort()).toEqual([
      ["crash-loop", "probe-failing"],
      ["probe-failing", "crash-loop"],
    ]);
    const panic = analysis.findings.find(({ chain }) => chain[0]?.signal === "crash-loop");
    expect(panic?.explanation).toContain("panic: assignment to entry in nil map");
  });
});

describe("lost leases", () => {
  it("point to the API when controllers on several nodes lose theirs together", async () => {
    const cluster = new Scenario();
    for (const [at, name] of ["backup", "queue", "mesh"].entries()) {
      losesLease(cluster, `${name}-together`, `worker-${at}`, 2000 + 10 * at);
      losesLease(cluster, `${name}-one-node`, "worker-0", 3000 + 10 * at);
      losesLease(cluster, `${name}-apart`, `worker-${at}`, 4000 + 600 * at);
    }
    const analysis = await analyse(cluster);
    const together = analysis
      .signals("leases-lost-together")
      .map(({ names }) => names.map(({ namespace }) => namespace));
    expect(together).toEqual([["backup-together", "queue-together", "mesh-together"]]);
    expect(analysis.effectsOf("leases-lost-together")).toContain("container-failed");
  });
});

describe("a lease that cannot be read", () => {
  it("is a fault once that goes on, and follows from the pod's failure to reach the API", async () => {
    const cluster = new Scenario();
    const error =
      'Get "https://172.30.0.1:443/api/v1/namespaces/shop/configmaps/lock": dial tcp 172.30.0.1:443: i/o timeout';
    const { log } = cluster.pod("shop", "operator-x2k4q", { node: "worker-0" }).container("manager");
    log.repeat(5000, NOW, 60, `error retrieving resource lock shop/lock: ${error}`);
    const { chains, findings } = await analyse(cluster);
    expect(chains).toEqual([["api-service-unreachable", "leader-election-lost"]]);
    expect(findings[0]).toMatchObject({ severity: "warning", status: "active" });
  });
});

describe("a failing image pull", () => {
  it("is told by its tail, once for each registry and cause", async () => {
    const cluster = new Scenario();
    const tails = [
      ["a.example.com", "reading manifest 2 in a.example.com/cart: manifest unknown"],
      ["a.example.com", "reading manifest 3 in a.example.com/cart: manifest unknown"],
      ["b.example.com", "unauthorized: authentication required"],
      ["c.example.com", "toomanyrequests: You have reached your pull rate limit"],
      [
        "d.example.com",
        'pinging container registry d.example.com: Get "https://d.example.com/v2/": x509: certificate signed by unknown authority',
      ],
      [
        "e.example.com",
        'pinging container registry e.example.com: Get "https://e.example.com/v2/": dial tcp 203.0.113.7:443: i/o timeout',
      ],
      [
        "f.example.com",
        "pinging container registry f.example.com: dial tcp: lookup f.example.com on 10.0.0.2:53: no such host",
      ],
    ];
    for (const [at, [registry, tail]] of tails.entries()) {
      const pod = cluster.pod("shop", `app${at}`, { node: "worker-0", started: 4000 + at });
      pod.container("app").waiting("ImagePullBackOff", `Back-off pulling image "${registry}/cart:2"`);
      pod.warning(4010, "Failed", `Failed to pull image "${registry}/cart:2": ${tail}`);
    }
    const { findings } = await analyse(cluster);
    expect(findings.map(({ title }) => /because (.*?) \(/.exec(title)?.[1]).sort()).toEqual([
      "c.example.com limits the rate of its requests",
      "e.example.com cannot be reached in time",
      "the certificate of d.example.com is not signed by a trusted authority",
      "the name f.example.com does not resolve",
      "the registry a.example.com does not have the image",
      "the registry b.example.com refuses the pull secret, or got no credentials",
    ]);
  });
});

describe("a pod that cannot be scheduled", () => {
  it("is blamed on a down node only if the scheduler says so and the node would suit it", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").silent(4000);
    const tainted =
      "0/6 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }, 5 Insufficient cpu.";
    const pending = (name: string, message: string) =>
      cluster.pod("shop", name, { started: 4300 }).unschedulable(message);
    pending("displaced", tainted);
    pending("for-masters", tainted).set({ spec: { nodeSelector: { "node-role.kubernetes.io/master": "" } } });
    pending("unbound", "0/6 nodes are available: pod has unbound immediate PersistentVolumeClaims.");
    const { findings } = await analyse(cluster);
    expect(findings[0]?.chain.map(({ object }) => object?.name)).toEqual(["worker-0", "displaced"]);
    expect(findings).toHaveLength(3);
  });
});

describe("a webhook that is down", () => {
  it("is not blamed on a failing pod that its service does not select", async () => {
    const cluster = new Scenario();
    cluster.object("v1", "Service", "operators", "policy").set({ spec: { selector: { app: "policy" } } });
    crashLoops(
      cluster.pod("operators", "backup-x2k4q", { node: "worker-0" }).labels({ app: "backup" }),
      4000,
      "no bucket",
    );
    const message = `MutatingAdmissionWebhookConfigurationDegraded: mutate.example.com: dial tcp 172.30.9.9:443: connect: connection refused`;
    cluster.operator("kube-apiserver").degraded(4120, "WebhookServiceConnectionError", message);
    const error = `Error creating: ${say.webhookError("mutate.example.com", "policy", "operators")}`;
    cluster
      .object("apps/v1", "ReplicaSet", "shop", "cart-7d9c8b6f5")
      .warning(4010, "FailedCreate", error, { count: 18, last: NOW - 100 });
    expect((await analyse(cluster)).chains).toEqual([
      ["service-broken", "webhook-down", "operator-degraded", "workload-unavailable"],
      ["crash-loop"],
    ]);
  });
});

describe("a volume that is held elsewhere", () => {
  it("is traced to a down node, unless its holder runs on a healthy one", async () => {
    const cluster = new Scenario();
    cluster.node("worker-0").silent(4000);
    for (const [name, node] of Object.entries({ ledger: "worker-0", mail: "worker-2" })) {
      cluster.pod("shop", `${name}-old`, { node });
      const pod = cluster.pod("shop", `${name}-new`, { node: "worker-1", started: 4300 });
      pod.container("app").waiting("ContainerCreating");
      pod.warning(
        4301,
        "FailedAttachVolume",
        `Multi-Attach error for volume "pvc-7f3a" Volume is already used by pod(s) ${name}-old`,
      );
    }
    const { findings, chains } = await analyse(cluster);
    expect(chains).toEqual([
      ["node-down", "volume-stuck", "pod-not-starting"],
      ["volume-stuck", "pod-not-starting"],
    ]);
    expect(findings[0]?.chain[1]).toMatchObject({ object: { name: "ledger-new" }, confidence: "high" });
  });
});

describe("an event storm", () => {
  it("takes over 20 quick repeats, counting those that were combined", async () => {
    const cluster = new Scenario();
    const operator = cluster.deployment("shop", "operator");
    operator.event(3000, "Twenty", "Updated ConfigMap/config", { count: 20, last: 3100 });
    operator.event(3000, "TwentyOne", "Updated ConfigMap/config", { count: 21, last: 3100 });
    operator.event(3000, "Combined", "(combined from similar events): Updated Secret/token-4", {
      count: 12,
      last: 3100,
    });
    operator.event(-80_000, "Hourly", "Rotated the key", { count: 24, last: 3100 });
    operator.event(5000, "Heavy", "Updated Secret/token", { count: 9000, last: 6000 });
    etcdLog(cluster, "master-0")
      .repeat(3010, 3110, 5, say.slowApply("900ms"), "raw")
      .repeat(5100, 6000, 20, say.slowApply("900ms"), "raw");
    const analysis = await analyse(cluster);
    expect(analysis.signals("event-storm").map(({ details }) => details.reason)).toEqual([
      "Combined",
      "Heavy",
      "TwentyOne",
    ]);
    expect(linksOf(analysis)).toEqual(["event-storm > etcd-requests-slow"]);
  });
});

it("pods that cannot pull one image are one finding, even where no error says why", async () => {
  const cluster = new Scenario();
  for (const [name, image] of [
    ["cart", "base:2"],
    ["till", "base:2"],
    ["mail", "mail:1"],
  ]) {
    const pod = cluster.pod(name, name, { node: "worker-0", started: 3000 });
    pod.container(name).waiting("ImagePullBackOff", `Back-off pulling image "quay.io/shop/${image}"`);
  }
  const { findings } = await analyse(cluster);
  expect(findings.map(({ occurrences }) => occurrences).sort()).toEqual([1, 2]);
});
