import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,components,bench}/**/*.test.{ts,tsx}"],
    // Loading the indexer takes longer than most files' tests, so a worker does it once: see lib/testing/run.ts.
    isolate: false,
    maxWorkers: "100%",
    globalSetup: "lib/testing/global-setup.ts",
    setupFiles: "lib/testing/file-setup.ts",
    // Only a guard against hangs: speed is the benchmark's business.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
