import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { SQL_EXAMPLES, SQL_VIEWS } from "../../model/sql";
import { Scenario } from "../../scenario";
import { filesUnder } from "../storage/files";
import { jobScript, startApi, type TestApi, tarOf, temporaryFolder } from "../testing";
import { runCommand } from "../testing/command";
import { SqlRunner } from "./runner";

function gather() {
  const cluster = new Scenario();
  const pod = cluster.pod("shop", "cart-0", { node: "worker-0", owner: cluster.deployment("shop", "cart") });
  pod.container("cart").crashLooping(7100, { from: 7000, to: 7100, exitCode: 1 }).log.error(7050, "=no ledger");
  pod.warning(7120, "BackOff", "Back-off restarting failed container");
  const containers = [{ name: "vault", image: "vault:1", resources: { limits: { memory: "1Gi" } } }];
  cluster.object("v1", "Pod", "bank", "vault-0").set({ spec: { containers } });
  const time = "2025-03-04T10:05:00.000000Z";
  const entry = {
    kind: "Event",
    apiVersion: "audit.k8s.io/v1",
    stage: "ResponseComplete",
    verb: "delete",
    user: { username: "ada" },
  };
  const audit = { ...entry, objectRef: { resource: "pods" }, requestReceivedTimestamp: time, stageTimestamp: time };
  const map = (name: string, data: string) => `- metadata:\n    name: ${name}\n  data: ${data}\n`;
  return cluster
    .file("audit_logs/kube-apiserver/master-0-audit.log", `${JSON.stringify(audit)}\n`)
    .file(
      "namespaces/shop/core/configmaps.yaml",
      `apiVersion: v1\nkind: ConfigMapList\nitems:\n${map("a", "&both\n    colour: green")}${map("b", "*both")}`,
    )
    .mustGather("gather");
}

let api: TestApi;
let [id, dir, outside] = ["", "", ""];

beforeAll(async () => {
  api = await startApi({ GATHERLINE_SQL_SECONDS: "170" });
  id = (await api.upload(gather())).id;
  dir = dirname(join(api.dataDir, (await filesUnder(api.dataDir)).find((file) => file.endsWith("manifest.json"))!));
  outside = join(await temporaryFolder(), "outside.csv");
  await writeFile(outside, "word\nconfidential\n");
});

const ask = (query: string, limit?: number) => api.call("POST", `/archives/${id}/sql`, { query, limit });
const rowsOf = async (query: string) => (await api.json("POST", `/archives/${id}/sql`, { query })).rows;

test("which pods have no memory limit is one query", async () => {
  const path = expect.stringContaining("namespaces/shop/");
  expect(await rowsOf(SQL_EXAMPLES[0]!.query)).toEqual([["shop", "cart-0", "cart", path, expect.any(Number)]]);
});

test("every example finds something", async () => {
  const [counts] = await rowsOf(
    `SELECT ${SQL_EXAMPLES.map(({ query }) => `(SELECT count(*) FROM (${query}))`).join(", ")}`,
  );
  expect(SQL_EXAMPLES.filter((_, position) => !(counts[position] > 0))).toEqual([]);
});

test("each view has its documented columns, and its rows lead to their lines", async () => {
  const views = Object.entries(SQL_VIEWS);
  const picks: Record<string, string> = { resources: "name = 'cart-0'", logs: "level = 'error'" };
  const [found] = await rowsOf(
    `SELECT ${views.map(([view]) => `(SELECT one FROM ${view} AS one WHERE ${picks[view] ?? true} LIMIT 1)`).join(", ")};`,
  );
  const manual = await readFile(join(import.meta.dirname, "../../../docs/sql.md"), "utf8");
  for (const [position, [view, { columns }]] of views.entries()) {
    expect(Object.keys(found[position])).toEqual(Object.keys(columns));
    expect(manual).toContain(`| \`${view}\` | ${Object.keys(columns).join(", ")} |`);
    const { path, line } = found[position];
    expect(
      (await api.get(`/archives/${id}/file?${new URLSearchParams({ path, line, count: "1" })}`)).lines,
    ).toHaveLength(1);
  }
  expect(found).toMatchObject([
    { kind: "Pod", object: { spec: { nodeName: "worker-0" } }, created: "2025-03-04T10:00:00Z" },
    { reason: "BackOff", kind: "Pod", name: "cart-0", count: 1 },
    { time: "2025-03-04T11:57:30Z", pod: "cart-0", node: "worker-0", message: "=no ledger" },
    { username: "ada", verb: "delete", resource: "pods", latency_ms: 0 },
    { severity: expect.stringMatching(/info|warning|critical/) },
    { rank: 1, chain: expect.any(Array) },
  ]);
});

