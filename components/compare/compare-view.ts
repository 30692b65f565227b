import {
  ANCHORS,
  type Anchor,
  type Both,
  DIFFERENCE_AREAS,
  otherSide,
  RESOURCE_CHANGES,
  SIDES,
} from "@/lib/model/compare";
import { type Param, param, type View } from "@/lib/model/view";

export const TABS = ["differences", "timelines", "logs", "configuration"] as const;

function optionalChoice<Choice extends string>(choices: readonly Choice[]): Param<Choice | null> {
  return {
    read: ([value]) => choices.find((choice) => choice === value) ?? null,
    write: (value) => (value === null ? [] : [value]),
  };
}

export const COMPARE_PARAMS = {
  a: param.optionalText(),
  b: param.optionalText(),
  view: param.choice(TABS, "differences"),
  area: param.list(DIFFERENCE_AREAS),
  row: param.optionalText(),
  align: optionalChoice<Anchor>(ANCHORS),
  /** The moments picked on each side. They are times, not item ids, so that a difference can give them too. */
  anchorA: param.time(),
  anchorB: param.time(),
  /** The lanes of those moments. */
  laneA: param.optionalText(),
  laneB: param.optionalText(),
  /** The range shown, in microseconds from the anchor. */
  offsetFrom: param.integer(),
  offsetTo: param.integer(),
  stacked: param.flag(),
  itemA: param.optionalText(),
  itemB: param.optionalText(),
  component: param.optionalText(),
  side: optionalChoice(SIDES),
  level: param.choice(["debug", "warning", "error"], "debug"),
  change: param.choice(RESOURCE_CHANGES, "configuration"),
  resource: param.optionalText(),
  raw: param.flag(),
};

export type CompareView = View<typeof COMPARE_PARAMS>;

export const ANCHOR_PARAM = { a: "anchorA", b: "anchorB" } as const satisfies Both<keyof CompareView>;
export const ITEM_PARAM = { a: "itemA", b: "itemB" } as const satisfies Both<keyof CompareView>;

export const WHOLE_RANGE = { offsetFrom: null, offsetTo: null } as const;

/** Whatever belongs to a side goes with it. */
export function swapped({
  a,
  b,
  anchorA,
  anchorB,
  laneA,
  laneB,
  itemA,
  itemB,
  side,
}: CompareView): Partial<CompareView> {
  return {
    a: b,
    b: a,
    anchorA: anchorB,
    anchorB: anchorA,
    laneA: laneB,
    laneB: laneA,
    itemA: itemB,
    itemB: itemA,
    side: side && otherSide(side),
  };
}

export interface TabProps {
  ids: Both<string>;
}
