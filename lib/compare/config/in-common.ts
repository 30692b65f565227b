import type { Both } from "../../model/compare";
import { isObject, type Json, type JsonObject, textAt } from "../../model/json";
import type { StoredText } from "./stored-text";

type Bodies = Both<JsonObject | null>;

/** Printed text leaves fields out, which is no difference. Unless both sides are alike in that, only the fields of both count. */
export function inCommon(texts: Both<StoredText | null>, bodies: Bodies): Bodies {
  const [ofA, ofB] = [texts.a?.printed?.partial, texts.b?.printed?.partial];
  const { a, b } = bodies;
  if (!a || !b || (ofA === ofB && ofA !== "listed")) return bodies;
  return { a: statedBy(a, b) as JsonObject, b: statedBy(b, a) as JsonObject };
}

function statedBy(value: Json | undefined, other: unknown): Json {
  if (Array.isArray(value) && Array.isArray(other)) {
    const identity = (item: unknown): string | null => textAt(item, "name") ?? textAt(item, "type");
    // A description sorts some lists.
    const sorted = (list: Json[]): Json[] =>
      list.toSorted((x, y) => (identity(x) ?? "").localeCompare(identity(y) ?? "", "en"));
    const others = sorted(other);
    return sorted(value).map((item, at) =>
      statedBy(item, others.find((one) => identity(item) !== null && identity(one) === identity(item)) ?? others[at]),
    );
  }
  if (!isObject(value) || !isObject(other)) return value ?? null;
  const shared = Object.keys(value).filter((key) => other[key] !== undefined);
  return Object.fromEntries(shared.map((key) => [key, statedBy(value[key], other[key])]));
}
