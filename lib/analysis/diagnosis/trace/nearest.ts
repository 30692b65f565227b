import { diffChars } from "diff";

const MOST_TYPOS = 3;

/** The name that was probably meant: one that differs by a few letters, or by a word at either end. */
export function nearest(name: string, others: readonly string[]): string | null {
  const distance = (other: string): number => {
    if (name.startsWith(`${other}-`) || name.endsWith(`-${other}`)) return MOST_TYPOS;
    if (other.startsWith(`${name}-`) || other.endsWith(`-${name}`)) return MOST_TYPOS;
    const edits = diffChars(name, other, { maxEditLength: MOST_TYPOS });
    const typos = edits?.reduce((sum, { added, removed, count }) => sum + (added || removed ? count : 0), 0);
    return typos !== undefined && typos * 2 < name.length ? typos : Number.POSITIVE_INFINITY;
  };
  const close = others.filter((other) => other !== name).map((other) => ({ other, by: distance(other) }));
  return (
    close.filter(({ by }) => by <= MOST_TYPOS).sort((a, b) => a.by - b.by || b.other.length - a.other.length)[0]
      ?.other ?? null
  );
}
