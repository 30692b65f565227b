import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/browsers.js";

const executablePath = findChromium();

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  // Each spec file has a server of its own, so files run side by side.
  workers: 2,
  // Only guards against hangs: speed is the benchmark's business.
  timeout: 360_000,
  expect: { timeout: 90_000 },
  forbidOnly: !!process.env.CI,
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    // Without a GPU, a spinner takes its frames from the server that it waits for.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    channel: executablePath ? undefined : "chromium",
    launchOptions: {
      executablePath,
      args: [
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        // Otherwise a spare renderer is started beside every page.
        "--renderer-process-limit=1",
      ],
    },
  },
});
