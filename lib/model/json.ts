export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type JsonPath = readonly (string | number)[];

// Archives hold any shape of data, so every read goes through these and none can throw.

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(value: unknown, ...path: JsonPath): unknown {
  let current = value;
  for (const key of path) {
    if (typeof current !== "object" || current === null || !Object.hasOwn(current, key)) return undefined;
    current = (current as Record<string | number, unknown>)[key];
  }
  return current;
}

/** Null when absent or empty. Numbers and booleans are read as their text. */
export function textAt(value: unknown, ...path: JsonPath): string | null {
  const found = valueAt(value, ...path);
  if (typeof found === "string") return found === "" ? null : found;
  return typeof found === "number" || typeof found === "boolean" ? String(found) : null;
}

export function numberAt(value: unknown, ...path: JsonPath): number | null {
  const found = valueAt(value, ...path);
  return typeof found === "number" && Number.isFinite(found) ? found : null;
}

export function listAt(value: unknown, ...path: JsonPath): readonly unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function objectAt(value: unknown, ...path: JsonPath): JsonObject {
  const found = valueAt(value, ...path);
  return isObject(found) ? found : {};
}
