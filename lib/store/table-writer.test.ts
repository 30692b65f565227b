import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readParquet } from "./archive-index";
import { Database } from "./database";
import { type Cell, showReserved, writeTable } from "./table-writer";

const dir = await mkdtemp(join(tmpdir(), "gatherline-it's-"));
const database = await Database.open();
afterAll(async () => {
  database.close();
  await rm(dir, { recursive: true });
});

async function roundTrip(name: string, rows: Cell[][]) {
  const file = join(dir, name);
  await writeTable(database, file, { text: "VARCHAR", time: "BIGINT" }, rows);
  return (await database.all<object>(`FROM ${readParquet([file])}`)).map((row) => Object.values(row));
}

test("any text stays in its cell", async () => {
  const rows = [
    ["", 1],
    [null, null],
    ["a,\"b\"\n\\c\t'd' é 😀", 1_700_000_000_123_456],
    ["x".repeat(3e6), 2],
    ["  padded  ", 3],
  ];
  expect(await roundTrip("texts.parquet", rows)).toEqual(rows);
});

test("the format's own control characters become visible", async () => {
  expect(await roundTrip("controls.parquet", [["a\x1fb\x1d\r\0", 1]])).toEqual([["a␟b␝␍␀", 1]]);
});

test("a table may be empty", async () => {
  expect(await roundTrip("empty.parquet", [])).toEqual([]);
});

test("an aborted query stops", async () => {
  const controller = new AbortController();
  const query = database.all("SELECT sum(hash(i)) FROM range(1000000000000) t(i)", {}, controller.signal);
  setTimeout(() => controller.abort(), 50);
  await expect(query).rejects.toMatchObject({ name: "AbortError" });
});

test("extensions are never fetched", async () => {
  const settings = await database.all("SELECT current_setting('autoinstall_known_extensions') AS install");
  expect(settings).toEqual([{ install: false }]);
});

test("a document keeps its newlines, and shows the other reserved characters", () => {
  expect(showReserved("a\n\x1eb\r\té\n")).toBe("a\n␞b␍\té\n");
});
