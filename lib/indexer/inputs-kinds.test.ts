import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { type Files, under } from "../archive/testing/pack";
import { ocYaml } from "../parse/yaml/testing/oc-yaml";
import { exampleFiles } from "../scenario";
import { edited, essenceOf, findingsOf, json, linesOf, opened, parsed, renamed } from "./testing/uploads";

const GATHER = exampleFiles("broken");
const OBJECTS: any[] = Object.entries(GATHER)
  .filter(([path]) => path.endsWith(".yaml") && !path.includes("/pods/"))
  .flatMap(([, text]) => parsed(text).items ?? parsed(text));
const LOGS = Object.entries(GATHER).flatMap(([path, text]) => {
  const [, namespace, pod, container, run] =
    /namespaces\/(.+)\/pods\/(.+)\/.+\/(.+)\/logs\/(\w+)\.log$/.exec(path) ?? [];
  return run && text
    ? [{ namespace, pod, container, previous: run === "previous", text, bare: text.replace(/^\S+ /gm, "") }]
    : [];
});
const NAMESPACES = [...new Set(OBJECTS.flatMap((object) => object.metadata.namespace ?? []))];
const BROKEN_NODE = "harbor-master-1";

function ofKind(kind: string, namespace?: string) {
  return OBJECTS.filter((object) => object.kind === kind && (!namespace || object.metadata.namespace === namespace));
}

function list(items: unknown[]) {
  return json({ apiVersion: "v1", items, kind: "List" });
}

/** As client-go serialises a typed list: the items state no type. */
function typedList(kind: string, namespace?: string) {
  return json({
    kind: `${kind}List`,
    apiVersion: "v1",
    items: ofKind(kind, namespace).map(({ kind, apiVersion, ...item }) => item),
  });
}

function filesOf<Item>(items: Item[], file: (item: Item) => [string, string | Buffer]): Files {
  return Object.fromEntries(items.map(file));
}

/** The same incident, told by another collector, must give the same objects, log lines and root cause. */
async function expectIncident(files: Files, layout: string, operators: number) {
  const built = await opened(files);
  const counts = { nodes: 6, pods: ofKind("Pod").length, events: ofKind("Event").length, operators };
  expect(built.manifest).toMatchObject({ counts, problems: [], clusters: [{}] });
  expect(built.manifest.layouts.map(({ kind }) => kind)).toEqual([layout]);
  expect(
    (await linesOf(built)).filter((line) => line.level === "fatal" && line.namespace === "openshift-kube-apiserver"),
  ).toMatchObject([
    {
      time: expect.stringMatching(/^2025-03-04T09:17:25/),
      node: BROKEN_NODE,
      pod: `installer-7-${BROKEN_NODE}`,
      container: "installer",
    },
  ]);
  expect((await findingsOf(built)).map(({ chain }) => `${chain[0].node} ${chain[0].summary}`)).toContainEqual(
    expect.stringMatching(/^harbor-master-1 .*(?:SDN|sdn|network)/),
  );
}

