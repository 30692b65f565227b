import { describe, expect, test } from "vitest";
import { formatTime, MINUTE, parseTime } from "../model/time";
import { read, text } from "./testing/read-logs";
import { opened } from "./testing/uploads";

const ENDED = (day: string) => ({ "gather/timestamp": `${day} 12:00:00.5 +0000 UTC m=+1.0\n` });
const KUBELET = "gather/host_service_logs/masters/kubelet_service.log";
const LOGS = "gather/namespaces/shop/pods/web-1/app/app/logs";

describe("years and zones", () => {
  test("New Year inside a merged journal, whose hosts run out of order, with the timestamp file last", async () => {
    const journal = text(
      "Dec 31 23:59:58.000001 alpha kubelet[1]: one",
      "Jan 01 00:00:02.000000 alpha kubelet[1]: three",
      "Dec 31 23:59:59.000000 beta kubelet[1]: two",
    );
    const { lines } = await read({ [KUBELET]: journal, ...ENDED("2023-01-01") });
    expect(lines.map(({ time, node, line }) => [time, node, line])).toEqual([
      ["2022-12-31T23:59:58.000001Z", "alpha", 1],
      ["2022-12-31T23:59:59Z", "beta", 3],
      ["2023-01-01T00:00:02Z", "alpha", 2],
    ]);
  });

  test("29 February goes to the latest year that has one", async () => {
    const journal = text("Feb 29 10:00:00 alpha kubelet[1]: leap", "Mar 01 10:00:00 alpha kubelet[1]: after");
    expect((await read({ [KUBELET]: journal, ...ENDED("2025-03-01") })).times).toEqual([
      "2024-02-29T10:00:00Z",
      "2025-03-01T10:00:00Z",
    ]);
  });

  test("a journal's header gives its year and zone, and is no log line", async () => {
    const journal = text(
      "-- Logs begin at Mon 2019-07-01 01:00:00 CEST, end at Mon 2019-07-01 03:00:00 CEST. --",
      "Jul 01 01:30:00 alpha crio[1]: up",
    );
    const { times, index } = await read({ "journal.txt": journal });
    expect(times).toEqual(["2019-06-30T23:30:00Z"]);
    expect(index.manifest).toMatchObject({
      collectedAt: "2019-07-01T01:00:00Z",
      counts: { logLines: 1 },
      assumptions: [],
    });
  });

  test("an unstated zone is assumed to be UTC, says so, and can be corrected", async () => {
    const files = { "etcd.log": text("2019-04-16 19:14:20.5 W | etcdserver: slow") };
    const assumed = await read(files);
    expect(assumed.times).toEqual(["2019-04-16T19:14:20.500Z"]);
    expect(assumed.index.manifest.assumptions.join()).toMatch(/UTC is assumed/);
    const corrected = await read(files, { zones: [{ path: "", offsetMinutes: -240 }] });
    expect(corrected.times).toEqual(["2019-04-16T23:14:20.500Z"]);
    expect(corrected.index.sources[0]).toMatchObject({
      zone: { basis: "user" },
      first: parseTime("2019-04-16T23:14:20.5Z"),
    });
  });

  test("with no year anywhere, none is invented", async () => {
    const { times, index } = await read({ "app.log": text("E0416 18:32:30.188392 1 a.go:1] lost") });
    expect(times).toEqual([null]);
    expect(index.manifest.assumptions.join()).toMatch(/no year/);
  });
});

describe("entries", () => {
  test("unheaded lines continue klog and panics, but a later or graver line stands alone", async () => {
    const log = text(
      "2022-05-01T10:00:00Z W0501 10:00:00.000000 1 a.go:1] diff:",
      "2022-05-01T10:00:00.001Z }",
      "2022-05-01T10:00:00.002Z Error: cannot start",
      "2022-05-01T10:00:05Z plain words",
      "2022-05-01T10:00:06Z panic: nil map",
      "2022-05-01T10:00:06.001Z goroutine 1 [running]:",
    );
    const { lines } = await read({ [`${LOGS}/current.log`]: log });
    expect(lines.map(({ level, inferred, continues }) => [level, inferred, continues])).toEqual([
      ["warning", false, false],
      ["warning", false, true],
      ["error", true, false],
      ["info", true, false],
      ["fatal", true, false],
      ["fatal", true, true],
    ]);
  });

  test("a runtime's partial chunks are joined per stream", async () => {
    const log = text(
      "2022-05-01T10:00:00+00:00 stdout P hel",
      "2022-05-01T10:00:01+00:00 stderr F other",
      "2022-05-01T10:00:02+00:00 stdout F lo",
    );
    const { lines } = await read({ [`${LOGS}/rotated/0.log.20220501-100003`]: log });
    expect(lines.map(({ line, message }) => [line, message])).toEqual([
      [1, "hello"],
      [2, "other"],
    ]);
  });

  test("odd bytes are kept visibly, and a last line needs no newline", async () => {
    const log = Buffer.concat([
      Buffer.from("2022-05-01T10:00:00Z \x1b[31mred\x1b[0m\r\n2022-05-01T10:00:01Z bad "),
      Buffer.from([0xff, 0x00, 0x1f]),
      Buffer.from(`\n2022-05-01T10:00:02Z ${"x".repeat(10e6)}`),
    ]);
    const { lines } = await read({ [`${LOGS}/current.log`]: log });
    expect(lines.slice(0, 2).map((line) => line.message)).toEqual(["red", "bad \ufffd␀␟"]);
    expect(lines[2]!.message).toHaveLength(10e6);
  });
});