test("an object that leans on another's YAML anchor is whole", async () => {
  expect(
    await rowsOf("SELECT name FROM resources WHERE (object->>'$.data.colour') = 'green' ORDER BY 1 -- both"),
  ).toEqual([["a"], ["b"]]);
});

test("rows are limited, and a large integer keeps its digits", async () => {
  const { body } = await ask("SELECT range AS n, 9007199254740993 AS big, 1.5 AS half FROM range(1000000000)", 2);
  expect(body).toEqual({
    columns: ["n", "big", "half"],
    rows: [0, 1].map((n) => [n, "9007199254740993", 1.5]),
    truncated: true,
  });
});

test("it is one SELECT, which reads no file and writes none", async () => {
  const refusals = {
    [`COPY (SELECT 1) TO '${dir}/written.csv'`]: "one SELECT",
    [`SELECT 1; COPY (SELECT 1) TO '${dir}/written.csv'`]: "one SELECT",
    "SELECT 1; SELECT 2": "one SELECT",
    "SET enable_external_access = true": "one SELECT",
    [`SELECT (SELECT content FROM read_text('${outside}'))`]: "cannot read from read_text",
    [`FROM '${outside}'`]: "Use the views",
    "FROM query('SELECT 1')": "cannot read from query",
    "SELEC 1": "Syntax",
    "FROM pods": "The views are resources",
    "SELECT nmae FROM resources": '"nmae"',
    "SELECT if(range = 9000, error('late'), 1) FROM range(9999)": "late",
  };
  for (const [query, words] of Object.entries(refusals)) {
    const { status, body } = await ask(query);
    expect([status, body.error?.message], query).toEqual([400, expect.stringContaining(words)]);
    expect(body.error.message).not.toContain("confidential");
  }
  expect(existsSync(join(dir, "written.csv"))).toBe(false);
});

test("a query that overruns is stopped, and one that is given up makes room", async () => {
  const script = join(dirname(await jobScript()), "sql-job.js");
  const endless = {
    dir,
    rows: 1,
    query: "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT count(*) FROM t",
  };
  await expect(new SqlRunner(script, { seconds: 1, memoryBytes: 1e9 }).run(endless)).rejects.toThrow(
    "stopped after 1 s",
  );
  const runner = new SqlRunner(script, { seconds: 170, memoryBytes: 50e6 });
  const leaving = new AbortController();
  const left = Promise.allSettled([1, 2].map(() => runner.run(endless, leaving.signal)));
  const hungry = runner.run({ dir, rows: 1, query: "SELECT len(list(range)) FROM range(100000000)" });
  leaving.abort();
  await expect(hungry).rejects.toThrow("needs more than 50");
  expect((await left).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
});

test("CSV keeps text from becoming a formula", async () => {
  const query = new URLSearchParams({
    query: "SELECT message, -1 AS n, NULL AS nothing FROM logs WHERE level = 'error'",
  });
  expect(await api.get(`/archives/${id}/sql.csv?${query}`)).toBe("message,n,nothing\r\n'=no ledger,-1,\r\n");
});

test("the command prints a table", async () => {
  const file = join(dirname(outside), "gather.tar");
  await writeFile(file, await tarOf(gather()));
  const { stdout } = await runCommand(
    "sql",
    file,
    "SELECT name, namespace FROM resources WHERE kind = 'Pod' ORDER BY 1",
  );
  expect(stdout).toBe("name     namespace\ncart-0   shop\nvault-0  bank\n");
});
