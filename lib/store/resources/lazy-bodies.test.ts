import { expect, test } from "vitest";
import type { Resource } from "../../model/resources";
import { LazyBodies } from "./lazy-bodies";

function objects(count: number, kept: number) {
  const bodies = new LazyBodies(kept);
  const parses = Array<number>(count).fill(0);
  const all = parses.map((_, at) =>
    bodies.lazily({} as Resource, () => {
      parses[at]!++;
      return { body: { at }, origin: { path: `${at}.yaml`, line: 1, text: "" } };
    }),
  );
  return { all, parses };
}

test("an object is parsed when first read, and again only after many others", () => {
  const { all, parses } = objects(4, 2);
  expect([all[0]!.body, all[1]!.body, all[0]!.origin.path]).toEqual([{ at: 0 }, { at: 1 }, "0.yaml"]);
  expect(parses).toEqual([1, 1, 0, 0]);
  expect([all[2]!.body, all[0]!.body]).toEqual([{ at: 2 }, { at: 0 }]);
  expect(parses).toEqual([2, 1, 1, 0]);
});

test("loop after loop over more than are kept parses none more than three times", () => {
  const { all, parses } = objects(10, 2);
  for (let loop = 0; loop < 20; loop++) expect(all.map(({ body }) => body.at)).toEqual([...all.keys()]);
  expect(Math.max(...parses)).toBe(3);
});
