import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { programs } from "../../testing/run";

/** The `gatherline` command, bundled from today's source, in a folder without the dashboard. */
export async function commandScript() {
  return join(await programs(), "gatherline.js");
}

export async function runCommand(...args: string[]) {
  return promisify(execFile)(process.execPath, [await commandScript(), ...args], { maxBuffer: 1 << 26 });
}
