import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium.js";

const executablePath = findChromium();

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  // Each spec file starts a server, and each server indexes on every core.
  workers: 1,
  // Only guards against hangs: speed is the benchmark's business.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: !!process.env.CI,
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    screenshot: "only-on-failure",
    channel: executablePath ? undefined : "chromium",
    launchOptions: {
      executablePath,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    },
  },
});
