import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { logText } from "../../server/explore/text-export";
import { ArchiveIndex } from "../archive-index";
import { Database } from "../database";
import { fileText, findFile, readFile, searchFile } from "../files/read-file";
import { readEntry } from "./entry";
import { BATCH_BYTES, PAGE_CHARACTERS } from "./long-lines";
import { searchLogs } from "./page";
import { listPatterns } from "./patterns";

const LINES = Array.from({ length: 36 }, (_, n) => {
  const words =
    n === 0 ? "short needle1" : `${n % 11 ? "" : "🙂"} ${"ab ".repeat(300_000)}needle${n} ${"cd ".repeat(50_000)}`;
  return `2025-03-04T10:00:${10 + n}Z ${words}.`;
});
const TEXT = `${LINES.join("\n")}\n`;
const DOCUMENT = ["a: 1", `b: "${"x".repeat(700_000)}needle${"y".repeat(5000)}"`, "c: 3"];

let built: TestIndex;
beforeAll(async () => {
  built = await indexFiles({ "app.log": TEXT, "settings.yaml": DOCUMENT.join("\r\n") });
});
afterAll(() => built.dispose());
afterEach(() => void vi.restoreAllMocks());

/** The result, and the size of the largest answer that the database gave for it. */
async function watched<Result>(work: () => Promise<Result>) {
  const { all } = Database.prototype;
  let largest = 0;
  vi.spyOn(built.index.database, "all").mockImplementation(async (...query) => {
    const rows = await all.apply(built.index.database, query);
    largest = Math.max(largest, JSON.stringify(rows).length);
    return rows;
  });
  return { result: await work(), largest };
}

const fileAt = async (path: string) => (await findFile(built.index, path))!;
async function joined(pieces: AsyncIterable<string>) {
  let text = "";
  for await (const piece of pieces) text += piece;
  return text;
}

describe("lines are cut before they are fetched", () => {
  const cut = { maxLength: 2000, highlight: true };
  test.each<[string, () => Promise<{ line: number; text: string; length: number; offset: number }[]>]>([
    ["a page", async () => (await searchLogs(built.index, {}, { limit: 50, ...cut })).lines],
    ["a search by shape", async () => (await searchLogs(built.index, { q: "needle" }, { limit: 50, ...cut })).lines],
    [
      "a search of the text",
      async () => (await searchLogs(built.index, { q: "needle1" }, { limit: 50, ...cut })).lines,
    ],
    ["that search again", async () => (await searchLogs(built.index, { q: "needle1" }, { limit: 50, ...cut })).lines],
    [
      "a file",
      async () => (await readFile(built.index, await fileAt("app.log"), { line: 1, count: 50, ...cut })).lines,
    ],
    ["an entry", async () => (await readEntry(built.index, "app.log", 5, cut))!.entry],
    [
      "patterns",
      async () =>
        (await listPatterns(built.index, {}, { sort: "count", offset: 0, limit: 9 })).patterns.map(
          ({ sample }) => sample,
        ),
    ],
  ])("for %s", async (_, read) => {
    const { result, largest } = await watched(read);
    expect(largest).toBeLessThan(100_000);
    expect(result.some(({ length }) => length > 1e6)).toBe(true);
    for (const { line, text, length, offset } of result) {
      const whole = LINES[line - 1]!;
      expect({ text, length }).toEqual({ text: whole.slice(offset, offset + 2000), length: whole.length });
    }
  });

  test("around their first match, which is marked", async () => {
    const [line] = (await searchLogs(built.index, { q: "NEEDLE22" }, { limit: 5, ...cut })).lines;
    expect(line).toMatchObject({ offset: LINES[22]!.indexOf("needle") - 80, matches: [[80, 88]] });
  });
});

test("a server whose queries may hold little of the text still searches all of it", async () => {
  const database = await Database.open({ memoryLimitMb: 40, limitSeconds: 3600, threads: 1 });
  const index = await ArchiveIndex.open(database, built.index.dir);
  try {
    const { lines } = await searchLogs(index, { q: "needle" }, { limit: 50, maxLength: 2000, highlight: true });
    expect(lines.map(({ matches }) => matches?.length)).toEqual(LINES.map(() => 1));
    expect((await searchFile(index, await fileAt("app.log"), { q: "needle", limit: 50 })).total).toBe(LINES.length);
  } finally {
    database.close();
  }
});

test("a page that asks for whole lines gets them as far as they fit, and their lengths tell", async () => {
  expect((await searchLogs(built.index, {}, { limit: 3 })).lines.map(({ text }, n) => text === LINES[n])).toEqual([
    true,
    true,
    true,
  ]);
  const { lines } = await searchLogs(built.index, {}, { limit: 50 });
  expect(lines.reduce((sum, { text }) => sum + text.length, 0)).toBeLessThanOrEqual(PAGE_CHARACTERS);
  expect(lines.map(({ length }) => length)).toEqual(LINES.map(({ length }) => length));
  expect(lines[0]!.text).toBe(LINES[0]);
});

test("exports are whole, and fetched a part at a time", async () => {
  const { result, largest } = await watched(async () => [
    await joined(fileText(built.index, await fileAt("app.log"))),
    await joined(await logText(built.index, {}, new AbortController().signal)),
  ]);
  expect(result[0] === TEXT).toBe(true);
  expect(result[1] === LINES.map((line, n) => `app.log:${n + 1}:${line}\n`).join("")).toBe(true);
  expect(largest).toBeLessThan(1.1 * BATCH_BYTES);
});

test("a document's line that spans segments is cut and exported alike", async () => {
  const file = await fileAt("settings.yaml");
  const read = async (q?: string) =>
    (await readFile(built.index, file, { line: 2, count: 5, maxLength: 400, q })).lines;
  const long = DOCUMENT[1]!;
  const last = { line: 3, text: "c: 3", length: 4, offset: 0 };
  expect(await read()).toEqual([{ line: 2, text: long.slice(0, 400), length: long.length, offset: 0 }, last]);
  expect((await read("needle"))[0]).toMatchObject({ length: long.length, offset: long.indexOf("needle") - 80 });
  expect((await joined(fileText(built.index, file))) === `${DOCUMENT.join("\n")}\n`).toBe(true);
});