describe("lines collected twice", () => {
  const twice = ["2022-05-01T10:00:00Z tick", "2022-05-01T10:00:00Z tick"];

  test("count once, while a line that was truly written twice stays", async () => {
    const { lines, index } = await read({
      [`${LOGS}/current.log`]: text(...twice),
      [`${LOGS}/current.insecure.log`]: text(twice[0]!),
      [`${LOGS}/rotated/0.log.20220501-100003`]: text(
        "2022-05-01T09:00:00+00:00 stdout F old",
        "2022-05-01T10:00:00+00:00 stdout F tick",
      ),
    });
    expect(lines.map((line) => line.message)).toEqual(["old", "tick", "tick"]);
    expect(index.manifest.counts.logLines).toBe(3);
  });

  test("in a node's own journal and the masters' merged one, but not across nodes", async () => {
    const line = (host: string) => `May 01 10:00:00.000001 ${host} kubelet[1]: same`;
    const { lines } = await read({
      ...ENDED("2022-05-01"),
      [KUBELET]: text(line("alpha"), line("beta")),
      "gather/nodes/alpha.example.test/alpha.example.test_logs_kubelet.gz": text(line("alpha")),
    });
    expect(lines.map((entry) => entry.node).sort()).toEqual(["alpha.example.test", "beta"]);
  });
});

test("analysis reads tails, windows, first appearances and density, across many parts", async () => {
  const start = parseTime("2022-05-01T10:00:00Z")!;
  const filler = "padding ".repeat(60);
  const lines = Array.from({ length: 20_000 }, (_, n) => {
    const words = n >= 15_000 && n % 1000 === 0 ? "disk vanished" : "probe failed";
    return `${formatTime(start + n * 1e5)} E0501 10:00:00.0 1 a.go:1] ${words} ${n} ${filler}`;
  });
  const { snapshot, index } = await read({ [`${LOGS}/current.log`]: text(...lines) }, { partBytes: 1 });
  const { logs, sources } = snapshot;
  const numbers = (records: { line: number; text: string }[]) =>
    records.map((record) => (record.text === lines[record.line - 1] ? record.line : -1));
  expect(index.manifest.logParts).toBeGreaterThan(2);
  expect(numbers((await logs.tails(sources, 2)).get(sources[0]!.id)!)).toEqual([19_999, 20_000]);
  expect(numbers(await logs.lines(sources[0]!, 7, 8))).toEqual([7, 8]);
  expect(numbers(await logs.between({ sources, from: start + 1e6, to: start + 1.2e6, limit: 9 }))).toEqual([
    11, 12, 13,
  ]);
  expect(numbers(await logs.firstSeen({ sources, from: start + MINUTE, limit: 9 }))).toEqual([15_001]);
  expect((await logs.density(MINUTE))[0]).toMatchObject({ start, warnings: 0, errors: 600 });
  const matched = async (...fragments: string[]) => {
    const found = [];
    for await (const { first } of logs.matches(fragments)) found.push(first);
    return numbers(found);
  };
  // The second differs from its shape's first line in the very digits that are asked for.
  const together = [
    matched("DISK vanished"),
    matched("failed 1234 ", "vanished 17"),
    matched("said by none"),
    matched(),
  ];
  expect(await Promise.all(together)).toEqual([[15_001, 16_001, 17_001, 18_001, 19_001], [1235, 17_001], [], []]);
  expect(await matched("failed 1234 ")).toEqual([1235]);
  expect(await matched("] probe failed 7 ", "'; (")).toEqual([8]);
});

test("an audit entry that quotes a fragment is no match for it", async () => {
  const entry = { kind: "Event", auditID: "1", verb: "get", responseStatus: { message: "disk vanished" } };
  const { snapshot } = await opened({
    [`${LOGS}/current.log`]: text("2022-05-01T10:00:00Z disk vanished"),
    "audit_logs/kube-apiserver/alder-audit.log": text(JSON.stringify(entry)),
  });
  const kinds = [];
  for await (const { first } of snapshot.logs.matches(["disk vanished"])) kinds.push(first.source.kind);
  expect([kinds, snapshot.sources.length]).toEqual([["container"], 2]);
});

test("a harmless line does not vouch for one that differs in digits alone, where digits spell the secret", async () => {
  const secret = "Zq7uLpSvGiw1u3Ym0Hgx3IZNDz35HT0V";
  const pairs = [`token sha512~${secret}`, `token sha256~${secret}`, `password%2D${secret}`, `password%3D${secret}`];
  const { lines } = await read({
    [`${LOGS}/current.log`]: text(...pairs.map((line) => `2022-05-01T10:00:00Z ${line}`)),
  });
  expect(lines.map(({ message }) => message.includes(secret))).toEqual([true, false, true, false]);
});
