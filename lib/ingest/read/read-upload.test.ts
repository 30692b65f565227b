import v8 from "node:v8";
import { expect, test, vi } from "vitest";
import { indexFiles } from "../../indexer/testing/index-files";

test("reading stops before the heap runs out, and says what to set", async () => {
  const statistics = { ...v8.getHeapStatistics(), heap_size_limit: 500 << 20, used_heap_size: 400 << 20 };
  const nearlyFull = vi.spyOn(v8, "getHeapStatistics").mockReturnValue(statistics);
  const outcome = await indexFiles({ "a.log": "2025-03-04T10:00:00Z hello\n" }).catch((error) => error);
  nearlyFull.mockRestore();
  expect(outcome.message).toContain("heap is 500 MB. Set NODE_OPTIONS=--max-old-space-size=1000");
});
