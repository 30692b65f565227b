import { groupBy } from "../../model/collections";
import type { ClusterEvent, Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { knownPod } from "../facts";

/** The snapshot, with the look-ups that several builders need. */
export class TimelineContext {
  /** The namespaces whose events were collected, and the last writes of the oldest and newest of those events. */
  readonly collectedEvents = { namespaces: new Set<string | null>(), oldest: Infinity, newest: -Infinity };
  private readonly historyByType: Map<string, Resource[]>;

  constructor(readonly snapshot: Snapshot) {
    for (const event of snapshot.events) this.note(event);
    this.historyByType = groupBy(snapshot.history, ({ group, kind }) => `${group}/${kind}`);
  }

  /** The final state's objects of a type, then their copies in older snapshots. */
  copiesOf(group: string, kind: string): Resource[] {
    return [...this.snapshot.ofKind(group, kind), ...(this.historyByType.get(`${group}/${kind}`) ?? [])];
  }

  pod(namespace: string | null, name: string): Resource | null {
    return knownPod(this.snapshot, namespace, name);
  }

  private note({ namespace, last, historic }: ClusterEvent): void {
    if (historic) return;
    const collected = this.collectedEvents;
    collected.namespaces.add(namespace);
    collected.oldest = Math.min(collected.oldest, last ?? Infinity);
    collected.newest = Math.max(collected.newest, last ?? -Infinity);
  }
}
