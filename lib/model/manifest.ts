import type { ClusterIdentity, Counts } from "./contract";
import type { Hosting } from "./hosting";
import type { IngestProblem, LayoutKind } from "./upload";

/** Raised whenever ingest writes something else for the same upload. Servers then index their originals again. */
export const INDEX_FORMAT = 2;
/** An index of this format or a later one is served until its successor is ready. */
export const OLDEST_SERVED_FORMAT = 1;

/** A file of an operator's own rules. */
export interface RuleFile {
  name: string;
  text: string;
}

export interface AnalysisVersion {
  version: number;
  /** A digest of the operator's own rules; empty without any. */
  ownRules: string;
}

export interface SecretSighting {
  /** For people: "pull secret", "private key". */
  kind: string;
  path: string;
  /** The first line that held one. */
  line: number;
  count: number;
}

/** One of the clusters that an upload holds. */
export interface ClusterChoice {
  /** Picks this cluster when indexing: its id, else its folder. */
  key: string;
  id: string | null;
  roots: string[];
  bytes: number;
  hosting?: Hosting;
}

/** Files that gave analysis nothing, for one reason. "output" and "stray" are those that no collector wrote. */
export interface UnreadFiles {
  kind: "output" | "stray" | "unknown" | "dump" | "binary";
  reason: string;
  files: number;
  bytes: number;
  /** The first paths. */
  examples: string[];
}

/** A user's correction for the sources under `path` (a file or folder; "" for all) whose lines state no zone. */
export interface ZoneCorrection {
  path: string;
  offsetMinutes: number;
}

export interface Manifest {
  format: number;
  /** Absent in format 1. */
  analysis?: AnalysisVersion;
  cluster: ClusterIdentity;
  collectionStartedAt: string | null;
  collectedAt: string | null;
  /** Whether the collector recorded `collectedAt`, or it is merely the newest time found. */
  collectedAtBasis: "recorded" | "inferred" | null;
  counts: Counts;
  layouts: { kind: LayoutKind; root: string; files: number; historic: boolean }[];
  files: number;
  unpackedBytes: number;
  problems: IngestProblem[];
  /** Absent in format 1. */
  unread?: UnreadFiles[];
  /** The archive or a file in it was cut short, so something that was collected is absent. */
  incomplete: boolean;
  /** What had to be assumed, in sentences: a zone, a year. */
  assumptions: string[];
  secrets: SecretSighting[];
  /** This index's cluster among `clusters`. */
  clusterKey: string;
  /** All clusters in the upload, largest first. */
  clusters: ClusterChoice[];
  logParts: number;
  documentParts: number;
  /** Log lines that repeat another source's, and are left out of merged views. */
  duplicateLines: number;
}

export interface IndexProgress {
  phase: "reading" | "storing" | "analysing";
  /** Bytes of the upload consumed so far. */
  readBytes: number;
  unpackedBytes: number;
  files: number;
}
