import { expect, test } from "vitest";
import { compared, twin } from "../compare/testing/clusters";
import { comparisonText } from "./compare";

const NAMES = { a: "east.tar", b: "west.tar" };

test("prints both sides of each row, and where the evidence is", async () => {
  const text = comparisonText(await compared(twin("east"), twin("west", { platform: "GCP" })), NAMES);
  expect(text).toContain("Two different clusters");
  expect(text).toMatch(/ 1\. \[topology\] Platform\n.*\n {4}A: AWS\n +\S+:\d+\n {4}B: GCP\n/);
});

test("says so when nothing differs", async () => {
  expect(comparisonText(await compared(twin("east"), twin("west")), NAMES)).toContain("No differences");
});
