import { isObject, type Json, type JsonObject } from "../../model/json";

// Before Kubernetes 1.12, `cluster-info dump` printed the client's own structures: Go's field names, and the metadata inline.

const FREE_KEYS = /^(?:NodeSelector|Selector|Limits|Requests|Capacity|Allocatable|Data|Hard|Used)$/;

export function hasGoFields(value: unknown): value is JsonObject {
  return isObject(value) && "name" in value && !("metadata" in value) && ("Spec" in value || "InvolvedObject" in value);
}

/** "HostIP" is hostIP, and "HTTPGet" httpGet. */
export function apiField(goField: string): string {
  if (goField === "LastTerminationState") return "lastState";
  return goField.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (head) => head.toLowerCase());
}

/** The object as the API has it. */
export function fromGoFields(object: JsonObject): JsonObject {
  const metadata: [string, Json | undefined][] = [];
  const fields: [string, Json | undefined][] = [];
  for (const [key, value] of Object.entries(object)) {
    if (key === "kind" || key === "apiVersion") fields.push([key, value]);
    else if (/^[a-z]/.test(key)) metadata.push([key, value]);
    else if (value !== null) fields.push([apiField(key), FREE_KEYS.test(key) ? value : converted(value)]);
  }
  return Object.fromEntries(
    metadata.length > 0 && hasGoFields(object)
      ? [["metadata", Object.fromEntries(metadata)], ...fields]
      : [...metadata, ...fields],
  );
}

function converted(value: Json | undefined): Json {
  if (Array.isArray(value)) return value.map(converted);
  return isObject(value) ? fromGoFields(value) : (value ?? null);
}
