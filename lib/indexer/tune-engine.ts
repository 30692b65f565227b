import { getHeapStatistics, setFlagsFromString } from "node:v8";

const LARGE_HEAP = 160 << 20;
/**
 * On Node 20 the optimising compiler takes a quarter of a small archive's time, mostly on code that is soon done.
 * These flags make it wait for hotter code. Later versions have a cheap tier for that.
 */
export const LATER_OPTIMISING = process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : [];

/** For a process that exists to index. */
export function tuneEngine(): void {
  // A large heap here is mostly live objects, and V8 would let it grow to several times their size. A small one may,
  // or it would be collected in full a dozen times on its way up.
  const watch = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP) return;
    setFlagsFromString("--heap-growing-percent=25");
    clearInterval(watch);
  }, 100).unref();
  // For the parsing threads, whose passing buffers count against their small heaps.
  setFlagsFromString("--initial-old-space-size=192");
  for (const flag of LATER_OPTIMISING) setFlagsFromString(flag);
}
