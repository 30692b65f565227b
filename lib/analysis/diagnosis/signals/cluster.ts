import { groupBy } from "../../../model/collections";
import type { ObjectRef } from "../../../model/contract";
import { listAt, textAt } from "../../../model/json";
import type { LogSource } from "../../../model/logs";
import { type ClusterEvent, operatorRef, type Resource, refKey } from "../../../model/resources";
import type { Snapshot } from "../../../model/snapshot";
import { type Duration, MINUTE, type Micros } from "../../../model/time";
import {
  conditionOf,
  eventsWith,
  mayBeControlPlane,
  nodeRef,
  type VersionChange,
  versionHistory,
  workloadByName,
  workloadOf,
} from "../../facts";

/** The longest back-off between a kubelet's retries is five minutes, so a live problem is never quiet for longer. */
const RECENT = 6 * MINUTE;
/** Operators go on rolling out revisions for a while after ClusterVersion calls the install complete. */
const SETTLING = 15 * MINUTE;
/** Related to nearly every operator, so they say nothing about any. */
const SHARED_NAMESPACES = new Set([
  "default",
  "kube-system",
  "openshift",
  "openshift-config",
  "openshift-config-managed",
]);

/** A snapshot with the look-ups that rules need. */
export class Cluster {
  /** When collection began: what still held then counts as ongoing. */
  readonly now: Micros | null;
  readonly pods: readonly Resource[];
  readonly nodes: readonly Resource[];
  readonly operators: readonly Resource[];
  readonly versions: readonly VersionChange[];
  /** The install or upgrade that has not finished. */
  readonly change: VersionChange | null;
  private readonly byRef = new Map<string, Resource>();
  /** The logs of the final state, less those of which only chosen lines were collected. */
  readonly wholeLogs: readonly LogSource[];
  private readonly podsByName: Map<string, Resource[]>;
  private readonly podNamespaces: Set<string | null>;
  private readonly sourcesByPod: Map<string, LogSource[]>;
  private readonly namespacesByOperator = new Map<string, string[]>();
  private readonly journalEnds = new Map<string | null, Micros>();
  private readonly memos = new Map<unknown, unknown>();

  constructor(readonly snapshot: Snapshot) {
    const { collectedAt, manifest } = snapshot;
    const began = Date.parse(manifest.collectionStartedAt ?? "") * 1000;
    // An upload may hold a second collection from days before.
    this.now = collectedAt !== null && began < collectedAt ? Math.max(began, collectedAt - 180 * MINUTE) : collectedAt;
    this.pods = snapshot.ofKind("", "Pod");
    this.nodes = snapshot.ofKind("", "Node");
    this.operators = snapshot.ofKind("config.openshift.io", "ClusterOperator");
    this.versions = versionHistory(snapshot);
    this.change = this.versions.find(({ state }) => state === "in-progress") ?? null;
    // Other groups use the names of the core kinds too, and give way to them.
    for (const resource of snapshot.resources) {
      if (resource.group === "" || !this.byRef.has(refKey(resource))) this.byRef.set(refKey(resource), resource);
    }
    this.wholeLogs = snapshot.sources.filter(({ historic, excerpt, lines }) => !historic && !excerpt && lines > 0);
    this.podsByName = groupBy(this.pods, (pod) => pod.name);
    this.podNamespaces = new Set(this.pods.map((pod) => pod.namespace));
    this.sourcesByPod = groupBy(
      snapshot.sources,
      (source) => `${source.namespace}/${source.pod ?? source.workload?.name}`,
    );
    // Without a collector's record, the files may have been saved at different times.
    if (Number.isNaN(began)) {
      for (const { kind, node, last } of snapshot.sources) {
        if (kind !== "journal" || node === null || last === null) continue;
        this.journalEnds.set(node, Math.max(last, this.journalEnds.get(node) ?? 0));
      }
    }
  }

  /** Computes a reading that several rules share, once. */
  once<Value>(read: (cluster: Cluster) => Value): Value {
    if (!this.memos.has(read)) this.memos.set(read, read(this));
    return this.memos.get(read) as Value;
  }

  resource(ref: ObjectRef | null): Resource | null {
    return (ref && this.byRef.get(refKey(ref))) ?? null;
  }

  podsNamed(name: string): readonly Resource[] {
    return this.podsByName.get(name) ?? [];
  }

  events(...reasons: string[]): ClusterEvent[] {
    return eventsWith(this.snapshot, reasons);
  }

  /** In the order in which they last occurred. */
  eventsAbout(object: ObjectRef | null): readonly ClusterEvent[] {
    return (object && this.once(eventsByObject).get(refKey(object))) || [];
  }

