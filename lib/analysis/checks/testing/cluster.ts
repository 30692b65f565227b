import { gzipSync } from "node:zlib";
import { Scenario } from "../../../scenario";
import { certificate } from "./certificate";

const MCO = "machineconfiguration.openshift.io";
const OLM = "operators.coreos.com/v1alpha1";
const base64 = (text: string | Buffer) => Buffer.from(text).toString("base64");

export const HIDDEN_PASSWORD = "tr0ub4dor-and-3-horses";

function etcd(cluster: Scenario) {
  const members = [0, 1, 2].map((n) => ({ node: cluster.node(`master-${n}`), id: 100 + n }));
  const url = ({ node }: (typeof members)[number]) => `https://${node.address}:2379`;
  const info = (name: string, value: unknown) => cluster.file(`etcd_info/${name}.json`, JSON.stringify(value));
  info("member_list", { members: members.map((one) => ({ ID: one.id, name: one.node.name, clientURLs: [url(one)] })) });
  info(
    "endpoint_health",
    members.map((one) => ({ endpoint: url(one), health: true })),
  );
  const sizes = (id: number) => ({ dbSize: id === 100 ? 7e9 : 9e7, dbSizeInUse: 6.8e7 });
  info(
    "endpoint_status",
    members.map((one) => ({
      Endpoint: url(one),
      Status: { header: { member_id: one.id }, leader: 101, raftTerm: 9, ...sizes(one.id) },
    })),
  );
  const [first, second] = members.map(
    ({ node }) => cluster.pod("openshift-etcd", `etcd-${node.name}`, { node }).container("etcd").log,
  );
  ["200ms", "300.5ms", "1m2.5s"].forEach((took, n) => {
    first!.raw(
      600 + 60 * n,
      JSON.stringify({ level: "warn", msg: "apply request took too long", took, "expected-duration": "200ms" }),
    );
  });
  first!.raw(900, '{"level":"warn","msg":"slow fdatasync","took":"1.5s"}');
  second!.raw(
    600,
    'W | etcdserver: read-only range request "key" with result "size:4" took too long (150ms) to execute',
  );
  second!.raw(700, "I | mvcc: finished scheduled compaction at 77 (took 800µs)");
  second!.raw(800, "W | etcdserver: failed to send out heartbeat on time (exceeded the 100ms timeout for 12ms)");
  second!.raw(900, "raft.node: 65 lost leader 64 at term 8").raw(902, "raft.node: 65 elected leader 65 at term 9");
}

function certificates(cluster: Scenario) {
  const secret = (name: string, pem: string) =>
    cluster.object("v1", "Secret", "shop", name).set({ type: "kubernetes.io/tls", data: { "tls.crt": base64(pem) } });
  const authority = certificate("example-root", "2020-01-01", "2040-01-01");
  secret("expired", certificate("old.example.com", "2024-03-01", "2025-03-01", "example-root") + authority);
  secret("soon", certificate("shop.example.com", "2024-03-14", "2025-03-14", "example-root"));
  secret("signer", certificate("csr-signer_@1741000000", "2025-02-05", "2025-03-05"));
  const bundle = `# a comment\n${certificate("retired-root", "2010-01-01", "2020-01-01")}${authority}`;
  cluster.object("v1", "ConfigMap", "shop", "bundle").set({ data: { "ca-bundle.crt": bundle } });
  cluster
    .object("apiregistration.k8s.io/v1", "APIService", null, "v1.example")
    .set({ spec: { caBundle: base64(bundle) } });
}

function upgrade(cluster: Scenario) {
  cluster.operator("dns").condition("Upgradeable", false, 60, { message: "a deprecated setting is in use" });
  cluster
    .object("v1", "ConfigMap", "openshift-config-managed", "admin-gates")
    .set({ data: { "ack-4.12-api-removals": "Read this", "ack-4.11-old": "Past" } });
  cluster.object("v1", "ConfigMap", "openshift-config", "admin-acks");
  const counts = (name: string, username: string) => {
    const byUser = [{ username, userAgent: "tool/1.0", byVerb: [{ verb: "list", requestCount: 7 }] }];
    const last24h = [{ requestCount: 7, byNode: [{ nodeName: "10.0.0.10", byUser }] }];
    cluster
      .object("apiserver.openshift.io/v1", "APIRequestCount", null, name)
      .set({ status: { removedInRelease: "1.26", requestCount: 7, last24h } });
  };
  counts("flowschemas.v1beta1.flowcontrol", "system:serviceaccount:shop:legacy");
  counts("horizontalpodautoscalers.v2beta2.autoscaling", "system:kube-controller-manager");
  const budget = (name: string, expectedPods: number) =>
    cluster
      .object("policy/v1", "PodDisruptionBudget", "shop", name)
      .set({ status: { disruptionsAllowed: 0, expectedPods, currentHealthy: expectedPods, desiredHealthy: 1 } });
  budget("strict", 1);
  budget("idle", 0);
  cluster.pool("worker").set({ spec: { paused: true } });
}

