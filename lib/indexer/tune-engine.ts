import { setFlagsFromString } from "node:v8";

/** For a process that exists to index. */
export function tuneEngine(): void {
  // A large heap here is mostly live objects, and V8 would let it grow to several times their size.
  setFlagsFromString("--heap-growing-percent=25");
  // On Node 20 the optimising compiler takes a quarter of a small archive's time, mostly on code that is soon done.
  // This makes it wait for hotter code. Later versions have a cheap tier for that.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