  /** The logs of a container's current and previous runs that hold any lines. */
  logsOf(pod: Resource, container: string): LogSource[] {
    const sources =
      [pod.name, this.workload(pod).name]
        .map((name) => this.sourcesByPod.get(`${pod.namespace}/${name}`))
        .find(Boolean) ?? [];
    return sources.filter(
      (source) =>
        (container === "" || (source.container ?? container) === container) &&
        source.run !== "rotated" &&
        !source.historic &&
        source.lines > 0,
    );
  }

  /** Whether the archive has that unit's journal of the node; without a unit, any of its journals. */
  hasJournal(node: string | null, unit: string | null): boolean {
    const journals = this.once(journalsByNode).get(node) ?? [];
    return journals.some((source) => unit === null || (source.unit ?? unit) === unit);
  }

  nodeName(host: string | null | undefined): string | null {
    return host ? (this.snapshot.resolveNode(host) ?? host) : null;
  }

  isControlPlane(node: string | null): boolean {
    return node !== null && mayBeControlPlane(this.resource(nodeRef(node)));
  }

  /** The top owner of a pod or ReplicaSet; any other object is its own. */
  workload(ref: ObjectRef, node: string | null = null): ObjectRef {
    const resource = this.resource(ref);
    if (ref.kind === "Pod") {
      return resource ? workloadOf(this.snapshot, resource) : workloadByName(ref.namespace, ref.name, node);
    }
    if (ref.kind !== "ReplicaSet") return ref;
    return { ...ref, kind: "Deployment", name: resource?.owners[0]?.name ?? ref.name.replace(/-[^-]*$/, "") };
  }

  /** Whether the pod is in trouble at collection. Null when the archive cannot tell. */
  isTroubled(ref: ObjectRef | null): boolean | null {
    if (ref?.kind !== "Pod") return null;
    const pod = this.resource(ref);
    if (!pod) return this.podNamespaces.has(ref.namespace) && this.hasAllPods() ? false : null;
    const phase = textAt(pod.body, "status", "phase");
    return phase !== "Succeeded" && phase !== "Failed" && conditionOf(pod, "Ready")?.status !== "True";
  }

  namespacesOf(operator: string): string[] {
    const known = this.namespacesByOperator.get(operator);
    if (known) return known;
    const related = listAt(this.resource(operatorRef(operator))?.body, "status", "relatedObjects")
      .filter((object) => textAt(object, "resource") === "namespaces")
      .map((object) => textAt(object, "name") ?? "");
    const base = operator.startsWith("openshift-") ? operator : `openshift-${operator}`;
    const usual = [base, `${base}-operator`, `openshift-cluster-${operator}-operator`];
    const namespaces = [...new Set([...usual, ...related])].filter((name) => !SHARED_NAMESPACES.has(name));
    this.namespacesByOperator.set(operator, namespaces);
    return namespaces;
  }

  /** How long before collection it was; 0 when either time is unknown. */
  age(time: Micros | null): Duration {
    return time === null || this.now === null ? 0 : Math.max(0, (this.snapshot.collectedAt ?? this.now) - time);
  }

  /** Whether it was just before collection, or, in loose files, just before the end of that node's journals. */
  isRecent(time: Micros | null, node: string | null = null): boolean {
    const now = this.journalEnds.get(node) ?? this.now;
    return time !== null && now !== null && time >= now - RECENT;
  }

  /** Until the install has settled, or the first upgrade begins. */
  duringInstall(time: Micros | null): boolean {
    const [install, upgrade] = this.versions;
    if (install?.kind !== "install" || time === null) return false;
    if (install.end !== null && time >= (upgrade?.start ?? Number.POSITIVE_INFINITY)) return false;
    return install.end === null ? install.state === "in-progress" : time <= install.end + SETTLING;
  }

  /** Other archives hold chosen pods only, so a pod's absence there does not mean that it is gone. */
  private hasAllPods(): boolean {
    return this.snapshot.manifest.layouts.some(({ kind }) => kind === "must-gather" || kind === "ci-gather");
  }
}

export { nodeRef, operatorRef };

function eventsByObject({ snapshot }: Cluster): Map<string | null, ClusterEvent[]> {
  const events = snapshot.events.filter(({ historic }) => !historic).sort((a, b) => (a.last ?? 0) - (b.last ?? 0));
  return groupBy(events, ({ object }) => object && refKey(object));
}

function journalsByNode({ wholeLogs }: Cluster): Map<string | null, LogSource[]> {
  return groupBy(
    wholeLogs.filter(({ kind }) => kind === "journal"),
    ({ node }) => node,
  );
}
