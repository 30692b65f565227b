import { beforeAll, describe, expect, test } from "vitest";
import { checkedCluster, HIDDEN_PASSWORD } from "../../analysis/checks/testing/cluster";
import type { Check } from "../../model/api/checks";
import { Scenario } from "../../scenario";
import { startApi, type TestApi } from "../testing";

const files = checkedCluster();
let api: TestApi;
let id: string;
let bare: string;
let checks: Record<string, Check>;

const get = (path: string, archive = id) => api.get(`/archives/${archive}/${path}`);

beforeAll(async () => {
  api = await startApi();
  ({ id } = await api.upload(files));
  checks = Object.fromEntries((await get("checks")).checks.map((check: Check) => [check.id, check]));
  const cluster = new Scenario();
  cluster.operator("dns");
  cluster.pool("worker").set({ spec: { paused: true } });
  cluster.node("worker-0");
  const counts = Object.entries(files).filter(
    ([path]) => path.includes("apirequestcount") && path.includes("horizontal"),
  );
  bare = (await api.upload({ ...cluster.mustGather(), ...Object.fromEntries(counts) })).id;
});

test.each([
  ["etcd-members", "passed", "3 members answered, and master-1 leads"],
  ["etcd-size", "warning", "master-0 is 7.0 GB with 68.0 MB in use, 81%"],
  ["etcd-speed", "warning", "1 slow disk sync, the longest of 1.5 s"],
  ["certificate-expiry", "failed", "shop/expired: CN=old.example.com expired 3 d before collection. And 1 other."],
  ["upgradeable", "warning", "dns: Upgradeable=False: a deprecated setting is in use."],
  ["upgrade-gates", "warning", /ack-4.12-api-removals has not been acknowledged.$/],
  ["removed-apis", "warning", /flowschemas.*1.26, and still called by system:serviceaccount:shop:legacy.$/],
  ["disruption-budgets", "warning", /shop\/strict: Allows no eviction.*for ever.$/],
  ["paused-pools", "warning", "worker: Paused"],
  ["pending-csrs", "unknown", "has no CertificateSigningRequest"],
  ["operator-ceilings", "warning", /shop\/cache.v1: Runs on OpenShift 4.12 at most.*version.$/],
  ["operator-installs", "failed", "install-1: Failed: a role is invalid."],
  ["catalog-sources", "passed", "1 catalog"],
  ["node-capacity", "warning", "worker-0: Its pods claim at least 93% of its CPU"],
  ["node-configs", "warning", "should have rendered-worker-b"],
  ["api-errors", "warning", "Of 10 requests in the audit logs, 1 was throttled"],
  ["firing-alerts", "warning", "DiskFilling fires: A disk fills."],
  ["scrape-targets", "warning", /web at https:\/\/web\/metrics is down: connection refused.$/],
])("%s is %s", (name, status, summary) => {
  expect(checks[name]).toMatchObject({ status, summary: expect.stringMatching(summary) });
});

test("every outcome has evidence that is in its file", () => {
  for (const { id, status, evidence } of Object.values(checks)) {
    expect(evidence.length > 0, id).toBe(status !== "unknown");
    for (const { path, line, text } of evidence) expect(String(files[path]).split("\n")[line - 1], id).toContain(text);
  }
});

test("what was not collected does not pass, and a risk is counted but is no fault", async () => {
  const known = (await get("checks", bare)).checks.filter(({ status }: Check) => status !== "unknown");
  expect(known.map(({ id, status }: Check) => `${id} ${status}`)).toEqual([
    "upgradeable passed",
    "upgrade-gates passed",
    "removed-apis passed",
    "paused-pools warning",
  ]);
  expect((await get("overview", bare)).assessment).toMatchObject({
    health: "healthy",
    detail: expect.stringContaining("1 check shows a risk."),
  });
});

