// A worker runs many test files and loads each module once, so a helper's module outlives the file that first used it.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

export const cleanUps: (() => unknown)[] = [];

/** For helpers, in the place of `afterAll`, which would run after the worker's first file alone. */
export function afterEveryFile(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

/** A folder that is filled by whichever worker asks first, while the others wait. It goes when the run ends. */
export async function oncePerRun(name: string, fill: (folder: string) => Promise<unknown>) {
  const folder = join(process.env.GATHERLINE_TEST_RUN!, encodeURIComponent(name));
  const outcome = `${folder}.outcome`;
  if (claim(folder)) {
    const failure = await fill(folder).then(
      () => "",
      (error) => String(error?.stack ?? error),
    );
    writeFileSync(`${outcome}.new`, failure);
    renameSync(`${outcome}.new`, outcome);
  }
  while (!existsSync(outcome)) await setTimeout(100);
  const failure = readFileSync(outcome, "utf8");
  if (failure) throw new Error(`${name} could not be made: ${failure}`);
  return folder;
}

function claim(folder: string) {
  try {
    mkdirSync(folder);
    return true;
  } catch (error: any) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

/** The command line, its helpers and `index-sample.js`, bundled as for a release. */
export function programs() {
  return oncePerRun("programs", async (folder) => {
    const { bundle } = await import("../../scripts/bundle.js");
    await bundle(folder, { gatherline: "lib/cli/main.ts", "index-sample": "lib/indexer/testing/index-sample.ts" });
  });
}
