import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";

// An installed package has no lockfile, so a range would let these change under the code that reaches into them.
test.each(["xz-decompress", "unbzip2-stream", "fzstd", "yauzl", "hyparquet-writer"])(
  "%s has one version",
  async (name) => {
    const { dependencies } = JSON.parse(await readFile(new URL("../../../package.json", import.meta.url), "utf8"));
    expect(dependencies[name]).toMatch(/^\d+\.\d+\.\d+$/);
  },
);
