// What the other scripts share. It uses Node alone, since it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");
export const stampFile = join(root, "dist", "build-stamp");

const BUILD_INPUTS = ["app", "components", "lib", "public", "scripts"];
const BUILD_SETTINGS = /^(?:package(?:-lock)?\.json|tsconfig\.json|(?:next|postcss)\.config\.\w+)$/;

/** Runs a command in the project's folder, and tells whether it succeeded. */
export function run(command, args, options = {}) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...options.env };
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && command === "npm";
  return spawnSync(command, args, { cwd: root, stdio: "inherit", shell, ...options, env }).status === 0;
}

/** The script of a program that a dependency provides. */
export function toolPath(dependency, program) {
  const folder = join(root, "node_modules", dependency);
  const { bin } = readJson(join(folder, "package.json"));
  return join(folder, bin[program] ?? bin);
}

export function runTool(dependency, program, args, options) {
  return run(process.execPath, [toolPath(dependency, program), ...args], options);
}

export function readJson(file) {
  return JSON.parse(readFileSync(file, "utf8"));
}

/** Whether every package that the lock file requires is there, in its version. */
function isInstalled() {
  return Object.entries(readJson(join(root, "package-lock.json")).packages).every(([path, locked]) => {
    const manifest = join(root, path, "package.json");
    if (path === "" || locked.optional || locked.devOptional) return true;
    return existsSync(manifest) && readJson(manifest).version === locked.version;
  });
}

export function ensureInstalled() {
  if (isInstalled()) return;
  console.error("Installing dependencies…");
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  if (!run("npm", args, { stdio: ["ignore", 2, 2] })) process.exit(1);
}

/** Goes by content: a checkout or a copy changes times and nothing else. */
export function sourceStamp() {
  const sources = BUILD_INPUTS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const hash = createHash("sha256");
  for (const file of [...sources, ...readdirSync(root).filter((name) => BUILD_SETTINGS.test(name))].sort()) {
    if (/\.test\.tsx?$/.test(file) || !statSync(join(root, file)).isFile()) continue;
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

export function isBuilt() {
  const outputs = [stampFile, join(root, ".next", "BUILD_ID")];
  return outputs.every(existsSync) && readFileSync(stampFile, "utf8") === sourceStamp();
}

export function ensureBuilt() {
  ensureInstalled();
  if (!run(process.execPath, ["scripts/build.js", "--if-stale"])) process.exit(1);
}
