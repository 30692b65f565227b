import { diffArrays } from "diff";
import { type Both, type DiffLine, type DiffRow, mapBoth } from "../../model/compare";

/** The search is quadratic in the number of edits, and runs on the request thread. */
const MOST_EDITS = 2000;

/** Rows in which equal lines face each other. `aligned` is false if the texts were too unlike to search in full. */
export function sideBySide(lines: Both<DiffLine[]>): { rows: DiffRow[]; aligned: boolean } {
  const texts = mapBoth(lines, (list) => list.map(({ text }) => text));
  const changes = texts.a.length && texts.b.length ? diffArrays(texts.a, texts.b, { maxEditLength: MOST_EDITS }) : [];
  const rows: DiffRow[] = [];
  const done = { a: 0, b: 0 };
  const advance = (counts: Both<number>): void => {
    for (let row = 0; row < Math.max(counts.a, counts.b); row++) {
      const { a, b } = mapBoth(lines, (list, side) => (row < counts[side] ? (list[done[side]++] ?? null) : null));
      rows.push({ a, b, changed: a?.text !== b?.text });
    }
  };
  let pending = { a: 0, b: 0 };
  for (const { added, removed, count } of changes ?? []) {
    if (added || removed) pending[added ? "b" : "a"] += count;
    else {
      advance(pending);
      advance({ a: count, b: count });
      pending = { a: 0, b: 0 };
    }
  }
  advance(mapBoth(lines, (list, side) => list.length - done[side]));
  return { rows, aligned: changes !== undefined };
}
