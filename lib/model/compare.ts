import type { ClusterIdentity, Difference, Evidence, LogLevel, ObjectRef, Severity } from "./contract";
import { countOf, formatCount } from "./format";

// What a comparison of two archives answers. Sides are "a" and "b" throughout, as in the URL.

export const SIDES = ["a", "b"] as const;
export type Side = (typeof SIDES)[number];
export type Both<Value> = Record<Side, Value>;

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

/** Where one archive shows what a row says about it. */
export interface SideSource {
  evidence: Evidence[];
  object: ObjectRef | null;
  findingId: string | null;
  time: string | null;
}

export interface DetailedDifference extends Difference {
  /** The same whichever archive is on which side. */
  id: string;
  area: DifferenceArea;
  severity: Severity;
  /** The side that is worse off; null when they merely differ. */
  worse: Side | null;
  sources: Both<SideSource>;
  /** The title of a finding, active on one side only, whose chain holds this row's object. */
  partOf: string | null;
  /** For a duration, the longer side's. */
  seconds: number | null;
  /** The rows that this one stands for, when many alike are folded into it. */
  members: DetailedDifference[];
}

export const ANCHORS = ["install", "upgrade", "collection", "clock", "item"] as const;
export type Anchor = (typeof ANCHORS)[number];

export interface ComparedArchive {
  cluster: ClusterIdentity;
  collectedAt: string | null;
  installStartedAt: string | null;
  /** Of the latest upgrade. */
  upgradeStartedAt: string | null;
}

export interface Relation {
  /** Null when the archives do not tell. */
  sameCluster: boolean | null;
  /** The side collected later, when both are one cluster. */
  later: Side | null;
  summary: string;
}

export interface Comparison {
  /** Most telling first. */
  differences: DetailedDifference[];
  relation: Relation;
  archives: Both<ComparedArchive>;
}

export const LANE_SECTIONS = ["Cluster", "Unhealthy", "Operators", "Nodes", "Pools", "Workloads"] as const;
export type LaneSection = (typeof LANE_SECTIONS)[number];

/** One row of the two timelines: the objects that play the same part on each side. */
export interface LanePair {
  id: string;
  section: LaneSection;
  label: string;
  objects: Both<ObjectRef | null>;
  /** Where a pod ran. */
  nodes: Both<string | null>;
  failing: Both<"warning" | "critical" | null>;
  /** For a side without an object: whether the archive would hold it if the cluster had one. */
  collected: Both<boolean>;
}

export interface LanePairs {
  /** Pairs that match, listed or not. */
  total: number;
  pairs: LanePair[];
}

/** One side's logs of a component. */
export interface LogCoverage {
  /** Summed over the component's containers or hosts. */
  hours: number;
  /** Only chosen lines were collected, so neither a silence nor a rate means anything. */
  excerpt: boolean;
}

export interface LogComponent {
  /** "openshift-sdn/sdn/sdn" (namespace, workload, container) or "journal/master/kubelet". */
  name: string;
  /** Null for a side that did not collect it. */
  coverage: Both<LogCoverage | null>;
  /** Templates that only this side has, or has far more often. */
  templates: Both<number>;
}

export interface TemplateUse {
  count: number;
  /** Null for an excerpt, and for lines without times. */
  perHour: number | null;
  sample: Evidence | null;
  /** Its ids in this archive's own log patterns. */
  patterns: number[];
}

export interface TemplateDifference {
  id: string;
  component: string;
  template: string;
  level: LogLevel;
  /** The side that has it alone, or far more often. */
  side: Side;
  uses: Both<TemplateUse>;
}

export interface LogComparison {
  components: LogComponent[];
  /** Templates that match, listed or not. */
  total: number;
  templates: TemplateDifference[];
}

/** How a pair of resources differs once normalised, most telling first. "only" and "not-collected" have one side. */
export const RESOURCE_CHANGES = ["configuration", "only", "release", "status", "not-collected", "same"] as const;
export type ResourceChange = (typeof RESOURCE_CHANGES)[number];

export interface ResourcePair {
  /** "group/kind/namespace/name", with what is particular to a cluster taken out of the name. */
  id: string;
  group: string;
  kind: string;
  namespace: string | null;
  name: string;
  /** Each side's own name for it. */
  names: Both<string | null>;
  change: ResourceChange;
  /** The first few fields that differ, and how many do. */
  fields: string[];
  fieldCount: number;
}

export interface ResourcePairs {
  /** Pairs that match, listed or not. */
  total: number;
  pairs: ResourcePair[];
  /** Of the pairs that match the text, whatever their change. */
  counts: Record<ResourceChange, number>;
}

export interface DiffLine {
  /** Raw: the line in the archive's file. Normalised: the line in the text shown. */
  line: number;
  text: string;
}

export interface DiffRow extends Both<DiffLine | null> {
  changed: boolean;
}

export interface ResourceDiff {
  id: string;
  group: string;
  /** Null for a side that does not hold it. */
  sides: Both<{ object: ObjectRef; path: string; line: number } | null>;
  rows: DiffRow[];
  /** What the reader should know about this view, in sentences. */
  notes: string[];
}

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
