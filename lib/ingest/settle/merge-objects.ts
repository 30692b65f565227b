import { byText } from "../../model/collections";
import type { Resource } from "../../model/resources";
import type { ParsedFile } from "../read/parsed";

// Collection repeats objects, in lists and in files of their own, read at different moments. Names are reused, UIDs not.

function byPlace(a: Resource, b: Resource): number {
  return byText(a.stored.path, b.stored.path) || a.stored.segment - b.stored.segment;
}

function fullName(resource: Resource): string {
  return `${resource.kind}\n${resource.group}\n${resource.namespace ?? ""}\n${resource.name}`;
}

function keepNewest<Item extends Resource>(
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
        byText(a.name, b.name) ||
        (a.resource.created ?? 0) - (b.resource.created ?? 0) ||
        byPlace(a.resource, b.resource),
    )
    .map(({ resource }) => resource);
}
