import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { QueryError } from "../../model/errors";
import { parseTime } from "../../model/time";
import { findLine, readEntry } from "./entry";
import type { LogFilter } from "./filter";
import { type PageOptions, searchLogs } from "./page";
import { listPatterns } from "./patterns";
import { decodeCursor, seekLine, seekTime } from "./seek";
import { summariseLogs } from "./summary";
import { busyCluster, LONG_LINE } from "./testing/busy-cluster";

let built: TestIndex;
beforeAll(async () => {
  built = await indexFiles(busyCluster());
});
afterAll(() => built.dispose());

const at = (clock: string) => parseTime(`2025-03-04T${clock}Z`)!;
const search = (filter: LogFilter, options: Partial<PageOptions> = {}) =>
  searchLogs(built.index, filter, { limit: 1000, ...options });
const places = (lines: { path: string; line: number }[]) => lines.map(({ path, line }) => `${path}:${line}`);

describe("searching", () => {
  test("an unfiltered total is the archive's count of log lines, in time order", async () => {
    const { total, lines, next, previous } = await search({});
    expect([total, lines.length, next, previous]).toEqual([built.index.manifest.counts.logLines, total, null, null]);
    const times = lines.map(({ time }) => parseTime(time)!);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });

  test("a literal ignores case and special characters, and reaches untimed text last", async () => {
    expect((await search({ q: "(A+B)" })).total).toBe(12);
    expect((await search({ q: "ölBERG" })).total).toBe(1);
    expect(await search({ q: "n.tplugin" })).toMatchObject({ total: 0, lines: [], next: null });
    const { total, lines } = await search({ q: "NETPLUGIN" });
    expect([total, lines.at(-1)]).toMatchObject([13, { path: "notes.txt", line: 2, time: null }]);
    expect((await search({ q: "NETPLUGIN", from: at("10:00:00") })).total).toBe(12);
  });

  test("patterns and exclusions", async () => {
    expect((await search({ q: "cart-1\\d ", regex: true })).total).toBe(2);
    expect((await search({ q: "(?-i)netplugin", regex: true })).total).toBe(1);
    expect((await search({ q: "Netplugin", exclude: ["cart-1", "cart-2"] })).total).toBe(8);
  });

  test.each(["(open", "(?=ahead)", "(a)\\1"])("the pattern %s is refused even where no source matches", async (q) => {
    await expect(search({ q, regex: true, node: ["nowhere"] })).rejects.toThrow(QueryError);
    await expect(search({ exclude: [q], regex: true })).rejects.toThrow(/not a valid regular expression/);
  });

  test("a level includes those above it, and `levels` is exact", async () => {
    const levels = async (filter: LogFilter) => [
      ...new Set((await search({ ...filter, pod: ["cart-1"] })).lines.map(({ level }) => level)),
    ];
    expect(await levels({ level: "warning" })).toEqual(["warning", "fatal"]);
    expect(await levels({ levels: ["warning"] })).toEqual(["warning"]);
  });

  test("a range includes both its ends, and a node may be given by its short name", async () => {
    const { total, lines } = await search({ node: ["master-2"], from: at("10:00:10"), to: at("10:00:30") });
    expect([total, lines.length]).toEqual([3, 3]);
  });

  test("audit lines are filtered by their fields", async () => {
    const { lines } = await search({ user: ["bob"], status: ["403"] });
    expect(lines.map(({ audit }) => audit)).toEqual([
      { user: "bob", verb: "get", resource: "pods", status: "403", uri: "/api/v1/pods" },
    ]);
  });

  test("highlights count as JavaScript does, and a long line is cut around its match", async () => {
    const marked = async (q: string) => {
      const [line] = (await search({ q, regex: true }, { highlight: true, maxLength: 200 })).lines;
      return { ...line!, words: line!.matches!.map((range) => line!.text.slice(...range)) };
    };
    expect((await marked("reply|ölberg")).words).toEqual(["reply", "Ölberg"]);
    const long = await marked("NEEDLE");
    expect(long.words).toEqual(["needle"]);
    expect(long.text.length).toBeLessThanOrEqual(200);
    expect(long.offset).toBeGreaterThan(LONG_LINE - 200);
    expect((await search({ q: "needle" })).lines[0]!.text.length).toBe(long.length);
  });

  test("an aborted search rejects", async () => {
    await expect(searchLogs(built.index, { q: "tock" }, { limit: 1 }, AbortSignal.abort())).rejects.toThrow(/abort/i);
  });
});

