import { compareText } from "../../model/ids";
import type { ClusterEvent, Resource } from "../../model/resources";
import type { ParsedFile } from "../read/parsed";

// Collection repeats objects, in lists and in files of their own, read at different moments. Names are reused, UIDs not.

type Stored = Resource | ClusterEvent;

function byPlace(a: Stored, b: Stored): number {
  return compareText(a.stored.path, b.stored.path) || a.stored.segment - b.stored.segment;
}

function fullName(resource: Resource): string {
  return `${resource.kind}\n${resource.group}\n${resource.namespace ?? ""}\n${resource.name}`;
}

function keepNewest<Item extends Stored>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
  newer: (a: Item, b: Item) => number,
): Item[] {
  const kept = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    const other = kept.get(key);
    if (!other || (newer(item, other) || byPlace(other, item)) > 0) kept.set(key, item);
  }
  return [...kept.values()];
}

/** Leaves out manifests that lie beside a gather: no cluster has stored them, so they are no part of its state. */
export function withoutManifests(resources: Resource[], files: readonly ParsedFile[]): Resource[] {
  if (!files.some(({ placement, objects }) => placement.layout !== "loose" && objects > 0)) return resources;
  const loose = new Set(files.filter(({ placement }) => placement.layout === "loose").map(({ path }) => path));
  return resources.filter(
    ({ uid, created, body, origin, partial }) =>
      partial || uid !== null || created !== null || "status" in body || !loose.has(origin.path),
  );
}

/** Each object once, in its newest copy, by kind, group, namespace and name. */
export function mergeResources(resources: readonly Resource[]): Resource[] {
  const namedWithUid = new Set(resources.filter((resource) => resource.uid).map(fullName));
  const distinct = keepNewest(
    resources.filter((resource) => resource.uid || !namedWithUid.has(fullName(resource))),
    (resource) => `${fullName(resource)}\n${resource.uid ?? ""}`,
    (a, b) => (a.resourceVersion ?? 0) - (b.resourceVersion ?? 0),
  );
  return sortResources(distinct);
}

export function sortResources(resources: readonly Resource[]): Resource[] {
  return resources
    .map((resource) => ({ resource, name: fullName(resource) }))
    .sort(
      (a, b) =>
        compareText(a.name, b.name) ||
        (a.resource.created ?? 0) - (b.resource.created ?? 0) ||
        byPlace(a.resource, b.resource),
    )
    .map(({ resource }) => resource);
}

/** Each event once, in its latest state. */
export function mergeEvents(events: readonly ClusterEvent[]): ClusterEvent[] {
  const wording = (event: ClusterEvent): string => `${event.namespace}\n${event.reason}\n${event.message}`;
  const distinct = keepNewest(
    events,
    (event) => event.uid ?? (event.name ? `${event.namespace}/${event.name}` : `${wording(event)}\n${event.last}`),
    (a, b) => Number(b.historic) - Number(a.historic) || (a.last ?? 0) - (b.last ?? 0) || a.count - b.count,
  );
  // Insights strips an event of its identity, so only its words and time show that a gather has it too.
  const isAnonymous = (event: ClusterEvent): boolean => event.uid === null && event.name === null;
  const named = new Map(distinct.filter(isAnonymous).map((event): [string, ClusterEvent[]] => [wording(event), []]));
  if (named.size > 0) for (const event of distinct) if (!isAnonymous(event)) named.get(wording(event))?.push(event);
  const isRepeat = (event: ClusterEvent): boolean =>
    isAnonymous(event) &&
    (named.get(wording(event)) ?? []).some(
      (other) => (other.first ?? 0) <= (event.last ?? 0) && (event.last ?? 0) <= (other.last ?? 0),
    );
  return distinct.filter((event) => !isRepeat(event));
}

/** By first time. The times are copied out, since half a million events do not fit a cache. */
export function sortEvents(events: readonly ClusterEvent[]): ClusterEvent[] {
  const firsts = Float64Array.from(events, ({ first }) => first ?? 0);
  const at = (position: number): ClusterEvent => events[position] as ClusterEvent;
  const byName = (a: ClusterEvent, b: ClusterEvent): number =>
    (a.first === null ? byPlace(a, b) || a.origin.line - b.origin.line : 0) ||
    compareText(a.name ?? "", b.name ?? "") ||
    byPlace(a, b);
  return [...events.keys()]
    .sort((a, b) => (firsts[a] as number) - (firsts[b] as number) || byName(at(a), at(b)))
    .map(at);
}
