import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/project.js";

/** The folder of `oncePerRun`. It is inside the project, where a bundle finds its dependencies. */
export default function setup() {
  mkdirSync(join(root, "dist"), { recursive: true });
  const folder = mkdtempSync(join(root, "dist", "test-run-"));
  process.env.GATHERLINE_TEST_RUN = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
