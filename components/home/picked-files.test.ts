import { expect, test } from "vitest";
import { parcelOf } from "./picked-files";

const file = (path: string, text = "x", lastModified = 1) => ({
  path,
  content: new File([text], path, { lastModified }),
});

test("one file is sent as it is, and a folder as a tar named after it", () => {
  const archive = file("gather.tar.gz");
  expect(parcelOf([archive]).content).toBe(archive.content);
  expect(parcelOf([file("gather/a.log")])).toMatchObject({ name: "gather", filename: "gather.tar" });
  expect(parcelOf([file("b.log"), file("a.log")]).name).toBe("a.log and 1 more");
  expect(() => parcelOf([])).toThrow("no files");
});

test("an upload continues only with the very same files, in any order", () => {
  const { fingerprint } = parcelOf([file("a"), file("b")]);
  expect(parcelOf([file("b"), file("a")]).fingerprint).toBe(fingerprint);
  for (const changed of [file("c"), file("b", "longer"), file("b", "x", 2)]) {
    expect(parcelOf([file("a"), changed]).fingerprint).not.toBe(fingerprint);
  }
});