function operators(cluster: Scenario) {
  cluster
    .object(OLM, "CatalogSource", "market", "certified")
    .set({ status: { connectionState: { lastObservedState: "READY" } } });
  cluster.object(OLM, "Subscription", "shop", "cache-sub").set({
    spec: { name: "cache", channel: "stable", source: "certified", sourceNamespace: "market" },
    status: { installedCSV: "cache.v1", installPlanRef: { name: "install-1" }, state: "AtLatestKnown" },
  });
  cluster
    .object(OLM, "InstallPlan", "shop", "install-1")
    .set({ status: { phase: "Failed", message: "a role is invalid" } });
  const annotations = { "olm.properties": '[{"type": "olm.maxOpenShiftVersion", "value": "4.12"}]' };
  for (const namespace of ["shop", "bank", "market"]) {
    const status = { phase: "Succeeded", reason: namespace === "shop" ? "InstallSucceeded" : "Copied" };
    cluster
      .object(OLM, "ClusterServiceVersion", namespace, "cache.v1")
      .set({ metadata: { annotations }, spec: { version: "1.0.0" }, status });
  }
}

function machineConfigs(cluster: Scenario) {
  const annotations = {
    [`${MCO}/currentConfig`]: "rendered-worker-a",
    [`${MCO}/desiredConfig`]: "rendered-worker-b",
    [`${MCO}/state`]: "Working",
  };
  cluster.node("worker-0").set({ metadata: { annotations } });
  const config = (name: string, pods: number, units: { name: string; contents: string }[]) => {
    const files = [
      {
        path: "/etc/kubelet.conf",
        mode: 420,
        contents: { source: `data:,${encodeURIComponent(`kind: Kubelet\nmaxPods: ${pods}\n`)}` },
      },
      {
        path: "/etc/motd",
        contents: { source: `data:;base64,${base64(gzipSync("Welcome, café\n"))}`, compression: "gzip" },
      },
      {
        path: "/etc/agent.conf",
        contents: {
          source: `data:,${[...`password=${HIDDEN_PASSWORD}\n`].map((one) => `%${one.charCodeAt(0).toString(16).padStart(2, "0")}`).join("")}`,
        },
      },
    ];
    cluster
      .object(`${MCO}/v1`, "MachineConfig", null, name)
      .set({ spec: { config: { storage: { files }, systemd: { units } } } });
  };
  config("rendered-worker-a", 250, []);
  config("rendered-worker-b", 500, [{ name: "tune.service", contents: "[Service]\n" }]);
}

