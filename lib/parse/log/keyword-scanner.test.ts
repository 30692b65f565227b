import fc from "fast-check";
import { expect, test } from "vitest";
import { KeywordScanner, NOT_PLAIN } from "./keyword-scanner";

const marksOf = (scanner, line) => {
  const bytes = Buffer.from(`ab${line}ab`);
  return scanner.marksOf(bytes, 2, bytes.length - 2);
};

test("finds the keywords that a plain search finds, whatever their case and digits", () => {
  const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(..."abAB09-"), minLength, maxLength });
  const keywords = fc.array(text(1, 5), { maxLength: 4 });
  const folded = (words) => words.toLowerCase().replace(/\d/g, "0");
  fc.assert(
    fc.property(keywords, keywords, text(0, 30), (first, second, line) => {
      const scanner = new KeywordScanner([
        { mark: 2, keywords: first },
        { mark: 4, keywords: second },
      ]);
      const has = (list) => list.some((keyword) => folded(line).includes(folded(keyword)));
      expect(marksOf(scanner, line)).toBe((has(first) ? 2 : 0) | (has(second) ? 4 : 0));
    }),
    { seed: 2, numRuns: 400 },
  );
});

test("finds a long keyword at any place in a line of any length", () => {
  const keyword = "error while loading shared libraries";
  const scanner = new KeywordScanner([{ mark: 2, keywords: [keyword] }]);
  const missed = [];
  for (let before = 0; before < 150; before++) {
    for (let after = 0; after < 150; after++) {
      if (marksOf(scanner, `${".".repeat(before)}${keyword}${".".repeat(after)}`) !== 2) missed.push([before, after]);
    }
  }
  expect(missed).toEqual([]);
});

test("marks control characters and non-ASCII in any state, but not tabs", () => {
  const scanner = new KeywordScanner([{ mark: 2, keywords: ["error"] }]);
  const marks = ["err\x1b", "é", "a\r", "a\tb"].map((line) => marksOf(scanner, line));
  expect(marks).toEqual([NOT_PLAIN, NOT_PLAIN, NOT_PLAIN, 0]);
});