describe("every kind of archive", { timeout: 30_000 }, () => {
  it("oc adm inspect", () =>
    expectIncident(
      renamed(
        edited(GATHER, /host_service_logs|monitoring\/prom/, () => null),
        (path) => path.replace(/^[^/]+\/[^/]+/, "inspect.local.5"),
      ),
      "must-gather",
      11,
    ));

  it("CI gather-extra", () =>
    expectIncident(
      under("artifacts/e2e/gather-extra/artifacts", {
        ...filesOf(["Pod", "Node", "ClusterOperator"], (kind) => [`${kind.toLowerCase()}s.json`, list(ofKind(kind))]),
        "clusterversion.json": list(ofKind("ClusterVersion")),
        "events.json.gz": gzipSync(list(ofKind("Event"))),
        ...filesOf(LOGS, (log) => [
          `pods/${log.namespace}_${log.pod}_${log.container}${log.previous ? "_previous" : ""}.log`,
          log.bare,
        ]),
        [`nodes/${BROKEN_NODE}/journal`]: gzipSync("Mar 04 09:17:00.000001 localhost kernel: Linux version 5\n"),
      }),
      "ci-gather",
      11,
    ));

  it("kubectl cluster-info dump", () => {
    const section = ({ container, namespace, pod, bare }: (typeof LOGS)[number]) =>
      ["START", "END"]
        .map((end) => `==== ${end} logs for container ${container} of pod ${namespace}/${pod} ====\n`)
        .join(bare);
    return expectIncident(
      under("dump", {
        "nodes.json": typedList("Node"),
        ...filesOf(NAMESPACES, (namespace) => [`${namespace}/pods.json`, typedList("Pod", namespace)]),
        ...filesOf(NAMESPACES, (namespace) => [`${namespace}/events.json`, typedList("Event", namespace)]),
        ...filesOf(
          LOGS.filter((log) => !log.previous),
          (log) => [`${log.namespace}/${log.pod}/logs.txt`, section(log)],
        ),
      }),
      "cluster-info-dump",
      0,
    );
  });

  it.each([
    ["JSON", (text: string) => `${text}\n`],
    ["YAML", (text: string) => `---\n${ocYaml(JSON.parse(text))}`],
  ])("kubectl cluster-info dump on standard output, as %s", (_, write) => {
    const sections = NAMESPACES.flatMap((namespace) => [
      ...["Event", "DaemonSet", "Pod"].map((kind) => write(typedList(kind, namespace))),
      ...LOGS.filter((log) => log.namespace === namespace && !log.previous).map(({ pod, container, bare }) => {
        const name = `logs for container ${container} of pod ${namespace}/${pod} ====\n`;
        return `==== START ${name}${bare}{"kind":"Pod","metadata":{"name":"only-logged"}}\n==== END ${name}`;
      }),
    ]);
    return expectIncident({ "dump.txt": write(typedList("Node")) + sections.join("") }, "loose", 0);
  });

  it("troubleshoot.sh bundle", () =>
    expectIncident(
      under("support-bundle/cluster-resources", {
        "nodes.json": typedList("Node"),
        ...filesOf(NAMESPACES, (namespace) => [`pods/${namespace}.json`, typedList("Pod", namespace)]),
        // Older collectors write a bare array.
        ...filesOf(NAMESPACES, (namespace) => [
          `events/${namespace}.json`,
          json(JSON.parse(typedList("Event", namespace)).items),
        ]),
        ...filesOf(LOGS, (log) => [
          `pods/logs/${log.namespace}/${log.pod}/${log.container}${log.previous ? "-previous" : ""}.log`,
          log.bare,
        ]),
      }),
      "troubleshoot",
      0,
    ));

  it("installer bundle with container ids, addresses for folders and a root", () => {
    const containers = LOGS.flatMap((log, i) => {
      const { status } = ofKind("Pod").find((pod) => pod.metadata.name === log.pod);
      const stem = `control-plane/${status.hostIP}/containers/${log.container}-${String(i).padStart(64, "0")}`;
      const labels = {
        "io.kubernetes.pod.name": log.pod,
        "io.kubernetes.pod.namespace": log.namespace,
        "io.kubernetes.container.name": log.container,
      };
      return [
        [`${stem}.log`, log.bare],
        [`${stem}.inspect`, json({ status: { labels } })],
      ];
    });
    const resources = filesOf(["Pod", "Node", "Event", "ClusterOperator"], (kind) => [
      `resources/${kind.toLowerCase()}s.json`,
      list(ofKind(kind)),
    ]);
    const rendered = {
      "rendered-assets/openshift/bootstrap-manifests/etcd-pod.yaml": json({
        apiVersion: "v1",
        kind: "Pod",
        metadata: { name: "etcd" },
      }),
    };
    return expectIncident(
      under("log-bundle-20250304101000", { ...resources, ...rendered, ...Object.fromEntries(containers) }),
      "installer-bundle",
      11,
    );
  });

  it("loose files: oc get, and oc logs saved under the pod's name", () =>
    expectIncident(
      {
        "everything.txt": list(OBJECTS),
        ...filesOf(
          LOGS.filter((log) => /^openshift-(?:sdn|kube-apiserver)$/.test(log.namespace!)),
          (log) => [`${log.namespace}/${log.pod}.log`, log.bare],
        ),
      },
      "loose",
      11,
    ));

  it("an obfuscated gather gives the same findings", async () => {
    const hide = (text: string) =>
      text
        .replace(/\b\d+\.\d+\.(\d+)\.(\d+)\b/g, (_, c, d) => `x-ipv4-${`${c}${d}`.padStart(10, "0")}-x`)
        .replace(/harbor-master-(\d)/g, "ip-x-ipv4-000000121$1-x")
        .replaceAll("example.com", "domain0000000001");
    const shapes = async (files: Files, map = (text: string) => text) =>
      (await essenceOf(await opened(files))).findings.map(({ severity, status, confidence, chain }) => [
        severity,
        status,
        confidence,
        chain.map((link: any) => [link.start, link.node && map(link.node), link.causedBy]),
      ]);
    expect(
      await shapes({
        ...renamed(edited(GATHER, /./, hide), hide),
        "watermark.txt": "2031-01-01 00:00:00 +0000 UTC\nv0.0.4\n",
      }),
    ).toEqual(await shapes(GATHER, hide));
  });

  it("Insights", async () => {
    const bare = ({ kind, apiVersion, ...object }: any) => json(object);
    const event = {
      namespace: "shop",
      lastTimestamp: "2025-03-04T10:09:00Z",
      reason: "BackOff",
      message: "Back-off restarting",
      type: "Warning",
    };
    const built = await opened({
      "config/version.json": bare(ofKind("ClusterVersion")[0]),
      ...filesOf(ofKind("ClusterOperator"), (operator) => [
        `config/clusteroperator/${operator.metadata.name}.json`,
        bare(operator),
      ]),
      ...filesOf(ofKind("Node"), (node) => [`config/node/${node.metadata.name}.json`, bare(node)]),
      "events/shop.json": json({ items: [event] }),
      [`config/pod/openshift-etcd/logs/etcd-${BROKEN_NODE}/etcd_previous.log`]: "2025-03-04T10:00:00Z slow fdatasync\n",
    });
    expect(built.manifest).toMatchObject({
      problems: [],
      cluster: { version: "4.12.8" },
      counts: { nodes: 6, operators: 11, events: 1 },
    });
    expect(built.snapshot.sources).toMatchObject([
      { node: BROKEN_NODE, container: "etcd", run: "previous", excerpt: true },
    ]);
    expect((await findingsOf(built))[0]).toMatchObject({ status: "active", severity: "critical" });
  });

  it("agent gather", async () => {
    const message = Buffer.from("\x1b[31mhost is not ready\x1b[0m\nsecond line");
    const length = Buffer.alloc(8);
    length.writeUInt32LE(message.length);
    const fields = "__REALTIME_TIMESTAMP=1741082400000001\n_HOSTNAME=node-0\n_SYSTEMD_UNIT=agent.service\n";
    const journal = [
      `__CURSOR=a\n${fields}PRIORITY=6\nMESSAGE=Registered\n\n__CURSOR=b\n${fields}PRIORITY=3\nMESSAGE\n`,
      length,
      message,
      "\n\n",
    ];
    const built = await opened({
      "agent-gather/journal.export": Buffer.concat(journal.map((piece) => Buffer.from(piece))),
    });
    const lines = await linesOf(built);
    expect(lines.slice(0, 2)).toMatchObject([
      {
        time: "2025-03-04T10:00:00.000001Z",
        node: "node-0",
        level: "info",
        line: 6,
        text: expect.stringContaining("Registered"),
      },
      { node: "node-0", level: "error", line: 14, text: expect.stringContaining("agent: host is not ready") },
    ]);
    expect(lines.at(-1)!.text).toContain("second line");
  });

  it.each([
    [{ "date/date": "Mon Dec 31 23:40:00 EST 2018\n" }, "2019-01-01T04:30:00Z"],
    [
      { "date/date": "Mon 31 Dec 2018 11:40:00 PM IST\n", "date/date_--utc": "Mon 31 Dec 2018 06:10:02 PM UTC\n" },
      "2018-12-31T18:00:00Z",
    ],
    [
      {
        "systemd/timedatectl": "Local time: Mon 2018-12-31 23:40:00 CST\nUniversal time: Mon 2018-12-31 15:40:00 UTC\n",
      },
      "2018-12-31T15:30:00Z",
    ],
  ])("sosreport, in the host's zone, each line once (%o)", async (dates, time) => {
    const line =
      "Dec 31 23:30:00 app-1.example.com atomic-openshift-node[7]: E1231 23:30:00.000000 7 kubelet.go:1] PLEG is not healthy\n";
    const built = await opened(
      under("sosreport-app-1-2018-12-31-abcdefg", {
        ...under("sos_commands", dates),
        "sos_commands/origin/journalctl_--no-pager_--unit_atomic-openshift-node": line,
        "sos_commands/logs/journalctl_--no-pager_--boot": line,
        "var/log/messages": line,
        "proc/meminfo": "MemTotal: 1 kB\n",
      }),
    );
    expect(await linesOf(built)).toMatchObject([
      { time, level: "error", node: "app-1.example.com", unit: "atomic-openshift-node" },
    ]);
    expect(built.manifest.assumptions).toEqual([]);
  });

  it("audit logs", async () => {
    const at = "2025-03-04T09:00:00.000123Z";
    const record = {
      kind: "Event",
      apiVersion: "audit.k8s.io/v1",
      level: "Metadata",
      auditID: "1",
      stage: "ResponseComplete",
      verb: "delete",
      user: { username: "kube:admin" },
      objectRef: { resource: "pods" },
      responseStatus: { metadata: {}, code: 403 },
      requestReceivedTimestamp: at,
      stageTimestamp: at,
    };
    const text = JSON.stringify(record);
    const built = await opened({
      "audit_logs/kube-apiserver/m-0-audit.log.gz": gzipSync(`${text}\n`),
      "saved.json": `${text}\n`,
      "node-logs.txt": `m-1 ${text}\n`,
    });
    const lines = (await linesOf(built)).map((line) => `${line.kind} ${line.time} ${line.level} ${line.node}`);
    expect(lines.sort()).toEqual(["m-0", "m-1", null].map((node) => `audit ${at} warning ${node}`));
    expect([built.manifest.counts.events, built.snapshot.nodeNames]).toEqual([0, ["m-0", "m-1"]]);
  });
});
