import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { type Files, packTar, packTarGz, packZip } from "../archive/testing/pack";
import { SQL_VIEWS } from "../model/sql";
import { opaque, SPECIMENS } from "../parse/secrets/testing/specimens";
import { Scenario } from "../scenario";
import { Database } from "../store/database";
import { ROUTES } from "./routes";
import { filesUnder } from "./storage/files";
import { startApi, type TestApi, temporaryFolder } from "./testing";
import { assistantOf, callsOfEachTool, callTool } from "./testing/assistant";
import { runCommand } from "./testing/command";

const TOKEN = opaque("in a name", 43);
const VALUE = opaque("a Secret's value");
const HIDDEN = [TOKEN, VALUE, ...SPECIMENS.flatMap(({ hidden }) => hidden)];
const EVERYTHING = SPECIMENS.map(({ text }) => `${text}\n-----END\n`).join("");

/** A broken cluster that repeats these texts wherever a cluster can. */
async function gatherSaying(texts: readonly string[], more: Files = {}) {
  const cluster = new Scenario({ name: "leaky" });
  const node = cluster.node("master-0", { role: "master" });
  texts.forEach((text, index) => {
    const at = 60 + index;
    const pod = cluster.pod("shop", `app-${index}`, { node });
    const container = pod.container("app").crashLooping(at + 5, { from: at, to: at + 4, exitCode: 1, message: text });
    pod.warning(at, "Failed", text).set({ metadata: { annotations: { note: text } } });
    for (const line of text.split("\n")) container.previousLog.raw(at + 3, line);
    container.log.error(at + 6, `cannot start: ${JSON.stringify(text)}`);
    node.journal("kubelet").error(at, `failed: ${JSON.stringify(text)}`);
    cluster.object("v1", "ConfigMap", "shop", `map-${index}`).set({ data: { file: text } });
    cluster.alert(`Alert${index}`, at, { severity: "critical" }, text);
    if (index % 8 === 0) cluster.operator(`operator-${index}`).namespaces("shop").degraded(at, "Failing", text);
  });
  // With every byte escaped, only decoding shows them.
  const escaped = (text: string) => Buffer.from(text).toString("hex").replace(/../g, "%$&");
  const files = texts.map((text, index) => ({ path: `/etc/${index}`, contents: { source: `data:,${escaped(text)}` } }));
  cluster
    .object("machineconfiguration.openshift.io/v1", "MachineConfig", null, "files")
    .set({ spec: { config: { storage: { files } } } });
  cluster.version().failing(60, "ClusterOperatorDegraded", texts[0]!);
  return packTar({ ...cluster.mustGather("gather"), ...more });
}

async function leakyGather() {
  const secret = {
    apiVersion: "v1",
    data: { dsn: VALUE },
    kind: "Secret",
    metadata: { name: "db", namespace: "shop" },
  };
  const maps = SPECIMENS.map(({ text }, index) => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: `json-${index}`, namespace: "shop" },
    data: { text },
  }));
  return gatherSaying(
    SPECIMENS.map(({ text }) => text),
    {
      "gather/namespaces/shop/core/secrets.yaml": `apiVersion: v1\ndata:\n  dsn: ${VALUE}\nkind: Secret\nmetadata:\n  name: db\n`,
      "gather/cut/secret.json": JSON.stringify(secret).slice(0, 70),
      "gather/maps.json": JSON.stringify({ apiVersion: "v1", items: [...maps, secret], kind: "List" }, null, 4),
      "gather/gather.logs": EVERYTHING,
      "gather/garbage/pods.yaml": `apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nerror: Bearer ${TOKEN}\n`,
      [`gather/tokens/sha256~${TOKEN}.txt.gz`]: gzipSync("a file that is cut short\n".repeat(99)).subarray(0, 40),
      "gather/inner.zip": packZip({
        "deeper.tgz": await packTarGz({ "app.log.gz": gzipSync(EVERYTHING) }),
        "windows.log": Buffer.from(`\ufeff${EVERYTHING.replaceAll("\n", "\r\n")}`, "utf16le"),
      }),
    },
  );
}

function expectMasked(text: string, where: string) {
  expect(
    HIDDEN.filter((part) => text.includes(part)),
    where,
  ).toEqual([]);
}

let api: TestApi;
let tars: Buffer[];
let [id, twin] = ["", ""];

