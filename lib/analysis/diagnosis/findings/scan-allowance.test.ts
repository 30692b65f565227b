import { expect, test } from "vitest";
import { ScanAllowance } from "./scan-allowance";

test("six scans of any size are admitted, and then those that fit what is left", () => {
  const allowance = new ScanAllowance();
  const sizes = [...Array(7).fill(5e6), 600_000, 600_000, 1000];
  expect(sizes.map((lines) => allowance.admits([{ lines }]))).toEqual([
    ...Array(6).fill(true),
    false,
    true,
    false,
    true,
  ]);
});
