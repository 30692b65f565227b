import { text } from "node:stream/consumers";
import { extract } from "tar-stream";
import { expect, test } from "vitest";
import { bundleFiles } from "./bundle-files";

const bytesOf = async (files: Record<string, string>) =>
  Buffer.from(
    await bundleFiles(Object.entries(files).map(([path, body]) => ({ path, content: new Blob([body]) }))).arrayBuffer(),
  );

test("a tar reader gets back every name and content, whatever their lengths", async () => {
  // Around 100 and 1000 bytes a record's length gains a digit.
  const lengths = [1, 88, 89, 90, 91, 92, 511, 512, 513, 987, 988, 989, 990];
  const files = Object.fromEntries(lengths.map((length) => ["n".repeat(length), "c".repeat(length)]));
  Object.assign(files, { "dossier é/空 file=1\n.log": "ü", empty: "" });
  const tar = extract();
  tar.end(await bytesOf(files));
  const read: Record<string, string> = {};
  for await (const entry of tar) read[entry.header.name] = await text(entry);
  expect(read).toEqual(files);
});

test("the order of the files makes no difference", async () => {
  expect(await bytesOf({ a: "1", b: "2" })).toEqual(await bytesOf({ b: "2", a: "1" }));
});
