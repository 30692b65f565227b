import type { Both, Side } from "./compare";

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<Item, Key>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Each side's items under every key that either side has, by key. */
export function pairGroups<Item>(
  sides: Both<Iterable<Item>>,
  keyOf: (item: Item) => string,
): [key: string, groups: Both<Item[]>][] {
  const [a, b] = [groupBy(sides.a, keyOf), groupBy(sides.b, keyOf)];
  return distinct([...a.keys(), ...b.keys()]).map((key) => [key, { a: a.get(key) ?? [], b: b.get(key) ?? [] }]);
}

/** The same for keys that a side has at most once. */
export function pairItems<Item>(
  sides: Both<Iterable<Item>>,
  keyOf: (item: Item) => string,
): [key: string, items: Both<Item | null>][] {
  return pairGroups(sides, keyOf).map(([key, { a, b }]) => [key, { a: a[0] ?? null, b: b[0] ?? null }]);
}

/** With the value added, or taken out if it is there. */
export function toggled(values: readonly string[], value: string): string[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}

/** Sorted, each once. */
export function distinct(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort();
}

/** An order that no locale changes. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

/** The first of the items with the greatest measure. */
export function greatest<Item>(items: Iterable<Item>, measureOf: (item: Item) => number): Item | null {
  let best: { item: Item; measure: number } | null = null;
  for (const item of items) {
    const measure = measureOf(item);
    if (!best || measure > best.measure) best = { item, measure };
  }
  return best?.item ?? null;
}

export async function awaitBoth<From, To>(
  both: Both<From>,
  load: (value: From, side: Side) => Promise<To>,
): Promise<Both<To>> {
  const [a, b] = await Promise.all([load(both.a, "a"), load(both.b, "b")]);
  return { a, b };
}

/**
 * Pairs the members of two groups that play one part. Equal names pair first; with `byOrder`, the others then pair in
 * the order given. What is left stands alone.
 */
export function matchMembers<Item>(
  groups: Both<readonly Item[]>,
  nameOf: (item: Item) => string,
  byOrder: boolean,
): Both<Item | null>[] {
  const unmatched = new Map(groups.b.map((item) => [nameOf(item), item]));
  const pairs = groups.a.map((a): Both<Item | null> => {
    const b = unmatched.get(nameOf(a)) ?? null;
    unmatched.delete(nameOf(a));
    return { a, b };
  });
  const waiting = byOrder ? pairs.filter(({ b }) => b === null) : [];
  for (const [position, b] of [...unmatched.values()].entries()) {
    const pair = waiting[position];
    if (pair) pair.b = b;
    else pairs.push({ a: null, b });
  }
  return pairs;
}
