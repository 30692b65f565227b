import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { searchLogs } from "./page";

const piece = fc.constantFrom("a", "B", "é", "1", "2", "39", ":", "/", " ");
const words = (maxLength) => fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(""));
const messages = fc.sample(words(5), { seed: 5, numRuns: 3000 });
// Hosts that differ in a digit share shapes, so one host's first line stands for another's.
const journal = messages.map((message, n) => ({
  node: `node-${n % 2}`,
  text: `2025-03-04T10:00:00.000000+0000 node-${n % 2} kubelet[7]: ${message}.`,
}));

let built: TestIndex;
beforeAll(async () => {
  built = await indexFiles({ "journal.log": journal.map(({ text }) => `${text}\n`).join("") });
});
afterAll(() => built.dispose());

test("lines that differ in digits alone share a shape, whose text is searched once", async () => {
  const { index } = built;
  const [stored] = await index.database.all(
    `SELECT count(DISTINCT shape) AS shapes, count(firstText) AS firsts,
       count(DISTINCT (shape, regexp_replace(text, '\\d', '0', 'g'))) AS pairs FROM ${index.fileRows(index.sources)}`,
  );
  expect(stored.shapes).toBeLessThan(journal.length / 2);
  expect(stored).toEqual({ shapes: stored.shapes, firsts: stored.shapes, pairs: stored.shapes });
});

test("a search finds just the lines that reading each one finds", async () => {
  const node = fc.constantFrom(undefined, "node-0", "node-1");
  await fc.assert(
    fc.asyncProperty(words(3), fc.array(words(2), { maxLength: 1 }), node, async (q, exclude, node) => {
      const has = (text, part) => text.toLowerCase().includes(part.toLowerCase());
      const expected = journal
        .filter((line) => (!node || line.node === node) && has(line.text, q))
        .filter((line) => !exclude.some((part) => has(line.text, part)));
      const page = await searchLogs(built.index, { q, exclude, node: node && [node] }, { limit: 5000 });
      expect(page.total).toBe(expected.length);
      expect(page.lines.map(({ text }) => text).sort()).toEqual(expected.map(({ text }) => text).sort());
    }),
    { seed: 6, numRuns: 40 },
  );
});

test.each(["B[2-3]", "B\\d{2}", "B\\d+a", "B[/-:]+a"])("so does the pattern %s", async (q) => {
  const { total } = await searchLogs(built.index, { q, regex: true }, { limit: 1 });
  expect(total).toBe(journal.filter(({ text }) => new RegExp(q, "i").test(text)).length);
});
