// The quick check of a change: lint, types, and the unit tests beside the changed files. It compares with the commit
// that is given, or else with the upstream branch.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureInstalled, root, run, runTool } from "./project.js";

function git(...args) {
  const { status, stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.split("\n").filter(Boolean) : null;
}

/** The tests of the nearest folder that has any. Those on real archives are left to `npm test`. */
function testsFor(folder) {
  if (folder === ".") return [];
  const names = existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : [];
  const tests = names.filter((name) => /\.test\.tsx?$/.test(name)).map((name) => join(folder, name));
  return tests.length > 0 ? tests : testsFor(dirname(folder));
}

ensureInstalled();
const base = process.argv[2] ?? git("merge-base", "HEAD", "@{upstream}")?.[0] ?? "HEAD";
const changed = git("diff", "--name-only", base, "--");
if (!changed) {
  console.error(`Git knows no commit "${base}" here. Name the one to compare with: npm run check -- main`);
  process.exit(2);
}
const files = [...changed, ...git("ls-files", "--others", "--exclude-standard")];
// Many folders of the analysis are tested only through the findings that they lead to.
const recorded = files.some((file) => file.startsWith("lib/analysis/")) ? ["lib/indexer/analysis-version.test.ts"] : [];
const tests = [...new Set([...files.flatMap((file) => testsFor(dirname(file))), ...recorded])];
console.log(`${files.length} changed files, with ${tests.length} test files beside them.`);
const results = [
  run("npm", ["run", "--silent", "lint"]),
  run("npm", ["run", "--silent", "typecheck"]),
  tests.length === 0 || runTool("vitest", "vitest", ["run", ...tests], { env: { GATHERLINE_SAMPLES: "none" } }),
];
process.exitCode = results.every(Boolean) ? 0 : 1;
