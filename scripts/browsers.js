import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell draws the same pages for much less processor time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];

/** The first of these programs that is on PATH. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
}

/** Undefined leaves it to Playwright's own copy. */
export function findChromium() {
  return findProgram(NAMES);
}
