import { type JsonObject, listAt, numberAt, objectAt, textAt } from "../../../model/json";

export type Cells = Record<string, string>;
/** By "group/Kind". */
export type Printers = Record<string, (object: JsonObject) => Cells>;

export const NONE = "<none>";

export function text(value: unknown, ...path: string[]): string {
  return textAt(value, ...path) ?? "";
}

/** Go omits a count of zero. */
export function count(value: unknown, ...path: string[]): string {
  return String(numberAt(value, ...path) ?? 0);
}

export function keyCount(value: unknown, ...fields: string[]): string {
  return String(fields.reduce((sum, field) => sum + Object.keys(objectAt(value, field)).length, 0));
}

export function texts(list: readonly unknown[], ...path: string[]): string[] {
  return list.flatMap((element) => textAt(element, ...path) ?? []);
}

export function joined(values: readonly string[], empty = NONE): string {
  return values.length > 0 ? values.join(",") : empty;
}

export function firstThree(values: readonly string[]): string {
  return joined(values.slice(0, 3)) + (values.length > 3 ? ` + ${values.length - 3} more...` : "");
}

export function condition(object: JsonObject, type: string): unknown {
  return listAt(object, "status", "conditions").find((candidate) => textAt(candidate, "type") === type);
}

export function conditionStatus(object: JsonObject, type: string): string {
  return text(condition(object, type), "status");
}
