import { defineConfig } from "vitest/config";
import { LATER_OPTIMISING } from "./lib/indexer/tune-engine";

// Workers index as a job process does, and gain from the same settings: see job-process.ts.
Object.assign(process.env, { MALLOC_MMAP_THRESHOLD_: String(4 << 20), MALLOC_TRIM_THRESHOLD_: String(64 << 20) });

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,components,bench}/**/*.test.{ts,tsx}"],
    // Loading the indexer takes longer than most files' tests, so a worker does it once: see lib/testing/run.ts.
    isolate: false,
    maxWorkers: "100%",
    execArgv: ["--max-semi-space-size=64", ...LATER_OPTIMISING],
    globalSetup: "lib/testing/global-setup.ts",
    setupFiles: "lib/testing/file-setup.ts",
    // Only a guard against hangs: speed is the benchmark's business.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
