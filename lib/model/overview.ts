import type { ClusterIdentity, Confidence, Counts, Evidence, Link, Severity } from "./contract";
import type { SecretSighting } from "./manifest";
import type { LayoutKind } from "./upload";

/** The choices of the shared filters. */
export interface Facets {
  nodes: string[];
  namespaces: string[];
  kinds: string[];
  collectedAt: string | null;
}

/** How an object stood at collection. */
export interface Standing {
  name: string;
  health: Severity | "ok" | "unknown";
  /** A word or two: "Degraded", "NotReady", "CrashLoopBackOff". */
  state: string;
  since: string | null;
  message: string;
  evidence: Evidence | null;
}

export interface OperatorStanding extends Standing {
  version: string | null;
}

export interface NodeStanding extends Standing {
  roles: string[];
  kubeletVersion: string | null;
  /** False for a node that only pods or logs name. */
  collected: boolean;
  hasJournal: boolean;
}

export interface PoolStanding extends Standing {
  machines: number | null;
  updated: number | null;
  ready: number | null;
}

export interface PodStanding extends Standing {
  namespace: string | null;
  node: string | null;
  restarts: number;
}

export interface AlertStanding extends Standing {
  namespace: string | null;
}

export interface UpgradeState {
  state: "installing" | "upgrading" | "settled";
  /** A sentence: "Upgrading from 4.14.1 to 4.14.8 for 3 h 2 min". */
  summary: string;
  /** The message of ClusterVersion's Failing condition, while it holds. */
  failing: string | null;
  evidence: Evidence | null;
}

export interface ClusterSetup {
  infrastructureName: string | null;
  channel: string | null;
  /** Null when not collected; empty when there is no proxy. */
  proxy: { setting: string; value: string }[] | null;
  /** Null when the archive cannot tell. */
  mirrors: { source: string; mirrors: string[] }[] | null;
}

/** One thing that an archive may or may not let a reader see. */
export interface CoveredSubject {
  subject: string;
  covered: "yes" | "partly" | "no";
  detail: string;
}

/** The cluster at collection. Lists come worst first. */
export interface Overview {
  cluster: ClusterIdentity;
  collectedAt: string | null;
  collectedAtBasis: "recorded" | "inferred" | null;
  counts: Counts;
  incomplete: boolean;
  setup: ClusterSetup;
  /** Null without a ClusterVersion. */
  upgrade: UpgradeState | null;
  operators: OperatorStanding[];
  nodes: NodeStanding[];
  pools: PoolStanding[];
  /** The worst of `unhealthyPodCount`. */
  unhealthyPods: PodStanding[];
  unhealthyPodCount: number;
  /** Null when not collected. */
  alerts: AlertStanding[] | null;
  covers: CoveredSubject[];
  secrets: SecretSummary[];
}

export interface SecretSummary {
  kind: string;
  count: number;
  files: number;
  /** The first of those files. */
  places: Omit<SecretSighting, "kind">[];
}

export interface FindingSummary {
  id: string;
  title: string;
  severity: Severity;
  status: "active" | "resolved";
  confidence: Confidence;
}

/** One link on the way from the root cause to a symptom. */
export type ChainStep = Pick<Link, "start" | "object" | "node"> & { label: string; evidence: Evidence | null };

/** The answer to "is it broken, and why?". Findings that a user dismissed take no part in it. */
export interface Assessment {
  /** "unknown" means that nothing wrong was found, in an archive that covers too little to call the cluster healthy. */
  health: "broken" | "warning" | "healthy" | "unknown";
  headline: string;
  detail: string;
  /** The finding that the headline states. */
  finding: (FindingSummary & { confidenceReason: string; steps: ChainStep[] }) | null;
  /** What limits the trust that it deserves. */
  caveat: string | null;
  /** All of the above with the cluster's identity, to paste into a case. */
  caseText: string;
}

export interface OverviewPage extends Overview {
  assessment: Assessment;
  /** Those that are not dismissed, most important first. */
  findings: FindingSummary[];
  /** The kinds of archive that the upload holds. */
  layouts: LayoutKind[];
}

export const HEALTH_NAMES: Record<Assessment["health"], string> = {
  broken: "Broken",
  warning: "Needs attention",
  healthy: "No fault found",
  unknown: "Cannot tell",
};

export function isUnwell({ health }: Standing): boolean {
  return health === "critical" || health === "warning";
}

/** "OpenShift 4.14.8 on AWS", with as much as is known. */
export function describeCluster({
  cluster,
  upgrade,
  operators,
}: Pick<Overview, "cluster" | "upgrade" | "operators">): string {
  const product =
    upgrade || operators.length > 0 ? "OpenShift" : /^v?1\./.test(cluster.version ?? "") ? "Kubernetes" : "Cluster";
  const platform =
    cluster.platform && (cluster.platform === "None" ? "with no platform integration" : `on ${cluster.platform}`);
  if (!cluster.version && !platform) return `${product} of unknown version`;
  return [product, cluster.version, platform].filter(Boolean).join(" ");
}
