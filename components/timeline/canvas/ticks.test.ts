import { expect, test } from "vitest";
import { ticksOf } from "./ticks";

const labels = (from: string, to: string) =>
  ticksOf({ from: Date.parse(from) * 1000, to: Date.parse(to) * 1000 }, 500, "Europe/Prague").map(({ label }) => label);

test("the ruler follows a change of the clocks, and names the new offset", () => {
  expect(labels("2024-10-26T23:00:00Z", "2024-10-27T03:00:00Z")).toEqual([
    "01:00",
    "02:00",
    "02:00 UTC+01:00",
    "03:00",
    "04:00",
  ]);
  expect(labels("2024-03-31T00:00:00Z", "2024-03-31T03:00:00Z")).toEqual([
    "01:00",
    "03:00 UTC+02:00",
    "04:00",
    "05:00",
  ]);
});
