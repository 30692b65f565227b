import { QueryError } from "../../model/errors";
import { isObject, type JsonObject, listAt, objectAt, textAt } from "../../model/json";
import type { Selection } from "../../parse/selection";
import type { ArchiveIndex } from "../../store/archive-index";
import { type Bodied, readBodies } from "../../store/resources/bodies";
import { labelSelectorSql } from "../../store/resources/label-selector";
import { STORED_SQL, type StoredResource } from "../../store/resources/rows";
import { type FieldTerm, fieldSelectorSql, matchesFields } from "./field-selector";
import { apiVersionOf, DEFINITION, isProject, type KubeType, resourceName } from "./types";

export interface ObjectQuery {
  namespace: string | null;
  labels?: string;
  fields?: readonly FieldTerm[];
  /** What is parsed of each object. */
  selection?: Selection | true;
  offset?: number;
  limit: number;
}

/** A page may be short, or even empty, and yet have a next one. */
export async function findObjects(
  index: ArchiveIndex,
  type: KubeType,
  { namespace, labels = "", fields = [], selection = true, offset = 0, limit }: ObjectQuery,
  signal?: AbortSignal,
): Promise<{ objects: Bodied[]; next: number | null }> {
  const [byLabel, byField] = [labelSelectorSql(labels), fieldSelectorSql(fields)];
  const { group, kind } = isProject(type) ? { group: "", kind: "Namespace" } : type;
  // A name that was deleted and used again during collection has two rows, and a cluster only one object.
  const rows = await index.database.all<StoredResource>(
    `SELECT ${STORED_SQL} FROM (
       FROM ${index.table("resources")} WHERE "group" = $group AND kind = $kind ${namespace === null ? "" : "AND namespace = $namespace"}
       QUALIFY row_number() OVER (PARTITION BY namespace, name ORDER BY created DESC, path, segment) = 1)
     WHERE ${[byLabel.condition, ...byField.conditions].join(" AND ")}
     ORDER BY concat(namespace, '/', name) LIMIT ${limit + 1} OFFSET ${offset}`,
    { group, kind, namespace, ...byLabel.parameters, ...byField.parameters },
    signal,
  );
  const objects = (await readBodies(index, rows.slice(0, limit), byField.rest.length > 0 ? true : selection, signal))
    .map((object) => ({ ...object, body: asServed(type, object.body) }))
    .filter(({ body }) => matchesFields(body, byField.rest));
  return { objects, next: rows.length > limit ? offset + limit : null };
}

export async function findObject(
  index: ArchiveIndex,
  type: KubeType,
  namespace: string | null,
  name: string,
  selection: Selection | true = true,
): Promise<Bodied | undefined> {
  const fields = [{ field: "metadata.name", value: name, negated: false }];
  return (await findObjects(index, type, { namespace, fields, selection, limit: 1 })).objects[0];
}

/** What a custom kind's definition says of the version that is served; empty if the archive lacks it. */
export function definitionOf(index: ArchiveIndex, type: KubeType): Promise<JsonObject> {
  return index.memo(`kube-definition ${resourceName(type)}`, async () => {
    const definitions = { ...type, group: "apiextensions.k8s.io", kind: "CustomResourceDefinition" };
    const found = type.group.includes(".")
      ? await findObject(index, definitions, null, resourceName(type), DEFINITION)
      : null;
    const spec = objectAt(found?.body, "spec");
    const version = listAt(spec, "versions").find((candidate) => textAt(candidate, "name") === type.version);
    return { ...spec, ...objectAt(version) };
  });
}

/** The object as a server would send it. */
export function asServed(type: KubeType, stored: JsonObject): JsonObject {
  let body: JsonObject = { ...stored, kind: type.kind };
  const stated = textAt(body, "apiVersion");
  const ownVersion = stated !== null && stated.slice(0, Math.max(0, stated.indexOf("/"))) === type.group;
  body.apiVersion = ownVersion ? stated : apiVersionOf(type);
  if (type.group === "" && type.kind === "Event") body = coreEvent(body);
  if (type.group === "" && type.kind === "Secret") encodeMasks(body.data);
  if (type.group === "" && type.kind === "ConfigMap") encodeMasks(body.binaryData);
  return body;
}

const CORE_EVENT_FIELDS = new Map(
  Object.entries({
    regarding: "involvedObject",
    note: "message",
    reportingController: "reportingComponent",
    deprecatedSource: "source",
    deprecatedCount: "count",
    deprecatedFirstTimestamp: "firstTimestamp",
    deprecatedLastTimestamp: "lastTimestamp",
  }),
);

function coreEvent(event: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(event).map(([key, value]) => [CORE_EVENT_FIELDS.get(key) ?? key, value]));
}

/** Clients decode these values, and fail on a mask that is no base64. */
function encodeMasks(data: unknown): void {
  if (!isObject(data)) return;
  for (const [key, value] of Object.entries(data)) {
    if (typeof value === "string" && (value.length % 4 !== 0 || /[^A-Za-z0-9+/=]/.test(value))) {
      data[key] = Buffer.from(value).toString("base64");
    }
  }
}

export function holdsNamespace(index: ArchiveIndex, namespace: string): Promise<boolean> {
  const names = index.memo("kube-namespaces", async () => {
    const rows = await index.database.all<{ name: string | null }>(
      `SELECT DISTINCT if(kind = 'Namespace' AND "group" = '', name, namespace) AS name FROM ${index.table("resources")}`,
    );
    return new Set(rows.map(({ name }) => name));
  });
  return names.then((known) => known.has(namespace));
}

export function wholeNumber(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (!text) return undefined;
  if (!/^\d{1,15}$/.test(text)) throw new QueryError(`${name} must be a whole number, not "${text}".`);
  return Number(text);
}
