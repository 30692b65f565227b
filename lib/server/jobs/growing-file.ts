import { type FileHandle, open } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

const CHUNK_BYTES = 1 << 20;
const POLL_MS = 10;

/** A file's bytes as another process appends them. It need not exist yet. */
export async function* readGrowingFile(path: string, isComplete: () => boolean): AsyncGenerator<Uint8Array> {
  const file = await openOnceThere(path, isComplete);
  try {
    let buffer = Buffer.alloc(0);
    for (let position = 0; ; ) {
      if (buffer.length === 0) buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      // Asked before reading: bytes may land between a read that finds none and the word that all are there.
      const complete = isComplete();
      const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
      if (bytesRead === 0) {
        if (complete) return;
        await setTimeout(POLL_MS);
        continue;
      }
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
      buffer = buffer.subarray(bytesRead);
    }
  } finally {
    await file.close();
  }
}

async function openOnceThere(path: string, isComplete: () => boolean): Promise<FileHandle> {
  for (;;) {
    const complete = isComplete();
    try {
      return await open(path, "r");
    } catch (error) {
      if (complete || (error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      await setTimeout(POLL_MS);
    }
  }
}
