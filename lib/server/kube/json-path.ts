import { isObject, valueAt } from "../../model/json";

// Kubernetes has a JSONPath of its own, with `\.` for a dot in a name, which no library reads.
const STEP =
  /\.((?:\\.|[^.[\\])+)|\[(?:(-?\d+)|['"]([^'"]*)['"]|\?\(@(.*?)\s*(?:([!=]=)\s*['"]?(.*?)['"]?\s*)?\)|\*|:)\]/g;

/** The values at a printer column's path, such as `.status.conditions[?(@.type=="Ready")].status`. */
export function valuesAt(root: unknown, path: string): unknown[] {
  let values = [root];
  for (const [, name, position, quoted, tested, operator, wanted] of path.matchAll(STEP)) {
    const key = (name ?? quoted)?.replace(/\\(.)/g, "$1");
    values = values.flatMap((value): unknown[] => {
      if (key !== undefined && key !== "*") return [valueAt(value, key)];
      const members = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
      if (position !== undefined) return [members.at(Number(position))];
      if (tested === undefined) return members;
      return members.filter((member) =>
        valuesAt(member, tested).some((found) => !operator || (String(found) === wanted) === (operator === "==")),
      );
    });
  }
  return values.filter((value) => value !== undefined && value !== null);
}
