import fc from "fast-check";
import { expect, test } from "vitest";
import { KeywordScanner, NOT_PLAIN } from "./keyword-scanner";

function scan(scanner: KeywordScanner, line: string) {
  const source = Buffer.from(`${line}\nab`);
  const target = Buffer.alloc(source.length);
  const end = scanner.copyLine(source, 0, target, 0);
  return { copied: target.toString("utf8", 0, end), found: scanner.found };
}

test("finds exactly what a plain search finds, and copies the line", () => {
  const text = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(..."abAB -"), minLength, maxLength });
  const keywords = fc.array(text(1, 5), { maxLength: 4 });
  fc.assert(
    fc.property(keywords, keywords, text(0, 30), (first, second, line) => {
      const scanner = new KeywordScanner([
        { mark: 2, keywords: first },
        { mark: 4, keywords: second },
      ]);
      const has = (list: string[]) => list.some((keyword) => line.toLowerCase().includes(keyword.toLowerCase()));
      expect(scan(scanner, line)).toEqual({ copied: line, found: (has(first) ? 2 : 0) | (has(second) ? 4 : 0) });
    }),
    { seed: 2, numRuns: 400 },
  );
});

test("marks control characters and non-ASCII in any state, but not tabs", () => {
  const scanner = new KeywordScanner([{ mark: 2, keywords: ["error"] }]);
  expect(["err\x1b", "é", "a\r", "a\tb"].map((line) => scan(scanner, line).found)).toEqual([
    NOT_PLAIN,
    NOT_PLAIN,
    NOT_PLAIN,
    0,
  ]);
});
