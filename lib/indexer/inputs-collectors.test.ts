import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { placeEntry } from "../archive/layouts";
import { IntervalReader } from "../ingest/documents/interval-reader";
import { hostingIn } from "../model/hosting";
import { formatTime } from "../model/time";
import { text } from "./testing/read-logs";
import { findingsOf, json, linesOf, opened, timelineOf } from "./testing/uploads";

const STAMP = { timestamp: "2024-05-06 12:00:00.5 +0000 UTC m=+1.0\n" };
const FATAL = "F0506 11:57:00.000000       1 main.go:99] no signing key\n";
const CREATED = "2024-05-06T09:00:00Z";

const object = (apiVersion: string, kind: string, metadata: object, rest: object = {}) =>
  json({
    apiVersion,
    kind,
    metadata: { uid: JSON.stringify(metadata), creationTimestamp: CREATED, ...metadata },
    ...rest,
  });
const node = (name: string) => object("v1", "Node", { name });
const pod = (namespace: string, name: string, container: string, status: object = {}) =>
  object("v1", "Pod", { namespace, name }, { spec: { nodeName: "far-1", containers: [{ name: container }] }, status });
const under = (folder: string, files: Record<string, string | Buffer>) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

describe("a sosreport", () => {
  const SOS = "sosreport-edge-2024-05-06-abcdefg/sos_commands";

  test("of MicroShift gives its inspection, its version and its components' levels", async () => {
    const built = await opened(
      under(`${SOS}/microshift`, {
        ...STAMP,
        microshift_version: "MicroShift Version: 4.17.3\nBase OCP Version: 4.17.3\n",
        "cluster-scoped-resources/core/nodes/edge.yaml": node("edge"),
        "namespaces/shop/pods/web-0/web-0.yaml": pod("shop", "web-0", "app"),
        "namespaces/shop/pods/web-0/app/app/logs/previous.log": FATAL,
        "journalctl_--no-pager_--unit_microshift":
          "May 06 11:00:00 edge microshift[1]: kubelet W0506 11:00:00.000000 1 a.go:1] slow\n",
      }),
    );
    expect(built.manifest).toMatchObject({ counts: { nodes: 1, pods: 1 }, cluster: { version: "4.17.3" } });
    expect(await linesOf(built)).toMatchObject([
      { node: "edge", unit: "microshift", level: "warning", inferred: false },
      { pod: "web-0", container: "app", run: "previous" },
    ]);
  });

  test("gives the logs that it fetched from the API to their pods, wherever those run", async () => {
    const built = await opened(
      under(`${SOS}/openshift/namespaces/shop/pods`, {
        "web-0.yaml": pod("shop", "web-0", "app"),
        "podlogs/oc_logs_--namespace_shop_web-0_-p": FATAL,
        "podlogs/kubectl_--kubeconfig_.etc.admin.conf_logs_-n_shop_db-0_-c_sql": FATAL,
      }),
    );
    expect(built.index.sources).toMatchObject([
      { namespace: "shop", pod: "db-0", container: "sql", run: "current", node: null },
      { namespace: "shop", pod: "web-0", container: "app", run: "previous", node: "far-1" },
    ]);
  });
});

