// The JSON that scripts are written against. Fields may be added; none is renamed or removed.
// Times are RFC 3339 in UTC, and unknown values are null.

export type Severity = "critical" | "warning" | "info";
export type Confidence = "high" | "medium" | "low";

/** In rising order: the index stores a line's level as its position here. */
export const LOG_LEVELS = ["debug", "info", "warning", "error", "fatal"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface ObjectRef {
  kind: string;
  namespace: string | null;
  name: string;
}

/** One physical line of one file, or a part of it, secrets masked. `line` counts from 1. */
export interface Evidence {
  path: string;
  line: number;
  text: string;
}

export interface Problem {
  path: string;
  reason: string;
}

export interface ClusterIdentity {
  id: string | null;
  /** The last completed version, else the target. */
  version: string | null;
  platform: string | null;
  networkType: string | null;
}

export interface Counts {
  nodes: number;
  pods: number;
  operators: number;
  events: number;
  logLines: number;
}

export interface Archive {
  id: string;
  name: string;
  state: "indexing" | "ready" | "failed";
  error: string | null;
  collectedAt: string | null;
  cluster: ClusterIdentity;
  counts: Counts;
  problems: Problem[];
  siblings: string[];
}

export interface TimelineItem {
  start: string;
  end: string | null;
  severity: string;
  object: ObjectRef;
  node: string | null;
  summary: string;
  evidence: Evidence[];
}

export interface LogLine {
  time: string | null;
  level: LogLevel;
  node: string | null;
  path: string;
  line: number;
  text: string;
}

export interface Link {
  summary: string;
  start: string | null;
  end: string | null;
  node: string | null;
  object: ObjectRef | null;
  /** Index of this link's cause in the chain; null for the root. */
  causedBy: number | null;
  evidence: Evidence[];
}

export interface Finding {
  id: string;
  title: string;
  severity: Severity;
  status: "active" | "resolved";
  confidence: Confidence;
  explanation: string;
  nextSteps: string[];
  chain: Link[];
  /** Nearby, and not claimed as cause or effect. */
  context: Evidence[];
}

export interface Difference {
  area: string;
  subject: string;
  summary: string;
  a: string | null;
  b: string | null;
}

export interface ApiErrorBody {
  error: { code: string; message: string };
}