beforeAll(async () => {
  api = await startApi({ GATHERLINE_LOG_LEVEL: "debug", GATHERLINE_SQL_SECONDS: "170" });
  tars = [await leakyGather(), await gatherSaying(["all is well"])];
  id = (await api.upload(tars[0]!)).id;
  twin = (await api.upload(tars[1]!)).id;
});

test("the upload holds every secret", () => {
  expect(HIDDEN.filter((part) => !tars[0]!.includes(part))).toEqual([]);
});

test("the overview says which kinds were found, and where", async () => {
  const { secrets } = await api.get(`/archives/${id}/overview`);
  expect(secrets.map(({ kind }: any) => kind).sort()).toEqual([...new Set(SPECIMENS.map(({ kind }) => kind))].sort());
  for (const { kind, places } of secrets) {
    expect(places.map(({ path }: any) => path)).toContain("gather/inner.zip/deeper.tgz/app.log.gz");
    for (const { path, line } of places.slice(0, 5)) {
      const { lines } = await api.get(`/archives/${id}/file?${new URLSearchParams({ path, line, count: "1" })}`);
      expect(lines[0].text, `${kind} in ${path}`).toContain("REDACTED");
    }
  }
});

test("no route shows one", async () => {
  const get = (path: string) => api.get(`/archives/${id}${path}`);
  const limit = 5000;
  const { entries } = await get(`/files?q=gather&limit=${limit}`);
  const files = entries.filter(({ path }: any, i: number) => !/\/(?:pods|configmaps)\//.test(path) || i % 11 === 0);
  const { items } = await get(`/timeline?limit=${limit}`);
  const someItems = (items as any[]).filter((item) => item.summary.includes("REDACTED")).filter((_, i) => i % 19 === 0);
  const { resources: objects } = await get(`/resources?limit=${limit}`);
  const { rows: lanes } = await get("/timeline/lanes");
  const { lines } = await get("/logs?q=REDACTED&limit=20");
  const { findings } = await get("/findings");
  const sides = { a: id, b: twin };
  const { pairs } = await api.get(`/compare/resources?a=${id}&b=${twin}&limit=${limit}`);
  const range = { from: "2025-03-04T09:00:00Z", to: "2025-03-04T13:00:00Z" };
  const formats = [{ format: "markdown" }, { format: "html" }];

  /** What to ask of each route that needs more than an archive. Names in braces go into the path. */
  const asks: Record<string, Record<string, any>[]> = {
    "/file": files.map(({ path }: any) => ({ path, count: limit })),
    "/file.txt": files.map(({ path }: any) => ({ path })),
    "/file/object": [{ path: "gather/maps.json", line: 5 }],
    "/file/layout": [{ path: "gather/maps.json" }],
    "/file/matches": [{ path: "gather/gather.logs", q: "password" }],
    "/files": [{ q: "gather", limit }],
    "/k8s/{rest}": [
      ...["pods", "events", "configmaps", "secrets"].map((plural) => `api/v1/${plural}`),
      ...["api/v1/namespaces/shop/pods/app-0/log", "apis/config.openshift.io/v1/clusteroperators"],
    ].map((rest) => ({ "{rest}": rest })),
    "/grep": [{ q: "password", limit }],
    "/machine-config": SPECIMENS.map((_, index) => ({ name: "files", entry: `/etc/${index}` })),
    "/resource/diff": [{ kind: "Pod", name: "app-0", other: "app-1" }],
    "/resource/ties": [{ kind: "Pod", name: "app-0" }],
    "/resource/touches": [{ kind: "Pod", name: "app-0" }],
    "/logs": [{ limit }],
    "/logs/entry": lines.map(({ path, line }: any) => ({ path, line })),
    "/rule-draft": lines.map(({ path, line }: any) => ({ path, line })),
    "/resources": ["Pod", "Event", "ClusterOperator", "Secret"].map((kind) => ({ kind, limit })),
    "/resources.csv": ["Pod", "Event", "ClusterOperator"].map((kind) => ({ kind })),
    "/resource": objects
      .filter(({ kind }: any, i: number) => /Secret|Cluster/.test(kind) || i % 17 === 0)
      .map(({ kind, namespace, name }: any) => ({ kind, name, namespace: namespace ?? "" })),
    "/search": [{ q: "app", limit: 1000 }],
    "/sql.csv": Object.keys(SQL_VIEWS).map((view) => ({ query: `FROM ${view}` })),
    "/timeline": [{ limit }],
    "/timeline/window": lanes.map((lane: any) => ({ ...range, row: lane.id })),
    "/timeline/nearby": [{ at: "2025-03-04T10:01:10Z", node: "master-0" }],
    "/timeline/histogram": [range],
    "/timeline/items/{itemId}": someItems.map((item) => ({ "{itemId}": item.id })),
    "/timeline/items/{itemId}/related": someItems.map((item) => ({ "{itemId}": item.id })),
    "/findings/{findingId}": findings.map((finding: any) => ({ "{findingId}": finding.id })),
    "/report": formats,
    "/compare/report": formats,
    "/compare/resource": pairs
      .slice(0, 12)
      .flatMap((pair: any) => [true, false].map((raw) => ({ resource: pair.id, raw }))),
  };
  // The original is the one way to the unmasked bytes, and a short link holds no content.
  const walked = ROUTES.filter(({ method, path }) => method === "GET" && !/\/original$|\{code\}/.test(path));
  const masking = new Set<string>();
  for (const { path } of walked) {
    const name = path.replace("/archives/{id}", "");
    expect(asks[name], name).not.toEqual([]);
    for (const ask of asks[name] ?? [{}]) {
      const filled = path.replace("{id}", id).replace(/\{\w+\}/, (slot) => encodeURIComponent(ask[slot]));
      const query = new URLSearchParams({ ...(path.startsWith("/compare") && sides), ...ask });
      const response = await api.fetch(`${filled}?${query}`);
      const bytes = Buffer.from(await response.arrayBuffer());
      const text = String(response.headers.get("content-type") === "application/gzip" ? gunzipSync(bytes) : bytes);
      expect(response.status, `say above what to ask of ${path}: ${text.slice(0, 300)}`).toBe(200);
      expectMasked(text, path);
      if (text.includes("REDACTED")) masking.add(name);
    }
  }
  const telling = ["/file", "/logs", "/patterns", "/resource", "/resources.csv", "/timeline", "/findings", "/report"];
  expect([...masking]).toEqual(
    expect.arrayContaining([
      ...telling,
      "/k8s/{rest}",
      "/extract",
      "/sql.csv",
      "/coverage",
      "/compare",
      "/compare/resource",
    ]),
  );
});

test("no assistant's tool shows one", async () => {
  const assistant = await assistantOf(api);
  const answers: string[] = [];
  for (const [name, input] of await callsOfEachTool(api, id, twin)) {
    const { text, failed } = await callTool(assistant, name, input);
    expect(failed, `${name}: ${text}`).toBe(false);
    expectMasked(text, name);
    answers.push(text);
  }
  expect(answers.filter((text) => text.includes("REDACTED")).length).toBeGreaterThan(5);
});

test("no search finds one", async () => {
  const totalsOf = async (q: string) => {
    const paths = ["/logs?", "/timeline?", "/resources?kind=Event&"].map((path) => `/archives/${id}${path}q=${q}`);
    return Promise.all(paths.map(async (path) => (await api.get(path)).total));
  };
  expect(await totalsOf("REDACTED")).not.toContain(0);
  // Most specimens start alike.
  for (const q of [opaque("", 3), "hunter2", "swordfishes"]) expect(await totalsOf(q), q).toEqual([0, 0, 0]);
});

test("the command line prints none", async () => {
  const folder = await temporaryFolder();
  const [a, b] = [join(folder, "a.tar"), join(folder, "b.tar")];
  await Promise.all([writeFile(a, tars[0]!), writeFile(b, tars[1]!)]);
  for (const args of [
    ["analyze", a],
    ["analyze", "--json", a],
    ["compare", a, b],
  ]) {
    const { stdout, stderr } = await runCommand(...args);
    expect(stdout).toContain("REDACTED");
    expectMasked(stdout + stderr, args[0]!);
  }
});

test("neither the server's log nor any file that it keeps, but the original, holds one", async () => {
  expect(api.logged.length).toBeGreaterThan(2);
  expectMasked(api.logged.join(""), "the log");
  const database = await Database.open();
  const originals: string[] = [];
  let tables = 0;
  for (const name of await filesUnder(api.dataDir)) {
    const file = join(api.dataDir, name);
    const bytes = await readFile(file);
    if (bytes.equals(tars[0]!)) originals.push(name);
    else if (!name.endsWith(".parquet")) expectMasked(bytes.toString("latin1"), name);
    else {
      const rows = await database.all("SELECT rows::VARCHAR AS text FROM read_parquet($file) AS rows", { file });
      expectMasked(JSON.stringify(rows), name);
      tables++;
    }
  }
  database.close();
  expect([originals.length, tables > 5]).toEqual([1, true]);
});
