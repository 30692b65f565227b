import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { bundle } from "../../../scripts/bundle.js";
import { root } from "../../../scripts/project.js";
import { temporaryFolder } from ".";

/** The `gatherline` command, bundled from today's source, in a folder without the dashboard. */
export async function commandScript() {
  const folder = await temporaryFolder(join(root, "dist"));
  await bundle(folder, { gatherline: "lib/cli/main.ts" });
  return join(folder, "gatherline.js");
}

export async function runCommand(...args: string[]) {
  return promisify(execFile)(process.execPath, [await commandScript(), ...args], { maxBuffer: 1 << 26 });
}
