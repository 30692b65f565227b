/** Node's flags for a process that ends before most optimised code would pay for itself: see tune-engine.ts. */
export const SHORT_LIVED = process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : [];
