import { execFileSync, spawnSync } from "node:child_process";

export type Compressor = "xz" | "bzip2" | "zstd";

/** Node cannot write these formats, so tests that need large ones use the system's tools, and are skipped without. */
export function hasCompressor(tool: Compressor): boolean {
  return spawnSync(tool, ["--help"], { stdio: "ignore" }).error === undefined;
}

export function compressWith(tool: Compressor, bytes: Buffer): Buffer {
  return execFileSync(tool, ["-1", "-c"], { input: bytes, maxBuffer: 1 << 30 });
}

export async function* inChunks(bytes: Buffer, size: number): AsyncGenerator<Buffer> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
