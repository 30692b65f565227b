// The fixed lists from which answers take values. They need no zod, which a parsing thread should not have to load.

/** Worst first. */
export const SEVERITIES = ["critical", "warning", "info"] as const;

/** In rising order: the index stores a line's level as its position here. */
export const LOG_LEVELS = ["debug", "info", "warning", "error", "fatal"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/**
 * How a state looks, in rising order of concern: where two overlap, the later one is drawn on top.
 * "quiet" is a condition that says nothing is wrong, such as Degraded=False.
 */
export const TONES = ["quiet", "neutral", "good", "busy", "warning", "critical"] as const;
export type Tone = (typeof TONES)[number];

export const SIDES = ["a", "b"] as const;
export type Side = (typeof SIDES)[number];
export type Both<Value> = Record<Side, Value>;

export const DIFFERENCE_AREAS = [
  "findings",
  "health",
  "versions",
  "topology",
  "settings",
  "durations",
  "restarts",
  "events",
  "coverage",
] as const;
export type DifferenceArea = (typeof DIFFERENCE_AREAS)[number];

export const LANE_SECTIONS = ["Cluster", "Unhealthy", "Operators", "Nodes", "Pools", "Workloads"] as const;
export type LaneSection = (typeof LANE_SECTIONS)[number];

/** How a pair of resources differs once normalised, most telling first. "only" and "not-collected" have one side. */
export const RESOURCE_CHANGES = ["configuration", "only", "release", "status", "not-collected", "same"] as const;
export type ResourceChange = (typeof RESOURCE_CHANGES)[number];
