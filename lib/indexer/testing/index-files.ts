import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { packTar } from "../../archive/testing/pack";
import type { UploadPart } from "../../model/upload";
import { ArchiveIndex } from "../../store/archive-index";
import { Database } from "../../store/database";
import { openSnapshot } from "../../store/snapshot/open";
import { afterEveryFile, oncePerRun, programs } from "../../testing/run";
import type { Analysed } from "../analyse";
import { type BuildOptions, indexInto } from "../build-index";

export type TestIndex = Analysed & { dispose(): Promise<void> };
type Options = Omit<BuildOptions, "parts" | "outDir">;

let shared: Promise<Database> | undefined;
afterEveryFile(async () => {
  (await shared)?.close();
  shared = undefined;
});

/** Opening one takes a sixth of a scenario's indexing. */
function databaseOfFile() {
  shared ??= Database.open();
  return shared;
}

/** Builds the whole index, every step included, in a temporary folder. */
export async function indexParts(parts: UploadPart[], options: Options = {}): Promise<TestIndex> {
  const outDir = await mkdtemp(join(tmpdir(), "gatherline-test-"));
  const database = await databaseOfFile();
  const dispose = () => rm(outDir, { recursive: true, force: true });
  try {
    return {
      ...(await indexInto(database, join(outDir, "scratch"), { threads: 0, ...options, parts, outDir })),
      dispose,
    };
  } catch (error) {
    await dispose();
    throw error;
  }
}

export function bytesPart(name: string, bytes: Buffer, chunkSize = 1 << 20): UploadPart {
  return {
    name,
    async *open() {
      for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
    },
  };
}

export async function indexFiles(files: Record<string, string | Buffer>, options?: Options): Promise<TestIndex> {
  return indexParts([bytesPart("upload.tar", await packTar(files))], options);
}

/** Each sample is indexed once for all test files. Options give an index of the caller's own. */
export async function indexSample(name: string, options?: Options): Promise<TestIndex> {
  const file = (await import("./samples")).samplePath(name);
  if (options) return indexParts([{ name: basename(file), file }], options);
  const folder = await oncePerRun(basename(file), async (outDir) =>
    promisify(execFile)(process.execPath, [join(await programs(), "index-sample.js"), file, outDir]),
  );
  const database = await Database.open();
  const index = await ArchiveIndex.open(database, folder);
  return { index, snapshot: await openSnapshot(index), dispose: async () => database.close() };
}