test("the report has the checks", async () => {
  expect(await get("report")).toMatch(/## Checks\n[\s\S]*Certificates: Expiry \| failed/);
});

test("etcd's figures, from both of its log formats", async () => {
  const { members, term, points } = await get("etcd");
  expect(term).toBe(9);
  expect(members).toMatchObject([
    {
      name: "master-0",
      leader: false,
      dbSize: 7e9,
      slowRequests: { count: 3, medianMs: 300.5, p99Ms: 62_500, maxMs: 62_500 },
      slowSyncs: { maxMs: 1500 },
    },
    {
      leader: true,
      slowRequests: { count: 1, maxMs: 150 },
      compactions: { maxMs: 0.8 },
      lateHeartbeats: { maxMs: 12 },
      elections: { count: 1, maxMs: 2000 },
    },
    { name: "master-2", logged: false, slowRequests: { count: 0, maxMs: null } },
  ]);
  expect(points).toContainEqual({
    member: "master-0",
    measure: "slowSyncs",
    time: "2025-03-04T10:15:00Z",
    count: 1,
    maxMs: 1500,
  });
});

test("each certificate is listed once, and only those that need a hand raise an alarm", async () => {
  const { total, certificates } = await get("certificates");
  expect(total).toBe(5);
  expect(certificates.map(({ subject, status, uses }: any) => [subject, status, uses.length])).toEqual([
    ["CN=retired-root", "passed", 2],
    ["CN=old.example.com", "failed", 1],
    ["CN=csr-signer_@1741000000", "passed", 1],
    ["CN=shop.example.com", "warning", 1],
    ["CN=example-root", "passed", 3],
  ]);
  expect(certificates[3]).toMatchObject({
    fingerprint: expect.stringMatching(/^[0-9a-f]{64}$/),
    issuer: "CN=example-root",
    names: ["shop.example.com"],
    notAfter: "2025-03-14T12:00:00Z",
    uses: [{ kind: "Secret", namespace: "shop", name: "soon" }],
  });
  expect(await get("certificates?limit=2&cursor=2")).toEqual({
    total,
    certificates: certificates.slice(2, 4),
    next: "4",
  });
  expect((await get("certificates?q=secret/shop&inUse=true")).total).toBe(4);
});

test("an operator is one row, with its copies folded", async () => {
  expect((await get("operators")).operators).toMatchObject([
    {
      name: "cache",
      version: "1.0.0",
      copies: 2,
      catalog: { state: "READY" },
      installPlan: { health: "critical" },
      csv: { state: "Succeeded" },
    },
  ]);
});

test("capacity counts init containers and sidecars as the scheduler does, and no pod that has ended", async () => {
  const { nodes, lowerBound } = await get("capacity");
  expect(lowerBound).toBe(true);
  expect(nodes.at(-1)).toMatchObject({
    cpu: { requests: 1.85, allocatable: 2 },
    memory: { requests: 3 * 2 ** 30 },
    pods: { count: 2 },
  });
});

describe("a machine config", () => {
  const content = async (entry: string) =>
    (await get(`machine-config?name=rendered-worker-a&entry=${entry}`)).rows.map(({ b }: any) => b.text).join("\n");

  test("is decoded, and what that lays bare is masked", async () => {
    expect(await content("/etc/kubelet.conf")).toBe("kind: Kubelet\nmaxPods: 250");
    expect(await content("/etc/motd")).toBe("Welcome, café");
    expect(await content("/etc/agent.conf")).toMatch(/^password=/);
    expect(await content("/etc/agent.conf")).not.toContain(HIDDEN_PASSWORD);
  });

  test("differs from another file by file", async () => {
    const { entries, rows } = await get("machine-config?name=rendered-worker-b&against=rendered-worker-a");
    expect(entries.slice(0, 3)).toMatchObject([
      { name: "/etc/kubelet.conf", note: "mode 0644", change: "changed" },
      { name: "/etc/systemd/system/tune.service", change: "added" },
      { change: "same" },
    ]);
    expect(rows.filter(({ changed }: any) => changed)).toMatchObject([
      { a: { text: "maxPods: 250" }, b: { text: "maxPods: 500" } },
    ]);
    expect((await api.call("GET", `/archives/${id}/machine-config?name=absent`)).status).toBe(404);
  });
});

test("API load counts a watch once and not as latency, and falls back on request counts", async () => {
  const load = await get("api-load");
  expect(load).toMatchObject({ basis: "audit", requests: 10, errors: 1, p99Ms: 1000 });
  expect(load.top.user[0]).toMatchObject({ name: "robot", requests: 8, errors: 1 });
  expect(load.series.reduce((sum: number, { requests }: any) => sum + requests, 0)).toBe(10);
  expect((await get("api-load?user=ann")).top.verb).toMatchObject([{ name: "patch", requests: 1 }]);
  expect((await get("api-load?to=2025-03-04T10:02:00Z")).requests).toBe(1);
  const counted = await get("api-load", bare);
  expect(counted).toMatchObject({
    basis: "request-counts",
    requests: 7,
    top: { user: [{ name: "system:kube-controller-manager" }] },
  });
  expect(counted.series.filter(({ requests }: any) => requests > 0)).toMatchObject([{ time: "2025-03-04T00:00:00Z" }]);
});

test("alerts have their labels, and a runbook only if it is a web address", async () => {
  const { alerts, targets } = await get("alerts");
  expect(alerts).toMatchObject([
    { labels: { device: "sda" }, runbook: "https://runbooks.example.com/disk" },
    { runbook: null },
  ]);
  expect(targets).toMatchObject({ total: 2, down: [{ job: "web" }] });
});