function workloads(cluster: Scenario) {
  cluster.node("worker-0").set({ status: { allocatable: { cpu: "2", memory: "4Gi", pods: "250" } } });
  const asks = (name: string, cpu: string, more = {}) => ({
    name,
    resources: { requests: { cpu, memory: "1Gi" } },
    ...more,
  });
  const pod = (name: string, phase: string, labels: Record<string, string>, spec: object, podIP: string) =>
    cluster
      .object("v1", "Pod", "shop", name)
      .labels(labels)
      .set({ spec: { nodeName: "worker-0", ...spec }, status: { phase, podIP } });
  const probed = { readinessProbe: { httpGet: { path: "/ready", port: 8080 }, periodSeconds: 5 } };
  const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data" } }];
  const initContainers = [asks("proxy", "100m", { restartPolicy: "Always" }), asks("migrate", "1500m")];
  pod(
    "web-1",
    "Running",
    { app: "web", tier: "front" },
    { initContainers, containers: [asks("web", "500m", probed)], volumes },
    "10.128.0.7",
  );
  pod("web-2", "Running", { app: "web", tier: "canary" }, { containers: [asks("web", "250m")] }, "10.128.0.70");
  pod("batch", "Succeeded", {}, { containers: [asks("work", "2")] }, "10.128.0.7");
  cluster
    .object("v1", "Service", "shop", "web")
    .set({ spec: { selector: { app: "web", tier: "front" }, clusterIP: "172.30.0.9" } });
  cluster
    .object("route.openshift.io/v1", "Route", "shop", "www")
    .set({ spec: { host: "www.apps.example.com", to: { kind: "Service", name: "web" } } });
  cluster
    .object("v1", "PersistentVolumeClaim", "shop", "data")
    .set({ spec: { volumeName: "pv-1" }, status: { phase: "Bound" } });
  cluster.object("v1", "PersistentVolume", null, "pv-1");
  cluster.deployment("shop", "web");
  cluster
    .object("v1", "Pod", "shop", "web-1")
    .event(5, "AddedInterface", "Add eth0 [10.128.0.7/23] from ovn-kubernetes");
  cluster.file("notes.txt", `Asked about\n${"a long story ".repeat(200)}MAXPODS again\n`);
  const additionalPrinterColumns = [
    { name: "Size", jsonPath: ".spec.size" },
    { name: "Synced", jsonPath: '.status.conditions[?(@.type=="Synced")].status' },
  ];
  cluster
    .object("apiextensions.k8s.io/v1", "CustomResourceDefinition", null, "widgets.example.com")
    .set({ spec: { versions: [{ storage: true, additionalPrinterColumns }] } });
  for (const [name, size] of Object.entries({ big: 10, small: 9 }))
    cluster
      .object("example.com/v1", "Widget", "shop", name)
      .set({ spec: { size, maxPods: 3 } })
      .condition("Synced", true, 0);
}

function monitoring(cluster: Scenario) {
  const alert = {
    state: "firing",
    activeAt: cluster.clock.field(60),
    labels: { alertname: "DiskFilling", severity: "warning", device: "sda" },
  };
  const alerts = [
    { ...alert, annotations: { description: "A disk fills", runbook_url: "https://runbooks.example.com/disk" } },
    { ...alert, labels: { alertname: "Odd", severity: "info" }, annotations: { runbook_url: "javascript:alert(1)" } },
  ];
  cluster.file("monitoring/alerts.json", JSON.stringify({ data: { alerts } }));
  const target = (job: string, health: string, lastError: string) => ({
    labels: { job },
    scrapePool: job,
    scrapeUrl: `https://${job}/metrics`,
    lastError,
    health,
  });
  const targets = JSON.stringify({
    data: { activeTargets: [target("dns", "up", ""), target("web", "down", "connection refused")] },
  });
  for (const replica of [0, 1])
    cluster.file(`monitoring/prometheus/prometheus-k8s-${replica}/active-targets.json`, targets);
}

function audit(cluster: Scenario) {
  const entry = (at: number, username: string, verb: string, code: number, more = {}) =>
    JSON.stringify({
      ...{
        kind: "Event",
        apiVersion: "audit.k8s.io/v1",
        auditID: `id-${at}`,
        stage: "ResponseComplete",
        requestURI: "/api/v1/x",
        verb,
        user: { username },
      },
      ...{ sourceIPs: ["10.0.0.1"], userAgent: "tool/1.0", objectRef: { resource: "pods" }, responseStatus: { code } },
      ...{ requestReceivedTimestamp: cluster.clock.field(at), stageTimestamp: cluster.clock.field(at + 1), ...more },
    });
  const lines = [
    ...Array.from({ length: 8 }, (_, n) => entry(100 + 30 * n, "robot", "list", n === 0 ? 429 : 200)),
    entry(400, "ann", "patch", 200, { objectRef: { resource: "services", namespace: "shop", name: "web" } }),
    entry(410, "bob", "watch", 200, { stage: "ResponseStarted" }),
    entry(410, "bob", "watch", 200, { stageTimestamp: cluster.clock.field(900) }),
  ];
  cluster.file("audit_logs/kube-apiserver/master-0-audit.log", `${lines.join("\n")}\n`);
}

/** A cluster, collected on 2025-03-04 at noon, with something to find in every area. */
export function checkedCluster() {
  const cluster = new Scenario();
  cluster.node("worker-0");
  for (const add of [etcd, certificates, upgrade, operators, machineConfigs, workloads, monitoring, audit])
    add(cluster);
  return cluster.mustGather();
}
