import { expect, test } from "vitest";
import type { DetailedLogLine } from "@/lib/model/api/explore";
import { formatTime, SECOND } from "@/lib/model/time";
import { arrangeLines } from "./arrange-lines";

const lineAt = (seconds: number, source: number, line: number, continuation = false) =>
  ({ time: formatTime((1e9 + seconds) * SECOND), source, line, continuation }) as DetailedLogLine;
const silences = (seconds: number[], filtered = false) =>
  arrangeLines(
    seconds.map((at, n) => lineAt(at, 1, n)),
    filtered,
  ).map(({ silence }) => silence && silence / SECOND);

test("another source's line does not split an entry", () => {
  const arranged = arrangeLines([
    lineAt(0, 1, 7),
    lineAt(0.001, 2, 1),
    lineAt(0.002, 1, 8, true),
    lineAt(0.003, 1, 20, true),
  ]);
  expect(arranged.map(({ line, joined }) => [line.line, joined])).toEqual([
    [7, false],
    [8, true],
    [1, false],
    [20, false],
  ]);
});

test("a long pause is a silence, unless the log always pauses so", () => {
  expect(silences([0, 1, 2, 17, 18])).toEqual([null, null, null, 15, null]);
  expect(silences([0, 30, 60, 90, 120, 400]).slice(3)).toEqual([null, null, 280]);
});

test("between the matches of a search, only minutes count as a silence", () => {
  expect(silences([0, 1, 40, 400], true)).toEqual([null, null, null, 360]);
});
