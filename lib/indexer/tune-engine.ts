import { setFlagsFromString } from "node:v8";

/**
 * For a process that exists to index. On Node 20 the optimising compiler takes a quarter of a small archive's time,
 * mostly on code that is soon done; this makes it wait for hotter code. Later versions have a cheap tier for that.
 */
export function tuneEngine(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
