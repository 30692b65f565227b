import type { ObjectRef } from "./contract";
import type { Json, JsonObject, JsonPath } from "./json";
import type { Micros } from "./time";
import type { DataKind } from "./upload";

/** A stretch of a file, masked, whose first line is `line`. Evidence is cut from it. */
export interface Origin {
  path: string;
  line: number;
  text: string;
  /** Where the text is a description or a table's row, and so has no fields of its own. */
  fields?: FieldLines;
}

/** By `fieldKey`: the first and last line that state a field, counted from the origin's first. */
export type FieldLines = Record<string, [first: number, last: number]>;

export function fieldKey(field: JsonPath): string {
  return field.join("/");
}

/**
 * "described": from a whole `oc describe`, so that a selector, probe, variable or volume that it lacks is absent.
 * "listed": from a table's row or part of a description, so that what it lacks is unknown.
 */
export type Partiality = "described" | "listed";

/** The row of the documents table that holds an object's whole text. */
export interface SegmentRef {
  path: string;
  segment: number;
}

export interface Resource {
  /** "" for the core group. A type is its group and kind: `Node` also exists in config.openshift.io. */
  group: string;
  kind: string;
  namespace: string | null;
  name: string;
  uid: string | null;
  resourceVersion: number | null;
  created: Micros | null;
  labels: Record<string, string>;
  owners: { kind: string; name: string; uid: string | null }[];
  node: string | null;
  /** The cells that `oc get` prints for this kind, by heading. */
  columns: Record<string, string>;
  /** The light body: metadata and status less their bulk, and as much of the rest as is often read. */
  body: JsonObject;
  /** The object's text with the bulk's lines blanked. */
  origin: Origin;
  stored: SegmentRef;
  /** Set when no YAML or JSON gave it. Its body is then all that is known; what the API lacks is under `printed`. */
  partial?: Partiality;
  /** From an older snapshot inside the upload. */
  historic: boolean;
}

/** A Kubernetes event of either API, reduced to what is read: a large archive holds half a million. */
export interface ClusterEvent {
  uid: string | null;
  name: string | null;
  namespace: string | null;
  /** Null in Insights archives, which drop it. */
  object: ObjectRef | null;
  container: string | null;
  /** The reporting host. */
  node: string | null;
  reporter: string | null;
  type: string | null;
  reason: string | null;
  message: string;
  first: Micros | null;
  last: Micros | null;
  count: number;
  /**
   * In a flood: the events that this one stands for, itself included. Its count and times cover those about its own
   * object; the others share only its namespace, type and reason.
   */
  standsFor?: { events: number; occurrences: number };
  /** The lines of the message alone. */
  origin: Origin;
  stored: SegmentRef;
  historic: boolean;
}

export interface DataFile {
  kind: DataKind;
  /** Null when the file is no JSON. */
  value: Json;
  origin: Origin;
  /** The host whose folder it lies in. */
  node: string | null;
  historic: boolean;
}

export function refOf(resource: Resource): ObjectRef {
  return { kind: resource.kind, namespace: resource.namespace, name: resource.name };
}

export function nodeRef(name: string): ObjectRef {
  return { kind: "Node", namespace: null, name };
}

export function operatorRef(name: string): ObjectRef {
  return { kind: "ClusterOperator", namespace: null, name };
}

export function refKey(ref: ObjectRef): string {
  return `${ref.kind}/${ref.namespace ?? ""}/${ref.name}`;
}

const NOT_RESOURCES = new Set(["Alert", "AnsibleTask", "Change", "Container", "LogFile", "SystemdUnit"]);

/** False for a subject that is no Kubernetes object, and so has no page. */
export function isResource({ kind }: ObjectRef): boolean {
  return !NOT_RESOURCES.has(kind);
}
