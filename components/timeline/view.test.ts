import { describe, expect, it } from "vitest";
import type { DetailedFinding } from "@/lib/model/findings";
import { formatTime, HOUR, parseTime, SECOND } from "@/lib/model/time";
import { laneRow } from "@/lib/model/timeline";
import { readView } from "@/lib/model/view";
import { drawChain } from "./chain";
import { foldMore } from "./use-rows";
import { afterToggle, orderOf, rangeOf, spanOf, TIMELINE_PARAMS } from "./view";

const NOON = parseTime("2025-03-04T12:00:00Z")!;
const bounds = { from: NOON, to: NOON + HOUR };
const focus = { from: NOON + 5, to: NOON + 9 * SECOND };
const read = (search: string) => readView(search, TIMELINE_PARAMS);

describe("the timeline's address", () => {
  it("still reads a link of the first release", () => {
    const view = read(
      "group=operator&pin=Node//a&open=node:a&closed=node:b&lane=Pod/n/p&item=x1&finding=f&sort=count&order=desc&spanFrom=2025-03-04T12:00:00Z",
    );
    expect(view).toMatchObject({
      group: "operator",
      pin: ["Node//a"],
      open: ["node:a"],
      closed: ["node:b"],
      lane: ["Pod/n/p"],
    });
    expect(view).toMatchObject({ item: "x1", finding: "f", sort: "count", order: "desc" });
    expect(spanOf(view)).toEqual({ from: NOON, to: NOON });
  });

  it("falls back on what is malformed", () => {
    const view = read("group=colour&from=yesterday&sort=;drop&spanTo=x");
    expect([view.group, view.sort, spanOf(view), rangeOf(view, bounds, focus)]).toEqual([
      "node",
      "severity",
      null,
      focus,
    ]);
  });

  it("always gives a range that can be drawn", () => {
    expect(rangeOf({ from: NOON + SECOND, to: null }, bounds, focus)).toEqual({ from: NOON + SECOND, to: bounds.to });
    expect(rangeOf({ from: null, to: NOON - HOUR }, bounds, focus)).toEqual({ from: NOON - 2 * HOUR, to: NOON - HOUR });
    expect(rangeOf({ from: NOON, to: NOON }, bounds, focus)).toEqual({ from: NOON - 1000, to: NOON + 1000 });
  });

  it.each([true, false])("forgets a row that is toggled twice, from expanded = %s", (expanded) => {
    const row = laneRow({ kind: "Node", namespace: null, name: "a" });
    const once = afterToggle({ open: [], closed: [] }, { ...row, expanded });
    expect(once[expanded ? "closed" : "open"]).toEqual([row.id]);
    expect(afterToggle(once, { ...row, expanded: !expanded })).toEqual({ open: [], closed: [] });
  });
});

describe("a drawn chain", () => {
  const time = (seconds: number) => formatTime(NOON + seconds * SECOND);
  const link = (name: string, start: number | null, causedBy: number | null, rest = {}) => ({
    ...{
      object: { kind: "Pod", namespace: "n", name },
      node: "a",
      start: start === null ? null : time(start),
      causedBy,
      gaps: [],
    },
    ...rest,
  });
  const chain = [
    link("sdn", 0, null, { end: time(20), gaps: [{ start: time(2), end: time(17) }] }),
    link("installer", 10, 0, { end: time(25), failedAt: time(25) }),
    link("untimed", null, 1),
    link("operator", 1000, 1, { ongoing: true }),
  ];
  const drawn = drawChain({ chain } as DetailedFinding, bounds.to);

  it("has a row for the root's node and for each link, with or without a time", () => {
    expect(drawn.rows.map(({ label }) => label)).toEqual(["a", "sdn", "installer", "untimed", "operator"]);
    expect(drawn.steps.map(({ cause }) => cause)).toEqual([null, 1, 2, 2]);
    expect(drawn.steps.slice(2).map(({ range }) => range?.to)).toEqual([undefined, bounds.to]);
  });

  it("frames the gap with its failure, and the whole chain", () => {
    expect(drawn.failure).toEqual({ from: NOON - 5 * SECOND, to: NOON + 30 * SECOND });
    expect(drawn.whole).toEqual({ from: NOON - 200 * SECOND, to: NOON + 1200 * SECOND });
  });
});

it("sorts the worst and longest first, and times forwards, unless told otherwise", () => {
  const orders = ["", "sort=duration", "sort=start", "order=asc", "order=sideways"].map((search) =>
    orderOf(read(search)),
  );
  expect(orders).toEqual(["desc", "desc", "asc", "asc", "desc"]);
});

it("offers a short group's other lanes in the group's own row, and a long group's at its end", () => {
  const lane = laneRow({ kind: "Pod", namespace: "shop", name: "cart" });
  const group = (lanes: number) => [
    { ...lane, type: "group" as const },
    ...Array.from({ length: lanes }, () => lane),
    { ...lane, type: "more" as const },
  ];
  const rows = foldMore([...group(2), ...group(20)]);
  expect([rows[0]!.more?.type, rows[3]!.type, rows[3]!.more, rows.at(-1)!.type]).toEqual([
    "more",
    "group",
    undefined,
    "more",
  ]);
});
