// Lint, types, the build, and then the unit tests and the browser tests side by side, so that no core waits. With
// --packed, the packed form too. A step that fails does not stop the others.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { constants, getPriority, setPriority, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { findChromium } from "./browsers.js";
import { ensureInstalled, readJson, root, run, runTool, toolPath } from "./project.js";

const reports = mkdtempSync(join(tmpdir(), "gatherline-reports-"));
const totals = { passed: 0, failed: 0, skipped: 0 };
const failedSteps = [];

/** Runs a Node program, marking each line that it prints. A failure with no failed test to show for it counts as one. */
async function step(name, args, count = () => ({})) {
  const started = Date.now();
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: join(reports, "e2e.json") };
  const child = spawn(process.execPath, args, { cwd: root, env, stdio: ["ignore", "pipe", "pipe"] });
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => console.log(`[${name}] ${line}`));
  }
  const ok = (await once(child, "close"))[0] === 0;
  console.log(`== ${name}: ${ok ? "done" : "FAILED"} after ${Math.round((Date.now() - started) / 1000)} s`);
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
  if (findChromium() || existsSync(chromium.executablePath())) return;
  console.log("No Chromium is on PATH, so Playwright's own is fetched.");
  if (runTool("@playwright/test", "playwright", ["install", "chromium"])) return;
  // Closed networks often reach a mirror of the distribution and nothing else.
  const viaApt = process.getuid?.() === 0 && run("apt-get", ["update"]);
  if (viaApt && run("apt-get", ["install", "-y", "--no-install-recommends", "chromium"])) return;
  console.error("No Chromium could be obtained. Install one on PATH, and run the tests again.");
}

function unitTests() {
  const args = ["run", "--reporter=default", "--reporter=json", `--outputFile=${join(reports, "unit.json")}`];
  return step("unit", [toolPath("vitest", "vitest"), ...args], () => {
    const { numPassedTests, numFailedTests, numPendingTests } = report("unit.json");
    return { passed: numPassedTests, failed: numFailedTests, skipped: numPendingTests };
  });
}

function browserTests() {
  return step("browser", [toolPath("@playwright/test", "playwright"), "test", "--reporter=list,json"], () => {
    const { expected, unexpected, skipped } = report("e2e.json").stats ?? {};
    return { passed: expected, failed: unexpected, skipped };
  });
}

// Index jobs run below normal priority. With every core busy, tests at the normal one would starve the jobs they await.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
ensureInstalled();
await obtainChromium();
// The build empties dist/, where the unit tests keep their bundles.
const [built] = await Promise.all([
  step("build", ["scripts/build.js", "--if-stale"]),
  step("lint", [toolPath("@biomejs/biome", "biome"), "check", "--error-on-warnings", "."]),
  step("cycles", [
    toolPath("@biomejs/biome", "biome"),
    "lint",
    "--error-on-warnings",
    "--only=suspicious/noImportCycles",
  ]),
  step("types", [toolPath("typescript", "tsc")]),
]);
await Promise.all([
  unitTests(),
  built && browserTests(),
  built && process.argv.includes("--packed") && step("packed", ["scripts/check-package.js"]),
]);
rmSync(reports, { recursive: true, force: true });

console.log();
if (!process.env.GATHERLINE_TEST_DATABASE_URL || !process.env.GATHERLINE_TEST_S3_ENDPOINT) {
  console.log("The PostgreSQL and S3 tests were skipped: .ci/run starts those servers and runs them.");
}
if (totals.skipped > 0) console.log(`${totals.skipped} skipped`);
if (failedSteps.length > 0) console.log(`Failed: ${failedSteps.join(", ")}`);
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed === 0 ? 0 : 1;
