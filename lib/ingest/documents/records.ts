import { isObject, type JsonObject, listAt, numberAt, objectAt, textAt, valueAt } from "../../model/json";
import type { ClusterEvent, Origin, Resource, SegmentRef } from "../../model/resources";
import { type Micros, parseTime } from "../../model/time";
import { columnsOf } from "./columns";
import type { ObjectType } from "./object-types";

export interface Provenance {
  origin: Origin;
  stored: SegmentRef;
  /** For an object that states none. */
  namespace: string | null;
}

export function nameOf(object: JsonObject): string | null {
  // Without a spec, an apiVersion, kind and name are only a reference to an object.
  return textAt(object, "metadata", "name") ?? ("spec" in object && "kind" in object ? textAt(object, "name") : null);
}

export function toResource(type: ObjectType, name: string, object: JsonObject, from: Provenance): Resource {
  const metadata = objectAt(object, "metadata");
  const version = textAt(metadata, "resourceVersion");
  return {
    group: type.group,
    kind: type.kind,
    namespace: textAt(metadata, "namespace") ?? from.namespace,
    name,
    uid: textAt(metadata, "uid"),
    resourceVersion: version !== null && /^\d+$/.test(version) ? Number(version) : null,
    created: parseTime(metadata.creationTimestamp),
    labels: labelsOf(objectAt(metadata, "labels")),
    owners: listAt(metadata, "ownerReferences").flatMap((owner) => {
      const [kind, ownerName] = [textAt(owner, "kind"), textAt(owner, "name")];
      return kind && ownerName ? [{ kind, name: ownerName, uid: textAt(owner, "uid") }] : [];
    }),
    node:
      type.kind === "Node" && type.group === ""
        ? name
        : (textAt(object, "spec", "nodeName") ?? textAt(object, "status", "nodeRef", "name")),
    columns: columnsOf(type, object),
    body: object,
    origin: from.origin,
    stored: from.stored,
    historic: false,
  };
}

/** The body's own object where possible, so that a record holds its labels once. */
function labelsOf(labels: JsonObject): Record<string, string> {
  if (Object.values(labels).every((value) => typeof value === "string")) return labels as Record<string, string>;
  return Object.fromEntries(Object.keys(labels).map((key) => [key, textAt(labels, key) ?? ""]));
}

function timeAt(value: unknown, ...path: string[]): Micros | null {
  return parseTime(valueAt(value, ...path));
}

/** Reads both `v1` and `events.k8s.io/v1`, which show the same objects under other field names. */
export function toEvent(event: JsonObject, from: Provenance): ClusterEvent {
  const involved = event.involvedObject ?? event.regarding;
  const source = isObject(event.source) ? event.source : event.deprecatedSource;
  const reporter =
    textAt(source, "component") ?? textAt(event, "reportingComponent") ?? textAt(event, "reportingController");
  const [kind, name] = [textAt(involved, "kind"), textAt(involved, "name")];
  const first =
    parseTime(event.firstTimestamp ?? event.deprecatedFirstTimestamp) ??
    parseTime(event.eventTime) ??
    timeAt(event, "metadata", "creationTimestamp");
  return {
    uid: textAt(event, "metadata", "uid"),
    name: textAt(event, "metadata", "name"),
    namespace: textAt(event, "metadata", "namespace") ?? textAt(event, "namespace") ?? from.namespace,
    object: kind && name ? { kind, namespace: textAt(involved, "namespace"), name } : null,
    container: /ontainers\{([^{}]+)\}$/.exec(textAt(involved, "fieldPath") ?? "")?.[1] ?? null,
    node: textAt(source, "host") ?? (reporter === "kubelet" ? textAt(event, "reportingInstance") : null),
    reporter,
    type: textAt(event, "type"),
    reason: textAt(event, "reason"),
    message: textAt(event, "message") ?? textAt(event, "note") ?? "",
    first,
    last:
      timeAt(event, "series", "lastObservedTime") ??
      parseTime(event.lastTimestamp ?? event.deprecatedLastTimestamp) ??
      first,
    count: numberAt(event, "series", "count") || numberAt(event, "count") || numberAt(event, "deprecatedCount") || 1,
    origin: from.origin,
    stored: from.stored,
    historic: false,
  };
}
