import type { Json, JsonObject, JsonPath } from "../../model/json";
import { type FieldLines, fieldKey } from "../../model/resources";
import type { Duration } from "../../model/time";

// An object as printed text states it: the API's shape, in which each value knows its lines.

interface Lines {
  line: number;
  end: number;
}

export class Cited {
  constructor(
    readonly value: Draft,
    readonly lines: Lines,
  ) {}
}

/** A time given as an age. Only the whole upload can say when that was. */
export class Ago {
  constructor(readonly age: Duration) {}
}

/** Undefined is what the text does not state. It is left out, as is a list or a map with nothing else in it. */
export type Draft = Json | undefined | Cited | Ago | readonly Draft[] | Fields;
export interface Fields {
  [key: string]: Draft;
}

/** A map that says something by being there, as `emptyDir: {}` does. */
export const PRESENT: Fields = Object.freeze({});

export function cite(lines: Lines | undefined, value: Draft): Draft {
  return lines && value !== undefined ? new Cited(value, lines) : undefined;
}

export interface Finished {
  body: JsonObject;
  fields: FieldLines;
  ages: { field: JsonPath; age: Duration }[];
}

export function finish(draft: Draft): Finished {
  const fields: FieldLines = {};
  const ages: Finished["ages"] = [];
  const walk = (value: Draft, path: JsonPath): Json | undefined => {
    if (value instanceof Cited) {
      const inner = walk(value.value, path);
      if (inner !== undefined) fields[fieldKey(path)] = [value.lines.line, value.lines.end];
      return inner;
    }
    if (value instanceof Ago) {
      ages.push({ field: path, age: value.age });
      return null;
    }
    if (typeof value !== "object" || value === null) return value;
    if (value === PRESENT) return {};
    const isList = Array.isArray(value);
    const kept: [string | number, Json][] = [];
    for (const [key, member] of Object.entries(value)) {
      const step = isList ? kept.length : key;
      const inner = walk(member, [...path, step]);
      if (inner === undefined) continue;
      kept.push([step, inner]);
      const [own, outer] = [fields[fieldKey([...path, step])], fields[fieldKey(path)]];
      if (own && path.length > 0)
        fields[fieldKey(path)] = outer ? [Math.min(own[0], outer[0]), Math.max(own[1], outer[1])] : own;
    }
    if (kept.length === 0) return undefined;
    return isList ? kept.map(([, inner]) => inner) : Object.fromEntries(kept);
  };
  return { body: (walk(draft, []) ?? {}) as JsonObject, fields, ages };
}
