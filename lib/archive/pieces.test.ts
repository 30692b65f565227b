import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { packTar, packTarGz, packZip } from "./testing/pack";
import { readAll, streamed } from "./testing/read-all";

const FILES = { "first.log": "kept\n", "noise.log": createHash("shake256", { outputLength: 6000 }).digest("hex") };
const INSIDE = (stem: string) =>
  Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`${stem}/${path}`, text]));
const ARCHIVES = { "g.tar": await packTar(FILES), "g.tar.gz": await packTarGz(FILES), "g.zip": packZip(FILES) };
const SUFFIXES = [
  [".aa", ".ab", ".ac"],
  [".00", ".01", ".02"],
  [".001", ".002", ".003"],
  [".part-aa", ".part-ab", ".part-ac"],
];

function split(stem: keyof typeof ARCHIVES, size: number, suffixes = SUFFIXES[0]!) {
  return suffixes.map((suffix, at): [string, Buffer] => [
    stem + suffix,
    ARCHIVES[stem].subarray(at * size, at === 2 ? undefined : (at + 1) * size),
  ]);
}
const asParts = (pieces: [string, Buffer][]) => pieces.map(([name, bytes]) => streamed(name, bytes));

describe("the pieces of a split archive", () => {
  it("are joined in any order, whether they come as files or in a bundle", async () => {
    const stems = fc.constantFrom(...(Object.keys(ARCHIVES) as (keyof typeof ARCHIVES)[]));
    const sizes = fc.oneof(fc.constant(1024), fc.integer({ min: 512, max: 3000 }));
    const orders = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
    await fc.assert(
      fc.asyncProperty(
        stems,
        sizes,
        fc.constantFrom(...SUFFIXES),
        orders,
        fc.boolean(),
        async (stem, size, suffixes, order, bundled) => {
          const pieces = order.map((at) => split(stem, size, suffixes)[at]!);
          const { files, problems } = await readAll(
            bundled ? await packTar(Object.fromEntries(pieces)) : asParts(pieces),
          );
          expect({ files, problems }).toEqual({ files: INSIDE(stem), problems: [] });
        },
      ),
      { seed: 7, numRuns: 40 },
    );
  });

  it("after a missing one are listed, and never read as text", async () => {
    const [first, , last] = split("g.tar", 2000);
    const { files, problems } = await readAll(asParts([first!, last!]));
    expect(Object.keys(files)).toEqual(["g.tar.aa/first.log", "g.tar.aa/noise.log"]);
    expect(problems.at(-1)).toMatchObject({
      path: "g.tar.ac",
      reason: expect.stringContaining("earlier piece is missing"),
    });
    await expect(readAll(asParts([last!]))).rejects.toThrow(/one piece of a split archive.*all the pieces/);
  });

  it("are not two downloads of one name", async () => {
    const { files } = await readAll(
      asParts([
        ["g.tar.gz.1", ARCHIVES["g.tar.gz"]],
        ["g.tar.gz.2", ARCHIVES["g.tar.gz"]],
      ]),
    );
    expect(files).toEqual({ ...INSIDE("g.tar.gz.1"), ...INSIDE("g.tar.gz.2") });
  });
});
