import { expect, test } from "vitest";
import { SECOND } from "@/lib/model/time";
import { RULER_HEIGHT } from "./layout";
import { paint } from "./paint";
import type { Pen } from "./pen";
import type { Scene } from "./scene";

test("a gap's badge stands below the ruler, whose label stays", () => {
  const heights = new Map<string, number>();
  const calls: Record<string | symbol, unknown> = {
    measureText: (text: string) => ({ width: 6 * text.length }),
    fillText: (text: string, _x: number, y: number) => heights.set(text, y),
  };
  const pen = new Proxy(calls, { get: (known, name) => known[name] ?? (() => {}) }) as unknown as Pen;
  const gap = { from: 20 * SECOND, to: 35 * SECOND };
  paint(pen, {
    scale: { range: { from: 0, to: 100 * SECOND }, width: 1000, x: (time: number) => (10 * time) / SECOND },
    ticks: [{ time: gap.from, label: "09:17:20" }],
    gaps: [gap],
    top: 56,
    height: 300,
    rows: [],
    steps: [],
    colors: {},
  } as unknown as Scene);
  expect(heights.get("09:17:20")).toBeLessThan(RULER_HEIGHT);
  expect(heights.get("Gap of 15 s")).toBeGreaterThan(RULER_HEIGHT + 8);
});
