import type { Evidence, LogLevel } from "./contract";
import { type Duration, formatDuration, MINUTE, type Micros } from "./time";

export const MOST_EXPORTED_LINES = 200_000;

/**
 * "installer" is what openshift-install or the assisted installer said, and "console" a machine's console or kernel
 * buffer; either may have no times. "log" is any other log. "text" is none: it is searchable, and not counted as lines.
 */
export type SourceKind =
  "container" | "journal" | "static-pod" | "audit" | "ansible" | "installer" | "console" | "log" | "text";

export interface SourceIdentity {
  kind: SourceKind;
  node: string | null;
  namespace: string | null;
  pod: string | null;
  container: string | null;
  /** A journal's unit without ".service" (null in a whole journal), or an audit log's server. */
  unit: string | null;
  run: "current" | "previous" | "rotated" | null;
  /** Only chosen lines were collected, so a silence in it means nothing. */
  excerpt: boolean;
}

/** One stream of lines: a file, or one host's or container's share of a file that mixes several. */
export interface LogSource extends SourceIdentity {
  /** A hash of the path and the share, so it survives re-indexing and any order of entries. */
  id: number;
  path: string;
  first: Micros | null;
  last: Micros | null;
  firstLine: number;
  lastLine: number;
  lines: number;
  warnings: number;
  /** Lines at level error or fatal. */
  errors: number;
  /** Set when lines state no zone: minutes east of UTC, and who says so. */
  zone: { offsetMinutes: number; basis: "assumed" | "archive" | "user" } | null;
  /** For a log saved under a workload's name. `pod` is null unless only one of its pods fits. */
  workload?: { kind: string; name: string };
  /** From an older snapshot inside the upload. */
  historic: boolean;
  /** The log parts that hold its rows. */
  parts: number[];
}

export interface LogRecord {
  source: LogSource;
  line: number;
  /** A line without a time has that of the line before it; null if there is none. */
  time: Micros | null;
  level: LogLevel;
  /** The whole line. */
  text: string;
  /** The line after its envelope (kubelet prefix, journal header) and its klog header. */
  message: string;
}

/** One message, repeated by one source within one minute. In a flood, messages of one template may share a run. */
export interface LogRun {
  first: LogRecord;
  lastTime: Micros | null;
  lastLine: number;
  count: number;
}

export interface LogWindow {
  sources: readonly LogSource[];
  from?: Micros;
  to?: Micros;
  minLevel?: LogLevel;
  limit: number;
}

export interface LogDensity {
  source: LogSource;
  start: Micros;
  warnings: number;
  errors: number;
}

export interface Complaint extends LogRecord {
  /** When its source first wrote a line of its template. */
  since: Micros | null;
}

/** A request that changed an object, by the audit log. */
export interface AuditWrite {
  time: Micros;
  user: string;
  verb: string;
  resource: string;
  subresource: string | null;
  namespace: string | null;
  name: string;
  evidence: Evidence;
}

/** What analysis may ask of the logs. Each call is one query, so ask for many sources at once. */
export interface LogAccess {
  /**
   * Every line that holds one of the fragments (ASCII literals, ignoring case), by source and then line.
   * Audit logs are left out: they only quote what other programs said.
   * Calls that are under way together share one scan of the logs, and fragments that one call has named need no other.
   * A pod's lines of one template that hold `differsAfter` are one message if they agree from there on.
   */
  matches(fragments: readonly string[], differsAfter?: string): AsyncIterable<LogRun>;
  /** The last `count` lines of each source, in file order, by source id. */
  tails(sources: readonly LogSource[], count: number): Promise<Map<number, LogRecord[]>>;
  /** The last `count` warnings and errors of each source that are untimed or no older than `from`, in file order. */
  complaints(sources: readonly LogSource[], from: Micros, count: number): Promise<Complaint[]>;
  /** The latest writes that people and their tools made, oldest first. */
  writes(): Promise<AuditWrite[]>;
  /** Lines `from` to `to` of one source, both included. */
  lines(source: LogSource, from: number, to: number): Promise<LogRecord[]>;
  /** Timed lines of a window, merged by time. */
  between(window: LogWindow): Promise<LogRecord[]>;
  /** The first line of each message template that these sources never wrote before the window; latest first. */
  firstSeen(window: LogWindow): Promise<LogRecord[]>;
  /** Warning and error lines per source and bucket; empty buckets are left out. */
  density(bucket: Duration): Promise<LogDensity[]>;
}

/** Collecting takes minutes, so logs that end a little earlier are ordinary. */
const EARLY_END = 10 * MINUTE;

/** "29 min before collection", or null if logs that end then reach as far as can be expected. */
export function describeEarlyEnd(end: Micros, collectedAt: Micros | null): string | null {
  return collectedAt !== null && collectedAt - end > EARLY_END
    ? `${formatDuration(collectedAt - end)} before collection`
    : null;
}
