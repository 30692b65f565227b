import fc from "fast-check";
import { expect, test } from "vitest";
import { landmarkOf, quoteLine } from "../../model/evidence";
import { layOutJson, rowOfQuote } from "./lay-out";

const drawn = (...lines: string[]) =>
  layOutJson(lines).map(({ line, depth, text }) => `${line} ${"  ".repeat(depth)}${text}`);

test("cuts at commas and brackets outside strings, and keeps short values whole", () => {
  const long = `a, {b} \\" [${"c".repeat(60)}`;
  expect(drawn(`{"rules":[{"q":"${long}","labels":{"a":1,"b":[]}}],"n":1e400}`, "", "[1,2]")).toEqual([
    "1 {",
    '1   "rules":[',
    "1     {",
    `1       "q":"${long}",`,
    '1       "labels":{"a":1,"b":[]}',
    "1     }",
    "1   ],",
    '1   "n":1e400',
    "1 }",
    "2 ",
    "3 [1,2]",
  ]);
});

test("the rows add up to the line, also where that is cut short", () => {
  const cutShort = fc
    .tuple(fc.json({ depthSize: "large" }), fc.nat(300))
    .map(([json, end]) => json.slice(0, end).trim());
  fc.assert(
    fc.property(cutShort, (line) => {
      expect(
        layOutJson([line])
          .map(({ text }) => text)
          .join(""),
      ).toBe(line);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a quote leads to the row where its telling words are, however it was cut or spaced", () => {
  const alerts = Array.from({ length: 40 }, (_, n) => `{"name": "alert-${n}", "text": "${"word ".repeat(20)}"}`);
  const line = `{"alerts": [${alerts.join(", ")}]}`;
  const rows = layOutJson([line, line]);
  const found = (number: number, words: string) => {
    const quote = landmarkOf({ line: number, text: quoteLine(line, words) })!;
    return rows[rowOfQuote(rows, number, quote)! - 1];
  };
  expect(found(1, '"alert-25"')).toMatchObject({ line: 1, text: '"name": "alert-25",' });
  expect(found(2, '"alert-7"')).toMatchObject({ line: 2, text: '"name": "alert-7",' });
  expect(rowOfQuote(rows, 1, "alert-99")).toBeNull();
  expect(landmarkOf({ line: 9, text: "reason: Error" })).toBeNull();
});
