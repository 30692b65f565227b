import fc from "fast-check";
import { expect, test } from "vitest";
import { KeywordScanner, NOT_PLAIN } from "./keyword-scanner";

test("finds exactly the lines and keywords that a plain search finds", () => {
  const text = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(..."abAB -"), minLength, maxLength });
  const keywords = fc.array(text(1, 5), { maxLength: 4 });
  fc.assert(
    fc.property(keywords, keywords, fc.array(text(0, 30), { minLength: 1, maxLength: 20 }), (first, second, lines) => {
      const scanner = new KeywordScanner([
        { mark: 2, keywords: first },
        { mark: 4, keywords: second },
      ]);
      const bytes = Buffer.from(`ab${lines.join("\n")}\nab\n`);
      let end = 1;
      const expected = lines.flatMap((line) => {
        const has = (list: string[]) => list.some((keyword) => line.toLowerCase().includes(keyword.toLowerCase()));
        end += line.length + 1;
        return [end, (has(first) ? 2 : 0) | (has(second) ? 4 : 0)];
      });
      const lanes = scanner.scan(bytes, 2, bytes.length - 3);
      expect(lanes.flatMap((lane) => [...lane.pairs.subarray(0, lane.length)])).toEqual(expected);
    }),
    { seed: 2, numRuns: 400 },
  );
});

test("marks control characters and non-ASCII in any state, but not tabs", () => {
  const scanner = new KeywordScanner([{ mark: 2, keywords: ["error"] }]);
  const marks = ["err\x1b", "é", "a\r", "a\tb"].map((line) => scanner.marksOf(Buffer.from(`${line}\n`)));
  expect(marks).toEqual([NOT_PLAIN, NOT_PLAIN, NOT_PLAIN, 0]);
});