describe("paging", () => {
  test.each<LogFilter>([{}, { q: "n" }, { level: "error" }])(
    "gives every line once, either way, for %j",
    async (filter) => {
      for (const [way, opening] of [
        ["next", undefined],
        ["previous", { backward: true, beyond: null }],
      ] as const) {
        // A filter of its own, so that the first page is counted afresh.
        const own = { ...filter, hide: [way.length] };
        const pages = [await search(own, { limit: 7, seek: opening })];
        for (let cursor = pages[0]![way]; cursor; cursor = pages.at(-1)![way])
          pages.push(await search(own, { limit: 7, seek: decodeCursor(cursor) }));
        const whole = await search(filter);
        expect(places((way === "next" ? pages : pages.toReversed()).flatMap(({ lines }) => lines))).toEqual(
          places(whole.lines),
        );
        expect(new Set(pages.map(({ total }) => total))).toEqual(new Set([whole.total]));
      }
    },
  );

  test("starts at a line or a time, with the earlier lines behind `previous`", async () => {
    const { lines } = await search({});
    const row = await findLine(built.index, lines[20]!.path, lines[20]!.line);
    const page = await search({}, { limit: 3, seek: seekLine(row!) });
    const before = await search({}, { limit: 3, seek: decodeCursor(page.previous!) });
    expect(places([...before.lines, ...page.lines])).toEqual(places(lines.slice(17, 23)));
    const later = await search({ q: "tick" }, { seek: seekTime(at("10:01:20")) });
    expect([later.total, later.lines.length]).toEqual([10, 2]);
  });

  test("refuses a malformed cursor", () => {
    expect(() => decodeCursor("a1_2_three")).toThrow(QueryError);
  });
});

test("a line is read with its whole entry", async () => {
  const [frame] = (await search({ q: "/src/main.go" })).lines;
  const { entry } = (await readEntry(built.index, frame!.path, frame!.line, {}))!;
  expect(entry.map(({ text, messageStart }) => text.slice(messageStart).trim())).toEqual([
    "cannot continue",
    "goroutine 1 [running]:",
    "/src/main.go:12",
  ]);
});

describe("counts", () => {
  test("tell a node without matches from one without logs", async () => {
    const { total, untimed, counts, histogram } = await summariseLogs(built.index, { q: "netplugin" }, 10);
    expect(counts.node.map(({ value, count, searched }) => [value, count, searched > 0])).toEqual([
      ["master-1.example.com", 12, true],
      [null, 1, true],
      ["master-0.example.com", 0, true],
      ["master-2.example.com", 0, true],
      ["worker-0.example.com", 0, false],
    ]);
    expect([total, untimed, histogram!.errors]).toEqual([13, 1, [0, 0, 0, 9, 3, 0, 0, 0, 0, 0]]);
  });

  test("cover audit fields when only audit logs are picked", async () => {
    const { audit } = await summariseLogs(built.index, { sourceKind: ["audit"] }, 10);
    expect(audit!.user).toMatchObject([
      { value: "bob", count: 2 },
      { value: "alice", count: 1 },
    ]);
    expect((await summariseLogs(built.index, {}, 10)).audit).toBeNull();
  });
});

describe("patterns", () => {
  const patterns = (filter: LogFilter, sort: "count" | "newest" = "count") =>
    listPatterns(built.index, filter, { sort, offset: 0, limit: 2 });

  test("group lines that differ in their variable words", async () => {
    const {
      lines,
      patterns: [loudest, failed],
      next,
    } = await patterns({});
    expect([lines, next, loudest!.count, loudest!.nodes.length]).toEqual([
      built.index.manifest.counts.logLines,
      "2",
      30,
      3,
    ]);
    expect(failed).toMatchObject({
      template: "Netplugin failed for pod <*> (a+b)",
      count: 12,
      level: "error",
      first: "2025-03-04T10:00:30Z",
      last: "2025-03-04T10:00:41Z",
      nodes: [{ node: "master-1.example.com", count: 12 }],
      sample: { time: "2025-03-04T10:00:30Z" },
    });
    expect(failed!.sparkline.reduce((sum, count) => sum + count)).toBe(12);
    expect((await search({ pattern: [failed!.id] })).total).toBe(12);
    expect((await patterns({ hide: [loudest!.id] })).patterns[0]!.id).toBe(failed!.id);
  });

  test("sort by first appearance, and may be none", async () => {
    expect((await patterns({}, "newest")).patterns[0]!.first).toBe("2025-03-04T10:01:36Z");
    expect(await patterns({ q: "absent" })).toMatchObject({ total: 0, patterns: [], next: null });
  });
});
