import { beforeAll, expect, test } from "vitest";
import { Scenario } from "../scenario";
import { startApi, type TestApi } from "./testing";

const COLLECTOR = "openshift-must-gather-x7k2p";

/** Each state is on an object of its own, which the well cluster has too. */
function cluster(sick: boolean) {
  const cluster = new Scenario();
  const [net, disk, cordoned] = ["net", "disk", "cordoned"].map((name) => cluster.node(name));
  const pod = (name: string, namespace = "shop") => cluster.pod(namespace, name, { node: "worker-0" });
  const [failed, pulling, collector] = [pod("failed"), pod("pulling"), pod("gather", COLLECTOR)];
  const operator = cluster.operator("dns");
  if (!sick) return cluster.mustGather();
  net!.condition("NetworkUnavailable", true, 600);
  disk!.condition("DiskPressure", true, 600);
  cordoned!.cordoned(600);
  failed.container("app").exited({ from: 0, to: 600 });
  pulling.container("app").waiting("ImagePullBackOff");
  collector.container("app").unready(600);
  operator.condition("Available", "Unknown", 600);
  cluster.version().failing(600, "Broken", "it failed");
  cluster.object("operator.openshift.io/v1", "Etcd", null, "cluster").condition("EtcdMembersDegraded", true, 600);
  cluster.object("apiregistration.k8s.io/v1", "APIService", null, "v1.example").condition("Available", false, 600);
  cluster.object("certificates.k8s.io/v1", "CertificateSigningRequest", null, "csr-1").set({ status: {} });
  cluster.object("ceph.rook.io/v1", "CephCluster", "odf", "ceph").set({ status: { ceph: { health: "HEALTH_ERR" } } });
  const restarted = pod("restarted");
  restarted.container("setup", { init: true }).restarted({ from: 0, to: 1 }, 9).exited({ from: 1, to: 2, exitCode: 0 });
  restarted.container("app").crashLooping(600, { from: 700, to: 710 }, 3);
  return cluster.mustGather();
}

let api: TestApi;
let archive: string;
let overview: any;
let differences: any[];

beforeAll(async () => {
  api = await startApi();
  const [well, sick] = [await api.upload(cluster(false)), await api.upload(cluster(true))];
  archive = `/archives/${sick.id}`;
  overview = await api.get(`${archive}/overview`);
  const rows = (await api.get(`/compare?a=${well.id}&b=${sick.id}`)).differences;
  differences = rows.flatMap((row: any) => [row, ...row.members]).filter(({ area }: any) => area === "health");
});

const named = (rows: any[], name: string) => rows.find((row) => row.name === name);
const table = async (query: string) => (await api.get(`${archive}/resources?${query}`)).resources;

test.each([
  ["Node", "net", "critical"],
  ["Node", "disk", "warning"],
  ["Node", "cordoned", "info"],
  ["Pod", "failed", "warning"],
  ["Pod", "pulling", "critical"],
  ["ClusterOperator", "dns", "warning"],
  ["Pod", "gather", "info"],
])("every view calls %s %s %s", async (kind, name, level) => {
  const { items } = await api.get(`${archive}/timeline?kind=${kind}`);
  const severities = items.filter(({ object }: any) => object.name === name).map(({ severity }: any) => severity);
  const compared = differences.find(({ subject }) =>
    new RegExp(`^(Node|Operator|Pods of) (\\S+/)?${name}$`).test(subject),
  );
  const leftOut = name === "gather";
  expect({
    overview: named([...overview.nodes, ...overview.operators, ...overview.unhealthyPods], name)?.health,
    comparison: compared?.severity,
    table: named(await table(`kind=${kind}`), name).health.level,
    filtered: named(await table(`kind=${kind}&unhealthy=true`), name) !== undefined,
    timeline: ["critical", "warning", "info"].find((severity) => severities.includes(severity)),
  }).toEqual({
    overview: leftOut ? undefined : level,
    comparison: leftOut ? undefined : level,
    table: level,
    filtered: level !== "info",
    timeline: level,
  });
});

test.each(["ClusterVersion", "Etcd", "APIService", "CertificateSigningRequest", "CephCluster"])(
  "Unhealthy lists the unwell %s, and its page says why",
  async (kind) => {
    const [row, ...others] = await table(`kind=${kind}&unhealthy=true`);
    expect(others).toEqual([]);
    const { ailments } = await api.get(`${archive}/resource?kind=${kind}&name=${row.name}`);
    expect(ailments[0].level).toBe(row.health.level);
  },
);

test("the overview counts restarts as kubectl does", () => {
  expect(named(overview.unhealthyPods, "restarted").restarts).toBe(3);
});
