import { expect, test } from "vitest";
import { foldUnchanged, splitAtChange } from "./diff-layout";

const rows = (picture: string) => [...picture].map((mark) => ({ a: null, b: null, changed: mark === "x" }));
const drawn = (picture: string, opened: number[] = []) =>
  foldUnchanged(rows(picture), new Set(opened))
    .map(({ position, folded }) => (folded ? `[${folded}]` : picture[position]))
    .join("");

test("folds long unchanged stretches, and keeps three lines around a change", () => {
  expect(drawn("..........x.....")).toBe("[7]...x.....");
  expect(drawn("..........x.....", [0])).toBe("..........x.....");
  expect(drawn("..........")).toBe("..........");
});

test("marks the whole words that differ", () => {
  expect(splitAtChange("mtu: 1450 # bytes", "mtu: 1400 # bytes")).toEqual(["mtu: ", "1450", " # bytes"]);
  expect(splitAtChange("a b", "a b a b")).toEqual(["a b", "", ""]);
});
