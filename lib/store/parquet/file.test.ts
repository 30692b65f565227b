import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { decompress } from "fzstd";
import { afterAll, expect, test } from "vitest";
import { readParquet } from "../archive-index";
import { Database } from "../database";
import { writeParquet } from "./file";
import { TextColumn } from "./text-column";

const dir = await mkdtemp(join(tmpdir(), "gatherline-parquet-"));
const database = await Database.open();
afterAll(async () => {
  database.close();
  await rm(dir, { recursive: true });
});

const INTEGERS = { big: "BIGINT", signed: "INTEGER", unsigned: "UINTEGER", tiny: "UTINYINT" } as const;
type Row = Record<keyof typeof INTEGERS, number> & { text: string | null };
let files = 0;

function write(groups: Row[][]): string {
  const file = join(dir, `${files++}.parquet`);
  const texts = new TextColumn();
  const encoded = groups.map((rows) => {
    rows.forEach(({ text }, row) => {
      if (text === null) return;
      const padded = Buffer.from(`<${text}>`);
      if (row % 3 === 0) texts.addText(row, text);
      else if (padded.length === text.length + 2) texts.addAscii(row, padded, 1, padded.length - 1);
      else texts.addBytes(row, padded, 1, padded.length - 1);
    });
    const integers = Object.keys(INTEGERS).map((name) => [name, Float64Array.from(rows, (row) => row[name])]);
    return { rows: rows.length, columns: { ...Object.fromEntries(integers), text: texts.finish(rows.length) } };
  });
  writeParquet(file, { ...INTEGERS, text: "VARCHAR" }, encoded);
  return readParquet([file]);
}

test("DuckDB reads back any rows, and the statistics hide none from a filter", async () => {
  const row = fc.record(
    {
      big: fc.maxSafeInteger(),
      signed: fc.integer(),
      unsigned: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
      tiny: fc.integer({ min: 0, max: 255 }),
      text: fc.option(fc.oneof(fc.string({ maxLength: 30 }), fc.string({ unit: "grapheme" }))),
    },
    { noNullPrototype: true },
  );
  const groups = fc.array(fc.array(row, { minLength: 1, maxLength: 20 }), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(groups, async (written) => {
      const [table, rows] = [write(written), written.flat()];
      expect(await database.all(`FROM ${table}`)).toEqual(rows);
      for (const name of Object.keys(INTEGERS)) {
        const value = rows.at(-1)![name];
        expect(await database.all(`FROM ${table} WHERE ${name} = ${value}`)).toEqual(
          rows.filter((other) => other[name] === value),
        );
      }
    }),
    { seed: 7, numRuns: 40 },
  );
});

test.each([1, 2, 256, 257, 8191])("a full group with %i distinct values", async (distinct) => {
  const rows = Array.from({ length: 8192 }, (_, n) => {
    const value = n % distinct;
    const text = value % 2 ? `line ${n}` : null;
    return { big: value * 2 ** 32, signed: -value || 0, unsigned: 2 ** 32 - 1 - value, tiny: value % 256, text };
  });
  expect(await database.all(`FROM ${write([rows, rows.slice(1)])}`)).toEqual([...rows, ...rows.slice(1)]);
});

test("texts keep their rows when whole pages between them have none", async () => {
  const texts = new Map([2047, 2048, 6200].map((n) => [n, `line ${n}`]));
  const rows = Array.from({ length: 8191 }, (_, n) => ({
    big: n,
    signed: 0,
    unsigned: 0,
    tiny: 0,
    text: texts.get(n) ?? null,
  }));
  const table = write([rows]);
  expect(await database.all(`FROM ${table}`)).toEqual(rows);
  expect(await database.all(`FROM ${table} WHERE big = 6200`)).toEqual([rows[6200]]);
});

test("the footer says what the format requires of it", async () => {
  const file = write([[{ big: 1, signed: 1, unsigned: 1, tiny: 1, text: "abc" }]]).match(/'(.*?)'/)![1];
  const [chunk] = await database.all<any>(`FROM parquet_metadata('${file}') WHERE path_in_schema = 'text'`);
  const bytes = await readFile(file!);
  const start = Number(chunk.data_page_offset);
  const stored = bytes.subarray(start, start + Number(chunk.total_compressed_size));
  const header = stored.indexOf("28b52ffd", 0, "hex");
  const body = decompress(stored.subarray(header));
  expect(Number(chunk.total_uncompressed_size)).toBe(header + body.length);
  expect(chunk.encodings).toBe("PLAIN, RLE");
  // Thrift's field 7, a list of five TypeDefinedOrder, ends the footer.
  expect(bytes.subarray(0, -8).toString("hex")).toMatch(/195c(?:1c0000){5}00$/);
});

test("a text may be far larger than the usual page", async () => {
  const rows = ["a", "é".repeat(9e6), "b"].map((text) => ({ big: 0, signed: 0, unsigned: 0, tiny: 0, text }));
  const lengths = await database.all(`SELECT length(text) AS n FROM ${write([rows, rows.slice(2)])}`);
  expect(lengths).toEqual([{ n: 1 }, { n: 9e6 }, { n: 1 }, { n: 1 }]);
});
