import { expect, test } from "vitest";
import { HOUR, parseTime } from "../../lib/model/time";
import { alignmentOf, spanOfBoth } from "./alignment";

const archive = (day: string, upgraded: boolean) =>
  ({
    installStartedAt: `${day}T08:00:00Z`,
    upgradeStartedAt: upgraded ? `${day}T10:00:00Z` : null,
    collectedAt: `${day}T12:00:00Z`,
  }) as any;
const comparison = (sameCluster: boolean, bothUpgraded: boolean) => ({
  archives: { a: archive("2024-05-01", true), b: archive("2025-01-20", bothUpgraded) },
  relation: { sameCluster, later: null, summary: "" },
});
const NONE = { a: null, b: null };

test.each([
  [null, true, true, "clock"],
  [null, false, true, "upgrade"],
  [null, false, false, "collection"],
  ["install", true, true, "install"],
  ["upgrade", false, false, "collection"],
  ["item", true, true, "clock"],
] as const)("asked for %s (same cluster: %s, both upgraded: %s) aligns on %s", (wanted, same, upgraded, anchor) => {
  expect(alignmentOf(wanted, comparison(same, upgraded), NONE).anchor).toBe(anchor);
});

test("ranges months apart become one range of offsets", () => {
  const { origins } = alignmentOf("upgrade", comparison(false, true), NONE);
  expect(origins.b).toBe(parseTime("2025-01-20T10:00:00Z"));
  const ranges = { a: { from: origins.a - HOUR, to: origins.a }, b: { from: origins.b, to: origins.b + 2 * HOUR } };
  expect(spanOfBoth(ranges, origins)).toEqual({ from: -HOUR, to: 2 * HOUR });
});
