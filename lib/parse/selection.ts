import type { Json, JsonObject } from "../model/json";
import { detach } from "./lines";

/** Which members of a mapping to parse. It applies to each element of a list. */
export interface Selection {
  readonly fields: ReadonlyMap<string, Choice>;
  readonly rest: Choice;
}

/** True is all of the value, false leaves the member out, and "key" keeps its key with a null value. */
export type Choice = Selection | boolean | "key";

export function only(fields: Record<string, Choice>): Selection {
  return { fields: new Map(Object.entries(fields)), rest: false };
}

export function allBut(fields: Record<string, Choice>): Selection {
  return { fields: new Map(Object.entries(fields)), rest: true };
}

export const KEYS_ONLY: Selection = { fields: new Map(), rest: "key" };

export function choose(selection: Selection | true, key: string): Choice {
  // Assigning this key would change the object's prototype.
  if (key === "__proto__") return false;
  return selection === true ? true : (selection.fields.get(key) ?? selection.rest);
}

const DEEPEST_VALUE = 100;

/**
 * Copies the selected part of a parsed value. `budget` bounds the copy, in values and characters, since YAML aliases
 * let a few lines stand for billions.
 */
export function select(value: unknown, selection: Selection | true, budget = Number.POSITIVE_INFINITY): Json {
  let left = budget;
  const copy = (node: unknown, wanted: Selection | true, depth: number): Json => {
    left -= typeof node === "string" ? 1 + node.length : 1;
    if (left < 0) throw new RangeError("its aliases expand to too much data");
    if (depth > DEEPEST_VALUE) throw new RangeError(`it is nested more than ${DEEPEST_VALUE} levels deep`);
    if (typeof node === "string") return detach(node);
    if (typeof node !== "object" || node === null) return (node ?? null) as Json;
    if (Array.isArray(node)) return node.map((element) => copy(element, wanted, depth + 1));
    const object: JsonObject = {};
    for (const key of Object.keys(node)) {
      const choice = choose(wanted, key);
      if (choice !== false) object[key] = choice === "key" ? null : copy((node as JsonObject)[key], choice, depth + 1);
    }
    return object;
  };
  return copy(value, selection, 0);
}
