import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MILLISECOND, MINUTE, parseTime, SECOND } from "@/lib/model/time";
import { gapsIn, laneRow, type Mark } from "@/lib/model/timeline";
import { isDisplaced, placeSteps } from "./chain-layout";
import { boxesOf, hitTest, placeRows, ROW_HEIGHT, rowAt, visiblePart } from "./layout";
import type { Step } from "./rows";
import { ticksOf } from "./ticks";
import { lengthOf, panRange, recentLength, scaleOf, tileOf, zoomRange } from "./viewport";

const NOON = parseTime("2025-03-04T12:00:00Z")!;
const bounds = { from: NOON - 180 * DAY, to: NOON };
const row = (name: string) => laneRow({ kind: "Pod", namespace: "shop", name });
const mark = (id: string, start: number, end: number, rest: Partial<Mark> = {}): Mark => ({
  ...{ id, start, end, tone: "good", shape: "state", label: id, items: 1, count: 1, ongoing: false },
  ...rest,
});
const pixels = scaleOf({ from: 0, to: 1000 }, 1000);

describe("the viewport", () => {
  it("keeps the time under the pointer while zooming from months to milliseconds", () => {
    let range = bounds;
    const anchored = scaleOf(range, 1000).time(250);
    for (let step = 0; step < 80; step++) range = zoomRange(range, 0.5, 0.25, bounds);
    expect(lengthOf(range)).toBe(2 * MILLISECOND);
    expect(Math.abs(scaleOf(range, 1000).time(250) - anchored)).toBeLessThan(20);
  });

  it("maps only an old cluster's last hours while the view is in them", () => {
    const last = (length: number) => ({ from: NOON - length, to: NOON });
    expect([HOUR, DAY, 60 * DAY].map((length) => recentLength(last(length), bounds))).toEqual([
      6 * HOUR,
      2 * DAY,
      null,
    ]);
    expect(recentLength(last(MINUTE), last(2 * HOUR))).toBeNull();
  });

  it("cannot be panned or zoomed far from the data", () => {
    expect(panRange({ from: NOON - HOUR, to: NOON }, 1e9, bounds)).toEqual({
      from: NOON + 180 * DAY - HOUR,
      to: NOON + 180 * DAY,
    });
    expect(lengthOf(zoomRange(bounds, 1000, 0.5, bounds))).toBe(540 * DAY);
  });

  it("fetches a tile that holds the view with room on both sides", () => {
    const property = fc.property(
      fc.integer({ min: bounds.from, max: bounds.to }),
      fc.integer({ min: 2000, max: 400 * DAY }),
      (from, length) => {
        const tile = tileOf({ from, to: from + length });
        return tile.from <= from - length / 2 && tile.to >= from + 1.5 * length && lengthOf(tile) <= 5 * length;
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe("ticks", () => {
  const labels = (length: number, zone = "UTC", origin?: number) =>
    ticksOf({ from: NOON, to: NOON + length }, 300, zone, origin).map(({ label }) => label);

  it("are as precise as the zoom needs", () => {
    expect(labels(3 * MILLISECOND)).toEqual(["12:00:00.000", "12:00:00.001", "12:00:00.002", "12:00:00.003"]);
    expect(labels(30 * MINUTE)).toEqual(["12:00", "12:10", "12:20", "12:30"]);
    expect(labels(3 * DAY)).toEqual(["2025-03-05", "2025-03-06", "2025-03-07"]);
  });

  it("are round on the chosen zone's clocks, or from an origin", () => {
    expect(labels(3 * HOUR, "Asia/Kolkata")).toEqual(["18:00", "19:00", "20:00"]);
    expect(labels(30 * SECOND, "UTC", NOON + 13 * SECOND)).toEqual(["−10 s", "0", "+10 s"]);
  });
});

describe("rows", () => {
  const rows = Array.from({ length: 1000 }, (_, n) => row(`pod-${n}`));
  const view = { top: 20, height: 20 + 10 * ROW_HEIGHT, scrollTop: 100 * ROW_HEIGHT + 5 };

  it("places only those in sight, with pinned ones over the rest", () => {
    const placed = placeRows(rows, { ...view, pinned: 2 });
    expect(placed.map(({ position }) => position)).toEqual([102, 103, 104, 105, 106, 107, 108, 109, 110, 0, 1]);
    expect(rowAt(placed, 20 + 2 * ROW_HEIGHT - 1)!.position).toBe(1);
    expect(rowAt(placed, 20 + 2 * ROW_HEIGHT)!.position).toBe(102);
  });

  it("never lets pins take more than half the height", () => {
    expect(placeRows(rows, { ...view, pinned: 50 }).filter(({ pinned }) => pinned)).toHaveLength(5);
  });
});

describe("marks", () => {
  const marks = [
    mark("failed", 100, 300, { tone: "critical" }),
    mark("running", -1e12, 1e12),
    mark("reboot", 200, 200, { tone: "busy" }),
    mark("repeated", 400, 900, { shape: "event" }),
    mark("single", 600, 600, { shape: "event" }),
    mark("later", 2000, 3000),
  ];
  const boxes = boxesOf(row("cart"), marks, pixels);
  const hit = (x: number, y: number) => hitTest(boxes, x, y)?.mark.id;

  it("leaves out what is out of sight, and cuts what reaches beyond it", () => {
    expect(boxes.map((box) => box.mark.id)).not.toContain("later");
    expect(boxes.find((box) => box.mark.id === "running")).toMatchObject({ left: -20, right: 1020 });
  });

  it("hits what is drawn on top", () => {
    expect([hit(50, 9), hit(150, 9), hit(203, 9)]).toEqual(["running", "failed", "reboot"]);
    expect([hit(602, 20), hit(700, 20), hit(50, 25)]).toEqual(["single", "repeated", undefined]);
  });

  it("labels a bar where nothing hides it", () => {
    expect(
      visiblePart(
        boxes,
        boxes.findIndex((box) => box.mark.id === "running"),
        1000,
      ),
    ).toEqual([300, 1000]);
  });

  it("hatches what no range covers", () => {
    const covered = [
      { from: 50, to: 70 },
      { from: -5, to: 10 },
      { from: 60, to: 80 },
      { from: 200, to: 300 },
    ];
    expect(gapsIn({ from: 0, to: 100 }, covered)).toEqual([
      { from: 10, to: 50 },
      { from: 80, to: 100 },
    ]);
  });
});

describe("a chain's steps", () => {
  const step = (number: number, cause: number | null, range: Step["range"], failedAt: number | null = null): Step => ({
    ...{ number, cause, range, failedAt },
    ...{ label: "Ten chars.", why: null, tone: "critical", solid: true, gaps: [] },
  });
  const place = (...steps: Step[]) => placeSteps(steps, pixels, (text) => 6 * text.length);

  it("put each effect right of its cause, even when they began together", () => {
    const together = { from: 500, to: 900 };
    const placed = place(step(1, null, together), step(2, 1, together), step(3, 2, together), step(4, 1, together));
    expect(placed.map(({ x }) => x)).toEqual([440, 464, 488, 488]);
    expect(placed.map(({ bar }) => bar!.left)).toEqual([500, 500, 500, 500]);
  });

  it("mark a number that stands far from its time", () => {
    const [late, early] = [step(1, null, { from: 700, to: 900 }), step(2, 1, { from: 300, to: 900 })];
    expect(place(late, early, step(3, 2, { from: HOUR, to: HOUR })).map(isDisplaced)).toEqual([true, false, true]);
  });

  it("say in words what is out of sight or has no time", () => {
    const placed = place(
      step(1, null, { from: -9 * SECOND, to: -5 * SECOND }),
      step(2, 1, null),
      step(3, 1, { from: MINUTE - 9 * SECOND, to: HOUR }),
    );
    expect(placed.map(({ bar, text }) => [bar, text])).toEqual([
      [null, "← Ten chars."],
      [null, "Ten chars. · no time recorded"],
      [null, "Ten chars. · 1 min later →"],
    ]);
  });

  it("keep their words in sight, and clear of the mark of failure", () => {
    const [wide, narrow, atEdge, failed] = [
      step(1, null, { from: 200, to: 600 }),
      step(1, null, { from: 200, to: 220 }),
      step(1, null, { from: 980, to: 990 }),
      step(1, null, { from: 200, to: 600 }, 230),
    ].flatMap((own) => place(own));
    expect([wide, narrow, atEdge, failed]).toMatchObject([
      { textX: 207, textInBar: true },
      { textX: 232, textInBar: false },
      { textX: 908, x: 896 },
      { textX: 242, textInBar: false },
    ]);
  });
});
