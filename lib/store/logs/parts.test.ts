import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import { rowFilter } from "./filter";
import { searchLogs } from "./page";

const RARE = new Map([
  [100, "Pod web-7f9c_A lost its Lease at 10.0.3.4:6443"],
  [9000, "Größe: 300 \u212aelvin, la\u017ft one"],
  [19_999, "pod web-8f1c_A lost its lease at 10.0.9.1:6443"],
]);
const lines = Array.from({ length: 20_000 }, (_, n) => `2025-03-04T10:00:00Z ${RARE.get(n) ?? `routine ${n}`}`);

let built: TestIndex;
beforeAll(async () => {
  built = await indexFiles({ "app.log": `${lines.join("\n")}\n` }, { partBytes: 1 });
});
afterAll(() => built.dispose());

test.each([
  [{ q: "ROUTINE" }, [0, 1, 2], 19_997],
  [{ q: "lost its lease" }, [0, 2], 2],
  [{ q: "lost its lease", regex: true }, [0, 2], 2],
  [{ q: "web-8f1c" }, [0, 2], 1],
  [{ q: "GRÖẞE: 300 kelvin, last" }, [1], 1],
  [{ q: "nowhere" }, [], 0],
  [{ q: "nowhere|lease", regex: true }, undefined, 2],
])("%o opens only the parts %o", async (filter, opened, total) => {
  const { index } = built;
  const { parts } = await rowFilter(index, index.sources, filter);
  expect(parts && [...parts]).toEqual(opened);
  expect((await searchLogs(index, filter, { limit: 1 })).total).toBe(total);
});

test("any piece of a line finds that line", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...RARE),
      fc.nat(20),
      fc.integer({ min: 6, max: 20 }),
      async ([n, text], at, length) => {
        const page = await searchLogs(built.index, { q: text.slice(at, at + length) }, { limit: 10 });
        expect(page.lines.map(({ line }) => line)).toContain(n + 1);
      },
    ),
    { seed: 8, numRuns: 30 },
  );
});
