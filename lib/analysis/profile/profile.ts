// A profile is all that the ranked list needs of one archive, stored while it is indexed.
// It grows with the number of workloads and nodes, not with that of pods, events or log lines.
import type { ComparedArchive, DifferenceArea } from "../../model/compare";
import type { Evidence, ObjectRef, Severity } from "../../model/contract";
import type { Duration, Micros } from "../../model/time";
import type { ClusterNames } from "./names";

export const PROFILE_FILE = "profile";

/** Where the archive shows something. */
export interface Sighting {
  object: ObjectRef | null;
  evidence: Evidence[];
  time: Micros | null;
}

export interface Fact extends Sighting {
  value: string;
}

/** One setting or property of the whole cluster. It is absent when its object was not collected. */
export interface Setting extends Fact {
  subject: string;
  area: DifferenceArea;
  score: number;
}

/** An object's state in a few words, such as "Degraded, Progressing". */
export interface Health extends Fact {
  /** Null when nothing is amiss; "info" for work in progress. */
  severity: Severity | null;
  message: string;
}

export interface OperatorProfile {
  name: string;
  health: Health;
  version: Fact | null;
}

export const NODE_PROPERTIES = ["Kubelet", "Operating system", "Kernel", "Container runtime", "Size"] as const;
export type NodeProperty = (typeof NODE_PROPERTIES)[number];

export interface NodeProfile {
  name: string;
  uid: string | null;
  role: string;
  health: Health;
  boot: Fact | null;
  properties: Partial<Record<NodeProperty, Fact>>;
}

export interface WorkloadProfile {
  /** "namespace/name", equal across clusters. */
  key: string;
  namespace: string;
  kind: string;
  /** Its pods run to completion, so their number says nothing. */
  oneShot: boolean;
  pods: number;
  /** Pods in trouble, by state; worst first. */
  troubles: { state: string; pods: number }[];
  /** Of the worst pod. */
  health: Health;
  /** The trouble is a failed run, and a later run succeeded. */
  superseded: boolean;
  restarts: number;
  /** The container that restarted most; `value` is how its last run ended. */
  mostRestarted: Fact | null;
}

/** The Warning events of one reason in one namespace. */
export interface EventProfile {
  reason: string;
  namespace: string;
  /** Event objects, and the occurrences that they count. */
  events: number;
  occurrences: number;
  /** The latest; `value` is its message. */
  latest: Fact;
}

export interface AlertProfile {
  name: string;
  firing: number;
  health: Health;
}

export interface Timing {
  subject: string;
  samples: number;
  median: Duration;
  longest: Duration;
  /** The longest; `value` says where it was. */
  where: Fact;
  /** A smaller difference than this is ordinary. */
  tolerance: Duration;
  /** So is a smaller ratio. */
  ratio: number;
  score: number;
}

/** What the archive holds, so that absence is only ever claimed where it would have shown. */
export interface Collected {
  /** The collector takes whole lists, and nothing was cut off. */
  wholeLists: boolean;
  allNodes: boolean;
  /** Namespaces of which every pod is here. */
  podNamespaces: string[];
  eventNamespaces: string[];
  eventHours: number;
  /** Events name their objects and count their repeats; those of Insights do not. */
  eventCounts: boolean;
  alerts: boolean;
  /** Namespaces with whole container logs. */
  logNamespaces: string[];
  containerLogs: number;
  /** Paths of whole journals. */
  journals: string[];
}

export interface Profile {
  archive: ComparedArchive;
  /** When the install completed. */
  installedAt: Micros | null;
  names: ClusterNames;
  collected: Collected;
  settings: Setting[];
  clusterVersion: Health | null;
  operators: OperatorProfile[];
  nodes: NodeProfile[];
  pools: { name: string; health: Health }[];
  workloads: WorkloadProfile[];
  events: EventProfile[];
  alerts: AlertProfile[];
  timings: Timing[];
}
