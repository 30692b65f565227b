import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { ArchiveIndex } from "../archive-index";
import { searchLogs } from "./page";
import { summariseLogs } from "./summary";

const entry = (n: number) =>
  JSON.stringify({
    auditID: `id-${n}`,
    requestURI: `/api/v1/pods/${n}`,
    verb: n % 3 ? "get" : "delete",
    user: { username: n % 2 ? "ana" : "o'brien" },
    objectRef: { resource: "pods" },
    responseStatus: { code: n === 6 ? 403 : 200 },
    stageTimestamp: `2025-03-04T10:00:${10 + n}.000000Z`,
  });

let built: TestIndex;
beforeAll(async () => {
  const lines = [...Array.from({ length: 12 }, (_, n) => entry(n)), entry(12).slice(0, 40)];
  built = await indexFiles({ "audit_logs/kube-apiserver/alder-audit.log": lines.join("\n") });
});
afterAll(() => built.dispose());

describe.each([
  ["from the table, without parsing the log", true],
  ["from the lines of an index that has no table", false],
])("audit filters and counts come %s", (_, hasTable) => {
  const open = async () => {
    const index = await ArchiveIndex.open(built.index.database, built.index.dir);
    if (!hasTable) index.has = (file) => file !== "audit.parquet";
    return index;
  };

  test("for a page", async () => {
    const { total, lines } = await searchLogs(
      await open(),
      { user: ["o'brien"], verb: ["delete", "put"] },
      { limit: 9 },
    );
    expect([total, lines.map(({ line }) => line)]).toEqual([2, [1, 7]]);
    expect(lines[1]!.audit).toEqual({
      user: "o'brien",
      verb: "delete",
      resource: "pods",
      status: "403",
      uri: "/api/v1/pods/6",
    });
  });

  test("for a summary", async () => {
    const index = await open();
    const queries = vi.spyOn(index.database, "all");
    const [all, refused] = [
      await summariseLogs(index, { sourceKind: ["audit"] }, 10),
      await summariseLogs(index, { status: ["403"] }, 10),
    ];
    expect(queries.mock.calls.some(([sql]) => sql.includes("json_extract"))).toBe(!hasTable);
    queries.mockRestore();
    expect(all.audit!.verb).toMatchObject([
      { value: "get", count: 8 },
      { value: "delete", count: 4 },
      { value: null, count: 1 },
    ]);
    expect(refused).toMatchObject({ total: 1, audit: { user: [{ value: "o'brien", count: 1 }] } });
  });
});
