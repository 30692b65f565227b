import { type Both, mapBoth, type ResourceChange } from "../../model/compare";
import { isObject, type Json, type JsonObject } from "../../model/json";

export interface Changes {
  change: Extract<ResourceChange, "configuration" | "release" | "status" | "same">;
  /** Those of that kind of change. */
  fields: string[];
}

const RELEASE_FIELD =
  /(?:image|imageID|imageURL|^data\.version|\/version|generated-by-(?:controller-)?version|\/release-version|\/release-image-version)$/i;
const IMAGE_DIGEST = /@sha256:[0-9a-f]{64}/g;

/** How two normalised objects differ. Two releases differ in every image and version, which would hide any other change. */
export function changesBetween({ a, b }: Both<JsonObject>, versions: Both<string | null>): Changes {
  const found: Record<Exclude<Changes["change"], "same">, string[]> = { configuration: [], release: [], status: [] };
  const visit = (left: Json | undefined, right: Json | undefined, path: string): void => {
    if (left === right) return;
    if (isObject(left) && isObject(right)) {
      for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
        visit(left[key], right[key], path ? `${path}.${key}` : key);
      }
    } else if (Array.isArray(left) && Array.isArray(right) && left.length === right.length) {
      for (const [position, item] of left.entries()) visit(item, right[position], `${path}[${position}]`);
    } else if (path === "status" || path.startsWith("status.")) found.status.push(path);
    else
      found[
        RELEASE_FIELD.test(path) || differInRelease({ a: left, b: right }, versions) ? "release" : "configuration"
      ].push(path);
  };
  visit(a, b, "");
  const change = (["configuration", "release", "status"] as const).find((kind) => found[kind].length > 0);
  return change ? { change, fields: found[change] } : { change: "same", fields: [] };
}

function differInRelease(values: Both<unknown>, versions: Both<string | null>): boolean {
  const { a, b } = mapBoth(values, (value, side) =>
    typeof value === "string" ? value.replace(IMAGE_DIGEST, "").replaceAll(versions[side] ?? "", "") : null,
  );
  return a !== null && a === b;
}
