import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { valueAt } from "../../model/json";
import { parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { ArchiveIndex } from "../archive-index";
import { openSnapshot } from "./open";

const pod = (name: string, indent = "") =>
  [
    "apiVersion: v1",
    "kind: Pod",
    "metadata:",
    `  name: ${name}`,
    "  namespace: shop",
    "  managedFields:",
    `  - manager: made-${name}`,
    "spec:",
    "  nodeName: Alder.example.com",
    "status:",
    '  message: "one\u2028two"',
  ].join(`\n${indent}`);
const flowPod = (name: string) =>
  `{apiVersion: v1, kind: Pod, metadata: {name: ${name}, namespace: shop, managedFields: [{manager: made-${name}}]}}`;
const entry = (fields: object) =>
  JSON.stringify({
    kind: "Event",
    auditID: "a",
    stage: "ResponseComplete",
    requestReceivedTimestamp: "2025-03-04T10:00:00.000100Z",
    stageTimestamp: "2025-03-04T10:00:01.500100Z",
    ...fields,
  });

const FILES: Record<string, string> = {
  "alone.yaml": `${pod("alone")}\n`,
  "list.yaml": `apiVersion: v1\nitems:\n- ${pod("first", "  ")}\n- ${pod("second", "  ")}\nkind: PodList\n`,
  "flow.yaml": `apiVersion: v1\nkind: List\nitems: [${flowPod("left")}, ${flowPod("right")}]\n`,
  "anchors.yaml": `apiVersion: v1\nitems:\n- ${pod("defines", "  ").replace("spec:", "spec: &id001")}\n- ${pod("uses", "  ").replace(/spec:\n.*/, "spec: *id001")}\nkind: PodList\n`,
  "static.log": "I0304 10:00:00.0 1 a.go:1] up\nnot JSON at all\nI0304 10:00:01.0 1 a.go:1] GET /readyz\n",
  "audit_logs/kube-apiserver/alder-audit.log": [
    entry({
      verb: "patch",
      requestURI: "/apis/apps/v1/namespaces/shop/deployments/cart/scale",
      user: { username: "ana" },
      sourceIPs: ["10.0.0.7", "10.0.0.1"],
      userAgent: "oc/4.18",
      objectRef: { apiGroup: "apps", resource: "deployments", subresource: "scale", namespace: "shop", name: "cart" },
      responseStatus: { code: 409 },
    }),
    "not JSON at all",
    entry({ verb: "get", requestURI: "/readyz", requestReceivedTimestamp: "soon", responseStatus: { code: "?" } }),
    entry({ verb: "list" }).slice(0, -9),
    "",
  ].join("\n"),
};

let built: TestIndex;
beforeAll(async () => {
  built = await indexFiles(FILES);
});
afterAll(() => built.dispose());
const reopened = async () => openSnapshot(await ArchiveIndex.open(built.index.database, built.index.dir));

test("a snapshot opens from the folder alone", async () => {
  const snapshot = await reopened();
  expect(snapshot.ofKind("", "Pod")).toHaveLength(7);
  expect(snapshot.resources[0]).toMatchObject({ name: "alone", body: { status: { message: "one\u2028two" } } });
  expect(snapshot.resolveNode("alder")).toBe("Alder.example.com");
  expect(snapshot.resolveNode("alder.elsewhere.org")).toBe("Alder.example.com");
  expect(snapshot.collectedAt).toBe(parseTime("2025-03-04T10:00:01.500100Z"));
});

describe("whole objects", () => {
  test("have every field, with evidence at its line, however their file holds them", async () => {
    const snapshot = await reopened();
    expect(snapshot.resources.map(({ body }) => valueAt(body, "metadata", "managedFields"))).not.toContainEqual([
      expect.anything(),
    ]);
    const pods = await snapshot.whole(snapshot.resources);
    expect(pods.map(({ name }) => name)).toEqual(["alone", "defines", "first", "left", "right", "second", "uses"]);
    for (const { name, body, origin } of pods) {
      expect(valueAt(body, "metadata", "managedFields"), name).toEqual([{ manager: `made-${name}` }]);
      const { path, line } = evidenceAt(origin, ["metadata", "managedFields", 0, "manager"]);
      expect(FILES[path]!.split("\n")[line - 1]).toContain(`made-${name}`);
    }
    expect(pods.at(-1)!.body.spec).toEqual({ nodeName: "Alder.example.com" });
  });

  test("that are asked for together share a query, and are not fetched twice", async () => {
    const { whole, resources } = await reopened();
    const queries = vi.spyOn(built.index.database, "all");
    const [one, two] = await Promise.all([whole(resources.slice(0, 1)), whole(resources.slice(0, 3))]);
    expect(one[0]).toBe(two[0]);
    expect((await whole([resources[2]!, two[1]!])).map((again) => two.indexOf(again))).toEqual([2, 1]);
    expect(queries.mock.calls.filter(([sql]) => sql.includes("documents"))).toHaveLength(1);
    queries.mockRestore();
  });
});

test("searches of the logs that are under way together share one scan", async () => {
  const { logs } = await reopened();
  const statements = vi.spyOn(built.index.database, "run");
  const first = async (fragment: string) => {
    for await (const run of logs.matches([fragment])) return run.first.line;
  };
  expect(await Promise.all([first("/readyz"), first("not json")])).toEqual([3, 2]);
  expect(await first("not json")).toBe(2);
  expect(statements).toHaveBeenCalledTimes(1);
  statements.mockRestore();
});

test("audit entries are a table, without the lines that are none", async () => {
  const { database, sources } = built.index;
  const [patch, ...others] = await database.all(`FROM ${built.index.table("audit")}`);
  expect(patch).toEqual({
    source: sources.find(({ kind }) => kind === "audit")!.id,
    line: 1,
    time: parseTime("2025-03-04T10:00:01.500100Z"),
    stage: "ResponseComplete",
    user: "ana",
    verb: "patch",
    group: "apps",
    resource: "deployments",
    subresource: "scale",
    namespace: "shop",
    name: "cart",
    address: "10.0.0.7",
    userAgent: "oc/4.18",
    uri: "/apis/apps/v1/namespaces/shop/deployments/cart/scale",
    code: 409,
    latency: 1_500_000,
  });
  expect(others).toMatchObject([{ line: 3, verb: "get", user: null, code: null, latency: null }]);
});
