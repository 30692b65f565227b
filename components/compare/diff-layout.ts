import type { DiffRow } from "@/lib/model/compare";

const CONTEXT = 3;
const SHORTEST_FOLD = 4;

/** A row by its position, or `folded` unchanged rows from that position on. */
export interface DiffEntry {
  position: number;
  folded: number;
}

/** Long unchanged stretches become one entry each, unless opened. Texts that are alike are shown whole. */
export function foldUnchanged(rows: readonly DiffRow[], opened: ReadonlySet<number>): DiffEntry[] {
  const anyChange = rows.some(({ changed }) => changed);
  const near = rows.map(
    (_, at) => !anyChange || rows.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ changed }) => changed),
  );
  const entries: DiffEntry[] = [];
  for (let position = 0; position < rows.length; ) {
    const next = near.indexOf(true, position);
    const end = Math.max(position + 1, next < 0 ? rows.length : next);
    if (end - position >= SHORTEST_FOLD && !opened.has(position)) entries.push({ position, folded: end - position });
    else for (let at = position; at < end; at++) entries.push({ position: at, folded: 0 });
    position = end;
  }
  return entries;
}

/** The text before, within and after the whole words in which it differs from the line that faces it. */
export function splitAtChange(text: string, other: string): [before: string, changed: string, after: string] {
  const [words, others] = [text.split(/\b/), other.split(/\b/)];
  const shorter = Math.min(words.length, others.length);
  let [head, tail] = [0, 0];
  while (head < shorter && words[head] === others[head]) head++;
  while (head + tail < shorter && words.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const end = words.length - tail;
  return [words.slice(0, head).join(""), words.slice(head, end).join(""), words.slice(end).join("")];
}
