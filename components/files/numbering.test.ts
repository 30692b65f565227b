import { expect, test } from "vitest";
import { numberingOf, readLineNumber } from "./numbering";

test("an address names the file's own line, with or without a row", () => {
  const { placeOf, rowOf } = numberingOf(3, { rows: 30, firstRows: [1, 11, 21] });
  expect(placeOf(15)).toEqual({ line: 2, row: 15 });
  expect([rowOf({ line: 2, row: 15 }), rowOf({ line: 3, row: null }), rowOf({ line: 1, row: 15 })]).toEqual([
    15, 21, 1,
  ]);
  expect(numberingOf(3, null).rowOf({ line: 2, row: 15 })).toBe(2);
});

test("a line's number is read as people write it", () => {
  for (const typed of ["20000", " 20,000 ", "20 000", "20.000", "20\u202f000", ":20000"])
    expect(readLineNumber(typed)).toBe(20_000);
  for (const typed of ["", "0", "2.5", "20,00", "ten"]) expect(readLineNumber(typed)).toBeNull();
});
