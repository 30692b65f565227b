import fc from "fast-check";
import { expect, test } from "vitest";
import { sideBySide } from "./side-by-side";

const numbered = (texts: string[]) => texts.map((text, position) => ({ line: position + 1, text }));

test("equal lines face each other, and a replaced line faces its replacement", () => {
  const { rows } = sideBySide({ a: numbered(["x", "old", "z"]), b: numbered(["x", "new", "extra", "z"]) });
  expect(rows.map(({ a, b, changed }) => [a?.text, b?.text, changed])).toEqual([
    ["x", "x", false],
    ["old", "new", true],
    [undefined, "extra", true],
    ["z", "z", false],
  ]);
});

test("every line of both sides appears once, in order", () => {
  const lines = fc.array(fc.constantFrom("p", "q", "r", "")).map(numbered);
  fc.assert(
    fc.property(lines, lines, (a, b) => {
      const { rows } = sideBySide({ a, b });
      expect([rows.flatMap((row) => row.a ?? []), rows.flatMap((row) => row.b ?? [])]).toEqual([a, b]);
    }),
    { seed: 5 },
  );
});

test("texts too unlike to align are still shown whole", () => {
  const unlike = (prefix: string) => numbered(Array.from({ length: 1500 }, (_, n) => prefix + n));
  const { rows, aligned } = sideBySide({ a: unlike("a"), b: unlike("b") });
  expect([aligned, rows.length]).toEqual([false, 1500]);
});
