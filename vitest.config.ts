import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,components,bench}/**/*.test.{ts,tsx}"],
    // Only a guard against hangs: speed is the benchmark's business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
