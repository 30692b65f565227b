import { constants, createReadStream } from "node:fs";
import { access, mkdir, open, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ArchiveStore, HeldIndex } from "./archive-store";
import { filesUnder, removeTree, syncPath } from "./files";

const SYNC_EVERY_MS = 1000;

export class FolderStore implements ArchiveStore {
  constructor(private readonly root: string) {}

  async append(
    key: string,
    offset: number,
    chunks: AsyncIterable<Uint8Array>,
    onStored: (offset: number) => Promise<void>,
  ): Promise<void> {
    const path = this.fileOf(key);
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, constants.O_WRONLY | constants.O_CREAT, 0o660);
    try {
      let end = offset;
      let syncedAt = Date.now();
      const sync = async (): Promise<void> => {
        await file.datasync();
        await onStored(end);
        syncedAt = Date.now();
      };
      // A crash may have left bytes that were never acknowledged.
      await file.truncate(offset);
      if (offset === 0) await syncPath(dirname(path));
      for await (const chunk of chunks) {
        for (let done = 0; done < chunk.length; ) {
          done += (await file.write(chunk, done, chunk.length - done, end + done)).bytesWritten;
        }
        end += chunk.length;
        if (Date.now() - syncedAt >= SYNC_EVERY_MS) await sync();
      }
      await sync();
    } finally {
      await file.close();
    }
  }

  async *read(key: string, size: number): AsyncGenerator<Uint8Array> {
    if (size > 0) yield* createReadStream(this.fileOf(key), { end: size - 1, highWaterMark: 1 << 20 });
  }

  fileOf(key: string): string {
    return join(this.root, key);
  }

  async publishIndex(key: string, dir: string): Promise<void> {
    const files = (await filesUnder(dir)).map((file) => join(dir, file));
    await Promise.all([...files, ...new Set(files.map(dirname))].map(syncPath));
    const target = join(this.root, key);
    await mkdir(dirname(target), { recursive: true });
    await rename(dir, target);
    await Promise.all([dirname(target), dirname(dirname(target))].map(syncPath));
  }

  async holdIndex(key: string): Promise<HeldIndex> {
    return { dir: join(this.root, key), release: () => {} };
  }

  remove(key: string): Promise<void> {
    return removeTree(join(this.root, key));
  }

  async pruneCache(): Promise<void> {}

  check(): Promise<void> {
    return access(this.root, constants.W_OK);
  }

  close(): void {}
}