describe("a HyperShift dump", () => {
  const API = "kube-apiserver-7d9c6b5f4d-x2x7k";
  const looping = {
    name: "apply-bootstrap",
    restartCount: 9,
    state: { waiting: { reason: "CrashLoopBackOff" } },
    lastState: { terminated: { exitCode: 1, startedAt: "2024-05-06T11:56:00Z", finishedAt: "2024-05-06T11:57:01Z" } },
  };
  const dump = {
    ...STAMP,
    "namespaces/fleet/hypershift.openshift.io/hostedclusters/blue.yaml": object(
      "hypershift.openshift.io/v1beta1",
      "HostedCluster",
      { namespace: "fleet", name: "blue" },
      { status: { conditions: [{ type: "Available", status: "False", reason: "WaitingForAvailable" }] } },
    ),
    [`namespaces/fleet-blue/core/pods/${API}.yaml`]: pod("fleet-blue", API, "apply-bootstrap", {
      phase: "Running",
      containerStatuses: [looping],
    }),
    [`namespaces/fleet-blue/core/pods/logs/${API}-apply-bootstrap-previous.log`]: FATAL,
    "namespaces/fleet-blue/core/pods/odd-1-name.yaml": pod("fleet-blue", "odd-1-name", "main"),
    "namespaces/fleet-blue/core/pods/logs/odd-1-name-main.log": FATAL,
    "namespaces/fleet-blue/core/pods/logs/etcd-0-etcd-metrics.log": FATAL,
    "hostedcluster-blue/cluster-scoped-resources/core/nodes/guest-0.yaml": node("guest-0"),
    "hostedcluster-blue/worker.nodes.log": "May 06 11:50:00.000000 guest-0 kubenswrapper[1]: hello\n",
    "hostedcluster-blue/timestamp": STAMP.timestamp,
  };
  const hosting = { name: "blue", namespace: "fleet-blue", trouble: "Available=False (WaitingForAvailable)" };

  test("gives each log its pod and container, and takes no Deployment's pod for a static one", async () => {
    const built = await opened(dump);
    expect(built.index.sources.map(({ pod, container, run }) => [pod, container, run])).toEqual([
      ["etcd-0", "etcd-metrics", "current"],
      [API, "apply-bootstrap", "previous"],
      ["odd-1-name", "main", "current"],
    ]);
    const titles = (await findingsOf(built)).map(({ title }) => title).join("\n");
    expect(titles).toContain("no signing key");
    expect(titles).not.toMatch(/control plane pod/i);
    expect(hostingIn(built.manifest)).toEqual({ role: "management", ...hosting });
  });

  test("keeps the guest apart, however little it holds, and says where its control plane is", async () => {
    const built = await opened(dump, { cluster: "hostedcluster-blue" });
    expect(built.manifest.counts).toMatchObject({ nodes: 1, pods: 0 });
    expect(built.index.sources).toMatchObject([{ kind: "journal", node: "guest-0", zone: { basis: "archive" } }]);
    expect(hostingIn(built.manifest)).toEqual({ role: "guest", ...hosting });
  });
});

test("a Windows node's logs go by the name before each line, and their folder is the service", async () => {
  const built = await opened({
    ...STAMP,
    "host_service_logs/windows/log_files/kubelet/kubelet.log": text(
      "win-a E0506 11:00:00.000000    4120 controller.go:195] no lease\r",
      "win-b I0506 11:01:00.000000    4120 kubelet.go:1] well\r",
    ),
    "host_service_logs/windows/log_files/containerd/containerd.log":
      'win-a time="2024-05-06T11:02:00Z" level=warning msg="x"\n',
  });
  expect((await linesOf(built)).map(({ node, unit, level, time }) => [node, unit, level, time])).toEqual([
    ["win-a", "kubelet", "error", "2024-05-06T11:00:00Z"],
    ["win-b", "kubelet", "info", "2024-05-06T11:01:00Z"],
    ["win-a", "containerd", "warning", "2024-05-06T11:02:00Z"],
  ]);
  expect(built.snapshot.nodeNames).toEqual(["win-a", "win-b"]);
});

test("ODF's kernel and daemon logs belong to their nodes, and a kernel line that the journal has too counts once", async () => {
  const built = await opened({
    ...STAMP,
    "ceph_logs/kernel_w-0/kernel_w-0.gz": gzipSync(
      text(
        "2024-05-06T11:00:00.123456+0000 kernel: libceph: osd1 down",
        "2024-05-06T11:01:00.000000+0000 kernel: XFS (rbd0): gone",
      ),
    ),
    "ceph_logs/journal_w-0/journal_w-0.gz": gzipSync("May 06 11:00:00 w-0 kernel: libceph: osd1 down\n"),
    "ceph_logs/ceph_daemon_log_w-1/log/ceph-osd.1.log": "2024-05-06T11:02:00.000+0000 7f2 -1 osd.1 no heartbeat\n",
  });
  expect((await linesOf(built)).map(({ node, unit }) => [node, unit])).toEqual([
    ["w-0", "kernel"],
    ["w-0", "kernel"],
    ["w-1", "ceph-osd.1"],
  ]);
});

