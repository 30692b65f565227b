// Everything goes to stderr: `npm pack` runs this, and its stdout is the name of the package's file.
import { chmodSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureInstalled, isBuilt, root, runTool, sourceStamp, stampFile } from "./project.js";

if (process.argv.includes("--if-stale") && isBuilt()) process.exit(0);
const hasTools = existsSync(join(root, "node_modules", "esbuild"));
if (!hasTools && process.env.npm_lifecycle_event === "prepare" && /^(?:ci|install)$/.test(process.env.npm_command)) {
  console.error("Not building: the development dependencies were left out.");
  process.exit(0);
}
ensureInstalled();

const stamp = sourceStamp();
const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });
const { bundle } = await import("./bundle.js");
await bundle(dist, { gatherline: "lib/cli/main.ts" });
chmodSync(join(dist, "gatherline.js"), 0o755);
if (!runTool("next", "next", ["build"], { stdio: ["ignore", 2, 2], env: { NODE_ENV: "production" } })) process.exit(1);
writeFileSync(stampFile, stamp);
