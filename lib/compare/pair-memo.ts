import type { Both } from "../model/compare";
import type { ArchiveIndex } from "../store/archive-index";

/** Computes a value once for two open indexes, and forgets it when either is let go. A failure is not remembered. */
export async function memoPair<Value>(
  { a, b }: Both<ArchiveIndex>,
  key: string,
  compute: () => Promise<Value>,
): Promise<Value> {
  const byOther = await a.memo(`compare ${key}`, async () => new WeakMap<ArchiveIndex, Promise<Value>>());
  let value = byOther.get(b);
  if (!value) {
    value = compute();
    byOther.set(b, value);
    value.catch(() => byOther.delete(b));
  }
  return value;
}