test.each([
  [
    "insights-2024-05-06-120000/namespaces/shop/pods/web-0/app/previous.log",
    {
      source: { kind: "container", namespace: "shop", pod: "web-0", container: "app", run: "previous", excerpt: true },
    },
  ],
  [
    "bootstrap/containers/bootstrap-control-plane/kube-apiserver.log",
    { source: { node: "bootstrap", container: "kube-apiserver" } },
  ],
  [
    "bootstrap/containers/bootstrap-control-plane/kube-apiserver-audit.log",
    { source: { kind: "audit", node: "bootstrap" } },
  ],
  [
    "machine_config_termination_logs/w-0/mco_daemon-x_uid/machine-config-daemon/0.log",
    { source: { node: "w-0", pod: "daemon-x" } },
  ],
  ["audit_logs/monitoring/metrics-server-x/audit.log", { source: { kind: "audit", pod: "metrics-server-x" } }],
  ["network_logs/ovnk_database_store.tar.gz/ovnk_database_store/ovnkube-node-x_nbdb", { role: "plain" }],
  ["monitoring/metrics/metrics.openmetrics", { role: "plain" }],
  ["nodes/w-0/sysinfo.log", { role: "unknown", source: { node: "w-0" } }],
])("places %s", (path, placement) => {
  expect(placeEntry(path)).toMatchObject(placement);
});

test("a bundle that is collected again adds only its new lines, though its containers have no pods", async () => {
  const path = "bootstrap/containers/etcd-0123456789abcdef.log";
  const built = await opened({
    [`log-bundle-20240506120000/${path}`]: FATAL,
    [`log-bundle-20240506121000/${path}`]: FATAL + FATAL.replace("11:57", "11:58"),
  });
  expect(built.manifest).toMatchObject({ counts: { logLines: 2 }, duplicateLines: 1 });
});

describe("CI's intervals", () => {
  const span = { from: "2024-05-06T11:00:00Z", to: "2024-05-06T11:10:00Z" };
  const interval = (level: string, source: string, keys: object, humanMessage: string, display?: true) => ({
    level,
    source,
    display,
    locator: { keys },
    message: { reason: "Seen", humanMessage },
    ...span,
  });
  const outage = interval("Error", "Disruption", { "backend-disruption-name": "kube-api" }, "stopped responding", true);
  const file = json({
    items: [
      outage,
      interval("Info", "NodeState", { node: "w-0" }, "draining", true),
      interval("Info", "PodState", { namespace: "shop", pod: "web-0" }, "routine"),
      {
        level: "Warning",
        locator: "ns/shop pod/web-0 node/w-0 container/app",
        message: "reason/NotReady since",
        ...span,
      },
    ],
  });

  test("are on the timeline once, in old and new form, citing their lines", async () => {
    const built = await opened({
      "junit/e2e-timelines_spyglass_20240506-110000.json": file,
      "junit/e2e-events_20240506-110000.json": json({ items: [outage] }),
    });
    const items = (await timelineOf(built)).filter(({ evidence }) => evidence[0]?.path.includes("spyglass"));
    expect(items.map(({ object, node, tone, label }) => [object.kind, object.name, node, tone, label])).toEqual([
      ["Disruption", "kube-api", null, "critical", "Seen"],
      ["Node", "w-0", "w-0", "neutral", "Seen"],
      ["Pod", "web-0", "w-0", "warning", "NotReady"],
    ]);
    expect([formatTime(items[0]!.start), formatTime(items[0]!.end!)]).toEqual([span.from, span.to]);
    expect(file.split("\n")[items[1]!.evidence[0]!.line - 1]).toContain('"draining"');
    const [stored] = await built.index.database.all<{ items: number }>(
      `SELECT count(*) AS items FROM '${built.index.dir}/timeline.parquet'`,
    );
    expect(stored?.items).toBe(3);
  });

  test("are the same in any pieces, and no cut or stray value breaks their reader", () => {
    const readAll = (whole: string, size: number) => {
      const reader = new IntervalReader("f");
      for (let at = 0; at < whole.length; at += size) reader.write(whole.slice(at, at + size));
      reader.end();
      return reader.intervals;
    };
    const all = readAll(file, file.length);
    const odd = fc.dictionary(fc.constantFrom("level", "locator", "message", "to", "source"), fc.jsonValue());
    fc.assert(
      fc.property(fc.nat(file.length), fc.integer({ min: 1, max: 300 }), odd, (cut, size, fields) => {
        const kept = readAll(file.slice(0, cut), size);
        expect(kept).toEqual(all.slice(0, kept.length));
        for (const { from, to } of readAll(json({ items: [{ ...outage, ...fields }] }), size))
          expect(to).toBeGreaterThanOrEqual(from);
      }),
      { seed: 7, numRuns: 200 },
    );
  });
});
