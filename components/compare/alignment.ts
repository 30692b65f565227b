import { type Anchor, type Both, type Comparison, mapBoth, SIDES } from "../../lib/model/compare";
import { type Micros, parseTime } from "../../lib/model/time";
import type { TimeRange } from "../../lib/model/timeline";

// Both timelines show one range of offsets, each from its own origin. By the wall clock both origins are the epoch.

export const ANCHOR_NAMES: Record<Anchor, string> = {
  install: "Install start",
  upgrade: "Upgrade start",
  collection: "Collection time",
  clock: "Wall clock",
  item: "Picked items",
};

/** Null for a side that has no such moment. */
export function originsOf(
  anchor: Anchor,
  { archives }: Pick<Comparison, "archives">,
  picked: Both<Micros | null>,
): Both<Micros | null> {
  if (anchor === "item") return picked;
  if (anchor === "clock") return { a: 0, b: 0 };
  const field = ({ install: "installStartedAt", upgrade: "upgradeStartedAt", collection: "collectedAt" } as const)[
    anchor
  ];
  return mapBoth(archives, (archive) => parseTime(archive[field]));
}

export interface Alignment {
  anchor: Anchor;
  origins: Both<Micros>;
}

/** The anchor asked for if both sides have it; else one cluster goes by the clock, and two by the latest moment that both had. */
export function alignmentOf(
  wanted: Anchor | null,
  comparison: Pick<Comparison, "archives" | "relation">,
  picked: Both<Micros | null>,
): Alignment {
  const usual: Anchor[] = comparison.relation.sameCluster ? [] : ["upgrade", "collection", "install"];
  for (const anchor of wanted ? [wanted, ...usual] : usual) {
    const { a, b } = originsOf(anchor, comparison, picked);
    if (a !== null && b !== null) return { anchor, origins: { a, b } };
  }
  return { anchor: "clock", origins: { a: 0, b: 0 } };
}

export function shifted({ from, to }: TimeRange, by: number): TimeRange {
  return { from: from + by, to: to + by };
}

/** The offsets that hold both sides' ranges. */
export function spanOfBoth(ranges: Both<TimeRange | null>, origins: Both<Micros>): TimeRange | null {
  const offsets = SIDES.flatMap((side) => {
    const range = ranges[side];
    return range ? shifted(range, -origins[side]) : [];
  });
  if (offsets.length === 0) return null;
  return { from: Math.min(...offsets.map(({ from }) => from)), to: Math.max(...offsets.map(({ to }) => to)) };
}
