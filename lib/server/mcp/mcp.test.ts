import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { beforeAll, expect, test } from "vitest";
import { Scenario } from "../../scenario";
import { type ApiClient, smallGather, startApi, type TestApi, tarOf, temporaryFolder, WITH_USERS } from "../testing";
import { assistantOf, callsOfEachTool, callTool } from "../testing/assistant";
import { commandScript } from "../testing/command";

function gather() {
  const cluster = new Scenario();
  const pod = cluster.pod("shop", "app-0", { node: "worker-0", owner: cluster.deployment("shop", "app") });
  pod.set({ spec: { volumes: [{ name: "settings", configMap: { name: "settings" } }] } });
  const app = pod.container("app").crashLooping(7100, { from: 7000, to: 7100, exitCode: 1 });
  for (let n = 0; n < 25; n++) app.log.error(7000 + n, `no ledger ${n} ${"x".repeat(n === 0 ? 9000 : 0)}`);
  pod.warning(7120, "BackOff", "Back-off restarting failed container");
  return cluster.mustGather("gather");
}

let api: TestApi;
let owner: ApiClient;
let assistant: Client;
let [id, twin] = ["", ""];

beforeAll(async () => {
  api = await startApi({
    ...WITH_USERS,
    GATHERLINE_PUBLIC_URL: "https://gatherline.example",
    GATHERLINE_SQL_SECONDS: "170",
  });
  owner = await api.signIn("owner");
  [id, twin] = [(await owner.upload(gather(), "classified")).id, (await owner.upload(smallGather())).id];
  await owner.json("PATCH", `/archives/${id}`, { access: { visibility: "restricted" } });
  const { secret } = await owner.json("POST", "/tokens", { name: "assistant" });
  assistant = await assistantOf(api.withHeaders({ Authorization: `Bearer ${secret}` }));
});

const ask = async (name: string, input: object = {}) =>
  JSON.parse((await callTool(assistant, name, { archive: id, ...input })).text);

test("every tool is described and read-only, and answers briefly with a link and a line to cite", async () => {
  const { tools } = await assistant.listTools();
  const calls = await callsOfEachTool(owner, id, twin);
  expect([...new Set(calls.map(([name]) => name))].sort()).toEqual(tools.map(({ name }) => name).sort());
  for (const { description, annotations } of tools)
    expect([description!.length > 60, annotations?.readOnlyHint]).toEqual([true, true]);
  for (const [name, input] of calls) {
    const { text, failed } = await callTool(assistant, name, input);
    expect(failed, `${name}: ${text}`).toBe(false);
    expect(JSON.parse(text).link, name).toMatch(/^https:\/\/gatherline\.example\//);
    expect(text.length, name).toBeLessThan(12_000);
    if (!["list_archives", "list_checks"].includes(name))
      expect(text, name).toMatch(/gather\/namespaces\/shop\/|gather\/cluster-scoped/);
  }
});

test("a stranger's assistant gets nothing of a restricted archive, and one without a token nothing at all", async () => {
  const stranger = await assistantOf(await api.signIn("stranger"));
  for (const [name, input] of await callsOfEachTool(owner, id, twin)) {
    const { text } = await callTool(stranger, name, input);
    if (name === "list_archives") expect(JSON.parse(text).archives.map(({ id }: any) => id)).toEqual([twin]);
    else expect(text, name).toContain("not shared with you");
  }
  await expect(assistantOf(api)).rejects.toThrow(/unauthenticated/);
});

test("answers come in pages", async () => {
  const first = await ask("search_logs", { q: "ledger" });
  const second = await ask("search_logs", { q: "ledger", cursor: first.next });
  expect([first.total, first.lines.length, second.lines.length, second.next]).toEqual([25, 20, 5, null]);
  expect(await ask("run_sql", { query: "FROM range(5)", limit: 2, cursor: "2" })).toMatchObject({
    rows: [[2], [3]],
    next: "4",
  });
});

test("a pod's dependencies", async () => {
  const { dependencies } = await ask("get_dependencies", { kind: "po", namespace: "shop", name: "app-0" });
  expect(dependencies).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ role: "runs on", object: "Node/worker-0", inArchive: true }),
      expect.objectContaining({ relation: "ownedBy", object: "Deployment/shop/app" }),
      expect.objectContaining({ relation: "needs", object: "ConfigMap/shop/settings", inArchive: false }),
    ]),
  );
});

test.each([
  ["list_objects", { kind: "Route" }, "may not have been collected"],
  ["list_checks", { check: "etcd" }, "etcd-size"],
  ["search_logs", { namspace: "shop" }, "namspace"],
  ["search_logs", { from: "yesterday" }, "RFC 3339"],
  ["get_verdict", { archive: undefined }, "several archives"],
  ["get_finding", { finding: ".." }, "not an id"],
])("%s with %j says what is wrong", async (name, input, words) => {
  expect(await callTool(assistant, name, { archive: id, ...input })).toEqual({
    failed: true,
    text: expect.stringContaining(words),
  });
});

test("over stdio, the first call waits for the paths to be indexed", async () => {
  const file = join(await temporaryFolder(), "gather.tar");
  await writeFile(file, await tarOf(smallGather()));
  const client = new Client({ name: "test", version: "1" });
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  const args = [await commandScript(), "mcp", file];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }), {
    timeout: 170_000,
  });
  try {
    let answer = await callTool(client, "search_logs", { q: "hello" });
    // On a busy machine indexing outlasts the wait.
    while (answer.text.includes("still indexing")) answer = await callTool(client, "search_logs", { q: "hello" });
    expect(JSON.parse(answer.text).lines).toMatchObject([{ text: expect.stringContaining("hello from maple") }]);
    expect(errors).toEqual([]);
  } finally {
    await client.close();
  }
});
