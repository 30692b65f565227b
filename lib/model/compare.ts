import { type Both, SIDES, type Side } from "./api/choices";
import type { Comparison, ResourcePair, TemplateUse } from "./api/compare";
import type { ClusterIdentity } from "./contract";
import { countOf, formatCount } from "./format";

export {
  type Both,
  DIFFERENCE_AREAS,
  type DifferenceArea,
  LANE_SECTIONS,
  type LaneSection,
  RESOURCE_CHANGES,
  type ResourceChange,
  SIDES,
  type Side,
} from "./api/choices";
export type * from "./api/compare";

export function otherSide(side: Side): Side {
  return side === "a" ? "b" : "a";
}

export function mapBoth<From, To>(both: Both<From>, change: (value: From, side: Side) => To): Both<To> {
  return { a: change(both.a, "a"), b: change(both.b, "b") };
}

export function sideName(side: Side): string {
  return side.toUpperCase();
}

/** Stands for a side that holds no data on the subject. It never means that the cluster lacks the thing. */
export const NOT_COLLECTED = "not collected";

export const ANCHORS = ["install", "upgrade", "collection", "clock", "item"] as const;
export type Anchor = (typeof ANCHORS)[number];

/** A side's cluster in a few words: "4.12.8 on AWS, OVNKubernetes". */
export function describeCluster({ version, platform, networkType }: ClusterIdentity): string {
  const release = [version, platform].filter(Boolean).join(" on ");
  return [release, networkType].filter(Boolean).join(", ") || "Version and platform not collected";
}

export const NO_DIFFERENCES =
  "No differences in findings, health, versions, topology, settings, restarts, events or durations.";

/** The rate of a few lines says more about how long their log is. */
const LEAST_FOR_A_RATE = 10;

/** "12 lines, 3.5 an hour". */
export function describeUse({ count, perHour }: TemplateUse): string {
  if (count === 0) return "none";
  const rate =
    perHour === null || count < LEAST_FOR_A_RATE ? "" : `, ${formatCount(Number(perHour.toPrecision(2)))} an hour`;
  return countOf(count, "line") + rate;
}

export function describeFields({ fields, fieldCount }: ResourcePair): string {
  return fields.join(", ") + (fieldCount > fields.length ? ` and ${fieldCount - fields.length} more` : "");
}

export function describeDismissed({ dismissed }: Comparison): string[] {
  return SIDES.filter((side) => dismissed[side].length > 0).map(
    (side) => `This leaves out ${countOf(dismissed[side].length, "dismissed finding")} of ${sideName(side)}.`,
  );
}
