// Lint, types, unit tests, the build and the browser tests. A step that fails does not stop the others.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findChromium } from "./chromium.js";
import { ensureInstalled, readJson, run, runTool } from "./project.js";

const reports = mkdtempSync(join(tmpdir(), "gatherline-reports-"));
const totals = { passed: 0, failed: 0, skipped: 0 };
const failedSteps = [];

/** A step that fails with no failed test to show for it counts as one. */
function step(name, act, count = () => ({})) {
  console.log(`\n== ${name}`);
  const ok = act();
  const { passed = 0, failed = 0, skipped = 0 } = count();
  totals.passed += passed;
  totals.failed += ok ? failed : Math.max(failed, 1);
  totals.skipped += skipped;
  if (!ok) failedSteps.push(name);
  return ok;
}

function report(name) {
  return existsSync(join(reports, name)) ? readJson(join(reports, name)) : {};
}

async function obtainChromium() {
  const { chromium } = await import("@playwright/test");
  if (findChromium() || existsSync(chromium.executablePath())) return true;
  console.log("No Chromium is on PATH, so Playwright's own is fetched.");
  if (runTool("@playwright/test", "playwright", ["install", "chromium"])) return true;
  // Closed networks often reach a mirror of the distribution and nothing else.
  const viaApt = process.getuid?.() === 0 && run("apt-get", ["update"]);
  if (viaApt && run("apt-get", ["install", "-y", "--no-install-recommends", "chromium"])) return true;
  console.error("No Chromium could be obtained. Install one on PATH, and run the tests again.");
  return false;
}

ensureInstalled();
step("lint", () => run("npm", ["run", "--silent", "lint"]));
step("types", () => run("npm", ["run", "--silent", "typecheck"]));
step(
  "unit tests",
  () =>
    runTool("vitest", "vitest", [
      "run",
      "--reporter=default",
      "--reporter=json",
      `--outputFile=${join(reports, "unit.json")}`,
    ]),
  () => {
    const { numPassedTests, numFailedTests, numPendingTests } = report("unit.json");
    return { passed: numPassedTests, failed: numFailedTests, skipped: numPendingTests };
  },
);
if (step("build", () => run(process.execPath, ["scripts/build.js", "--if-stale"]))) {
  const hasBrowser = await obtainChromium();
  const env = { PLAYWRIGHT_JSON_OUTPUT_FILE: join(reports, "e2e.json") };
  step(
    "end-to-end tests",
    () => hasBrowser && runTool("@playwright/test", "playwright", ["test", "--reporter=list,json"], { env }),
    () => {
      const { expected, unexpected, skipped } = report("e2e.json").stats ?? {};
      return { passed: expected, failed: unexpected, skipped };
    },
  );
}
rmSync(reports, { recursive: true, force: true });

console.log();
if (!process.env.GATHERLINE_TEST_DATABASE_URL || !process.env.GATHERLINE_TEST_S3_ENDPOINT) {
  console.log("The PostgreSQL and S3 tests were skipped: .ci/run starts those servers and runs them.");
}
if (totals.skipped > 0) console.log(`${totals.skipped} skipped`);
if (failedSteps.length > 0) console.log(`Failed: ${failedSteps.join(", ")}`);
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed === 0 ? 0 : 1;
