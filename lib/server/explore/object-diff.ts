import { dump } from "js-yaml";
import { sideBySide } from "../../compare/config/side-by-side";
import type { ObjectDiff } from "../../model/api/describe";
import type { DiffLine } from "../../model/compare";
import { objectAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { MASK } from "../../parse/secrets";

const ALWAYS_DIFFER = new Set(["managedFields", "uid", "resourceVersion", "selfLink"]);

function linesOf({ body }: Resource): DiffLine[] {
  const metadata = Object.fromEntries(
    Object.entries(objectAt(body, "metadata")).filter(([key]) => !ALWAYS_DIFFER.has(key)),
  );
  const lines = dump({ ...body, metadata }, { lineWidth: -1, noRefs: true, sortKeys: true })
    .trimEnd()
    .split("\n");
  return lines.map((text, position) => ({ line: position + 1, text }));
}

/** Two whole objects of one archive, side by side, without the fields that differ between any two. */
export function diffObjects(a: Resource, b: Resource): ObjectDiff {
  const { rows, aligned } = sideBySide({ a: linesOf(a), b: linesOf(b) });
  const masked = rows.some((row) => row.a?.text.includes(MASK));
  const notes = [
    !aligned && "The two texts differ too much to align, so their lines face each other in order.",
    masked && "Secrets are masked on both sides, so a difference between them does not show.",
  ];
  return { rows, notes: notes.filter((note) => note !== false) };
}
