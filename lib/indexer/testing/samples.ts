import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const SAMPLES = process.env.GATHERLINE_SAMPLES ?? resolve(import.meta.dirname, "../../../../shared/samples");

export const hasSamples = existsSync(join(SAMPLES, "expected.json"));

if (!hasSamples) console.warn(`Tests on real archives are skipped: there are none in ${SAMPLES}.`);

/** Takes "aws-4.8-sdn.tar.xz", "incidents/sdn-gap.tar.xz", or either without its folder or extension. */
export function samplePath(name: string): string {
  const candidates = ["", "incidents"].flatMap((dir) =>
    ["", ".tar.xz", ".tar.gz"].map((ext) => join(SAMPLES, dir, name + ext)),
  );
  return candidates.find((path) => existsSync(path)) ?? join(SAMPLES, name);
}
