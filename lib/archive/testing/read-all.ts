import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { DEFAULT_LIMITS, type Limits } from "../../model/limits";
import type { IngestProblem, UploadPart } from "../../model/upload";
import { readEntries } from "../read-entries";
import { inChunks } from "./compress";

export async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "gatherline-test-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export function streamed(name: string, bytes: Buffer | string, chunkSize = 1 << 16): UploadPart {
  return { name, open: () => inChunks(Buffer.from(bytes), chunkSize) };
}

/** Reads a whole upload, and checks that its scratch folder is left empty however that ends. */
export async function readAll(upload: Buffer | UploadPart[], limits: Partial<Limits> = {}, signal?: AbortSignal) {
  const scratchDir = await temporaryFolder();
  const files: Record<string, string> = {};
  const problems: IngestProblem[] = [];
  let read = 0;
  try {
    const entries = readEntries(Array.isArray(upload) ? upload : [streamed("upload", upload)], {
      limits: { ...DEFAULT_LIMITS, ...limits },
      scratchDir,
      signal,
      onProblem: (problem) => problems.push(problem),
      onRead: (bytes) => {
        read = bytes;
      },
    });
    for await (const { path, content } of entries) {
      const chunks: Buffer[] = [];
      for await (const chunk of content) chunks.push(chunk);
      expect(files[path]).toBeUndefined();
      files[path] = Buffer.concat(chunks).toString();
    }
  } finally {
    expect(await readdir(scratchDir)).toEqual([]);
  }
  return { files, problems, read };
}
