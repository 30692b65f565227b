import type { Evidence, ObjectRef } from "../../model/contract";
import type { LogRecord } from "../../model/logs";
import type { ClusterEvent, Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import type { Micros } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { groupBy, nodeRef } from "./draft";

/** One known time at which an event happened. */
export interface Occurrence {
  event: ClusterEvent;
  time: Micros;
  evidence: Evidence;
}

/** The snapshot, with the look-ups that several builders need. */
export class TimelineContext {
  private readonly pods = new Map<string, Resource>();
  /** The namespaces whose events were collected, and the last writes of the oldest and newest of those events. */
  readonly collectedEvents = { namespaces: new Set<string | null>(), oldest: Infinity, newest: -Infinity };
  private readonly eventsByReason = new Map<string | null, ClusterEvent[]>();
  private readonly historyByType: Map<string, Resource[]>;
  private search: { fragments: string[]; lines: Promise<LogRecord[]> } | null = null;

  constructor(readonly snapshot: Snapshot) {
    // One pass for all of it: half a million events do not fit a cache, so each pass costs as much as the last.
    for (const event of snapshot.events) this.note(event);
    this.historyByType = groupBy(snapshot.history, ({ group, kind }) => `${group}/${kind}`);
    for (const pod of this.copiesOf("", "Pod").toReversed()) this.pods.set(`${pod.namespace}/${pod.name}`, pod);
  }

  /** The final state's objects of a type, then their copies in older snapshots. */
  copiesOf(group: string, kind: string): Resource[] {
    return [...this.snapshot.ofKind(group, kind), ...(this.historyByType.get(`${group}/${kind}`) ?? [])];
  }

  pod(namespace: string | null, name: string): Resource | null {
    return this.pods.get(`${namespace}/${name}`) ?? null;
  }

  /** Events with these reasons, in time order. Of a repeated event only the first and last times survive. */
  occurrences(reasons: readonly string[]): Occurrence[] {
    return reasons
      .flatMap((reason) => this.eventsByReason.get(reason) ?? [])
      .flatMap((event) => {
        // A combined event's first time belongs to another message.
        const times = event.message.startsWith("(combined") ? [event.last] : [event.first, event.last];
        const evidence = eventEvidence(event);
        return [...new Set(times)].flatMap((time) => (time === null ? [] : { event, time, evidence }));
      })
      .sort((a, b) => a.time - b.time);
  }

  /**
   * The lines that hold one of these fragments, for messages too rare to need streaming. Builders start together, and
   * those that ask together share one query, which costs far more than its few rows.
   */
  async rareLines(fragments: readonly string[]): Promise<LogRecord[]> {
    this.search ??= { fragments: [], lines: Promise.resolve().then(() => this.runSearch()) };
    this.search.fragments.push(...fragments);
    return (await this.search.lines).filter(({ text }) => fragments.some((fragment) => text.includes(fragment)));
  }

  /** Insights archives drop an event's object, which leaves its namespace. */
  objectOf({ object, namespace }: ClusterEvent): ObjectRef {
    if (!object) return { kind: "Namespace", namespace, name: namespace ?? "unknown" };
    // Reporters give cluster-scoped objects their own namespace, which would split the lane.
    if (object.kind === "Node") return nodeRef(this.snapshot.resolveNode(object.name) ?? object.name);
    return CLUSTER_SCOPED.has(object.kind) && object.namespace !== null ? { ...object, namespace: null } : object;
  }

  nodeOf(event: ClusterEvent, object: ObjectRef = this.objectOf(event)): string | null {
    if (object.kind === "Node") return object.name;
    const host = event.node === null ? null : this.snapshot.resolveNode(event.node);
    if (host !== null) return host;
    const podNode = object.kind === "Pod" ? this.pod(object.namespace, object.name)?.node : null;
    return podNode ?? (event.reporter === "kubelet" ? event.node : null);
  }

  private async runSearch(): Promise<LogRecord[]> {
    const fragments = this.search?.fragments ?? [];
    this.search = null;
    const lines: LogRecord[] = [];
    for await (const { first } of this.snapshot.logs.matches(fragments)) lines.push(first);
    return lines;
  }

  private note(event: ClusterEvent): void {
    const { reason, namespace, last, historic } = event;
    const others = this.eventsByReason.get(reason);
    if (others) others.push(event);
    else this.eventsByReason.set(reason, [event]);
    if (historic) return;
    const collected = this.collectedEvents;
    collected.namespaces.add(namespace);
    collected.oldest = Math.min(collected.oldest, last ?? Infinity);
    collected.newest = Math.max(collected.newest, last ?? -Infinity);
  }
}

/** An event's origin is its message alone, so there is no field to look for. */
export function eventEvidence({ origin }: ClusterEvent): Evidence {
  return evidenceAt(origin, []);
}

const CLUSTER_SCOPED = new Set(["ClusterOperator", "ClusterVersion", "MachineConfigPool"]);
