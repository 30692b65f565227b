import { randomUUID } from "node:crypto";
import { mkdir, open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { byText } from "../model/collections";
import type { Budget } from "./budget";
import { CHUNK_BYTES, type Chunks, Damage } from "./byte-stream";

export async function* readFileChunks(file: string, start = 0, end = Number.POSITIVE_INFINITY): AsyncGenerator<Buffer> {
  const handle = await open(file);
  try {
    const stop = Math.min(end, (await handle.stat()).size);
    for (let at = start; at < stop; ) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, stop - at));
      const { bytesRead } = await handle.read(buffer, 0, buffer.length, at);
      if (bytesRead === 0) return;
      at += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
  }
}

export type FolderMember = { name: string; file: string; size: number } | { name: string; error: unknown };

/** The regular files under a folder, by name. Symbolic links are not followed. */
export async function* folderMembers(folder: string, prefix = ""): AsyncGenerator<FolderMember> {
  try {
    const children = await readdir(folder, { withFileTypes: true });
    for (const child of children.sort((a, b) => byText(a.name, b.name))) {
      const [name, file] = [`${prefix}${child.name}`, join(folder, child.name)];
      if (child.isDirectory()) yield* folderMembers(file, `${name}/`);
      else if (child.isFile()) {
        yield await stat(file).then(
          ({ size }) => ({ name, file, size }),
          (error: unknown) => ({ name, error }),
        );
      }
    }
  } catch (error) {
    yield { name: prefix, error };
  }
}

/** Temporary copies of what has to be read out of order or twice. No name from an upload reaches the disk. */
export class Spool {
  private readonly files = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly budget: Budget,
  ) {}

  /** Copies up to any damage, which it returns. */
  async write(chunks: Chunks): Promise<{ file: string; size: number; damage: Damage | null }> {
    await mkdir(this.folder, { recursive: true });
    const file = join(this.folder, `spool-${randomUUID()}`);
    this.files.add(file);
    const handle = await open(file, "wx", 0o600);
    let size = 0;
    try {
      for await (const chunk of chunks) {
        size += chunk.length;
        this.budget.checkSpooled(size);
        await handle.appendFile(chunk);
      }
      return { file, size, damage: null };
    } catch (error) {
      if (error instanceof Damage) return { file, size, damage: error };
      throw error;
    } finally {
      await handle.close();
    }
  }

  async remove(file: string): Promise<void> {
    this.files.delete(file);
    await rm(file, { force: true });
  }

  async clear(): Promise<void> {
    await Promise.all([...this.files].map((file) => this.remove(file)));
  }
}
