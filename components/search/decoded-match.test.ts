import { expect, test } from "vitest";
import { decodedMatch } from "./decoded-match";

test("a match in a data URL is decoded, and stays marked", () => {
  const encoded = "name%3A%20caf%C3%A9%0AmaxPods%3A%20250%0";
  const start = encoded.indexOf("maxPods");
  const { text, ranges } = decodedMatch(encoded, [[start, start + 7]])!;
  expect([text, text.slice(...ranges[0]!)]).toEqual(["name: café ↵ maxPods: 250%0", "maxPods"]);
});

test("plain text, and a match of an escape, are left as they are", () => {
  expect(decodedMatch("disk 100%20 full", [[0, 4]])).toBeNull();
  expect(decodedMatch("a%20b%20c%20d", [[1, 4]])).toBeNull();
  expect(decodedMatch("a%20b%20c%20d", [[2, 5]])).toBeNull();
});
