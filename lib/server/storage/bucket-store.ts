import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { byText } from "../../model/collections";
import { InputError } from "../../model/errors";
import type { BucketSettings } from "../settings";
import type { ArchiveStore, HeldIndex } from "./archive-store";
import { Bucket } from "./bucket";
import { filesUnder } from "./files";
import { IndexCache } from "./index-cache";

const PIECE_BYTES = 16 << 20;
/** On a slow line a smaller piece is stored, so that the upload is seen to be alive. */
const PIECE_MS = 10_000;
const TRANSFERS = 6;

/**
 * An upload is a folder of pieces named "offset-length". Unlike a multipart upload, that takes chunks of any size,
 * lets any server continue it, and leaves nothing behind that a listing does not show.
 */
export class BucketStore implements ArchiveStore {
  private readonly bucket: Bucket;
  private readonly cache: IndexCache;

  constructor(settings: BucketSettings, cacheDir: string) {
    this.bucket = new Bucket(settings);
    this.cache = new IndexCache(cacheDir, settings.cacheBytes, (key, dir, reserve) => this.fetch(key, dir, reserve));
  }

  async append(
    key: string,
    offset: number,
    chunks: AsyncIterable<Uint8Array>,
    onStored: (offset: number) => Promise<void>,
  ): Promise<void> {
    let stored = offset;
    let storedAt = Date.now();
    let waiting: Uint8Array[] = [];
    let bytes = 0;
    const flush = async (): Promise<void> => {
      if (bytes > 0)
        await this.bucket.put(`${key}/${String(stored).padStart(15, "0")}-${bytes}`, Buffer.concat(waiting));
      stored += bytes;
      waiting = [];
      bytes = 0;
      await onStored(stored);
      storedAt = Date.now();
    };
    for await (const chunk of chunks) {
      waiting.push(chunk);
      bytes += chunk.length;
      if (bytes >= PIECE_BYTES || Date.now() - storedAt >= PIECE_MS) await flush();
    }
    await flush();
  }

  async *read(key: string, size: number): AsyncGenerator<Uint8Array> {
    let position = 0;
    // Pieces overlap where one was stored, never acknowledged, and sent again.
    for (const piece of (await this.bucket.list(key)).sort((a, b) => byText(a.key, b.key))) {
      const start = Number.parseInt(piece.key, 10);
      const end = Math.min(start + piece.size, size);
      if (start > position) break;
      if (end <= position) continue;
      yield* this.bucket.get(`${key}/${piece.key}`, { from: position - start, to: end - start });
      position = end;
    }
    if (position < size) {
      throw new InputError("not_an_archive", `The bucket holds only ${position} of the original's ${size} bytes.`);
    }
  }

  fileOf(): null {
    return null;
  }

  async publishIndex(key: string, dir: string): Promise<void> {
    await inParallel(await filesUnder(dir), (file) => this.bucket.putFile(`${key}/${file}`, join(dir, file)));
  }

  holdIndex(key: string): Promise<HeldIndex> {
    return this.cache.hold(key);
  }

  async remove(key: string): Promise<void> {
    await this.pruneCache(async (cached) => !`${cached}/`.startsWith(`${key}/`));
    await inParallel(await this.bucket.list(key), (object) => this.bucket.delete(`${key}/${object.key}`));
  }

  async pruneCache(isServed: (key: string) => Promise<boolean>): Promise<void> {
    for (const key of this.cache.keys()) if (!(await isServed(key))) await this.cache.evict(key);
  }

  check(): Promise<void> {
    return this.bucket.check();
  }

  close(): void {
    this.bucket.close();
  }

  private async fetch(key: string, dir: string, reserve: (bytes: number) => Promise<void>): Promise<void> {
    const objects = await this.bucket.list(key);
    await reserve(objects.reduce((sum, object) => sum + object.size, 0));
    await inParallel(objects, async (object) => {
      if (object.key.split(/[/\\]/).includes("..")) throw new Error("An index in the bucket names a file outside it.");
      const file = join(dir, object.key);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, this.bucket.get(`${key}/${object.key}`));
    });
  }
}

/** After a failure no further item is begun, and those under way have ended by the time it is thrown. */
async function inParallel<Item>(items: readonly Item[], act: (item: Item) => Promise<void>): Promise<void> {
  const waiting = [...items];
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    while (waiting.length > 0 && failures.length === 0) {
      await act(waiting.shift() as Item).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: TRANSFERS }, lane));
  if (failures.length > 0) throw failures[0];
}
