import { expect, onTestFinished, test } from "vitest";
import { indexFiles } from "../../indexer/testing/index-files";
import { listPatterns } from "./patterns";

test("lines with no constant word are named as such, not after the first of them", async () => {
  const lines = ["10.0.0.1 42", "/src/a.go:9 +0xb9", "probe 7 failed"].map((line) => `2025-03-04T10:00:00Z ${line}\n`);
  const { index, dispose } = await indexFiles({ "app.log": lines.join("") });
  onTestFinished(dispose);
  const { patterns } = await listPatterns(index, {}, { sort: "count", offset: 0, limit: 9 });
  expect(patterns.map(({ template, count }) => [template, count])).toEqual([
    ["(lines with no constant word, such as stack frames)", 2],
    ["probe <*> failed", 1],
  ]);
});
