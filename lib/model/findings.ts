import type { Confidence, Finding, Link } from "./contract";

/** A link with what the finding's page needs beyond the contract. */
export interface ChainLink extends Link {
  /** The kind of signal, such as "network-plugin-slow-start". */
  signal: string;
  /** A few words for the diagram's box; `summary` has the whole message. */
  label: string;
  /** Why it is tied to its cause: "same node; the pod's run overlaps the gap by 7.4 s". Null for the root. */
  why: string | null;
  confidence: Confidence;
  /** Still so when the archive was collected. */
  ongoing: boolean;
  /** The parts of the interval that did the harm, such as the silence within a slow start; in time order. */
  gaps: { start: string; end: string }[];
  /** The moment of failure within the interval, such as a pod's fatal line. */
  failedAt: string | null;
}

/** The same measure on every node, to show what is normal in this cluster. */
export interface PeerComparison {
  title: string;
  rows: { node: string; start: string; seconds: number; inChain: boolean }[];
}

export interface DetailedFinding extends Finding {
  chain: ChainLink[];
  confidenceReason: string;
  /** Where the evidence ends, when the root has no known cause in this archive. */
  evidenceEnds: string | null;
  /** Shell commands, properly quoted. Each also appears within `nextSteps`. */
  commands: { purpose: string; command: string }[];
  peers: PeerComparison | null;
  /** How many like episodes are folded into this finding. */
  occurrences: number;
}
