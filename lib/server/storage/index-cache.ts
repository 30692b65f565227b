import { join } from "node:path";
import type { HeldIndex } from "./archive-store";
import { removeTree } from "./files";

interface CachedIndex {
  dir: string;
  filled: Promise<void>;
  bytes: number;
  holders: number;
}

/** Fills `dir` with an index. It calls `reserve` with the size first, so that room is made before it is needed. */
export type FetchIndex = (key: string, dir: string, reserve: (bytes: number) => Promise<void>) => Promise<void>;

/** Local copies of indexes, least recently used out first. Only indexes that are being read can exceed the bound. */
export class IndexCache {
  private readonly entries = new Map<string, CachedIndex>();
  private removals: Promise<void> = Promise.resolve();

  constructor(
    private readonly root: string,
    private readonly maxBytes: number,
    private readonly fetch: FetchIndex,
  ) {}

  async hold(key: string): Promise<HeldIndex> {
    const entry = this.entries.get(key) ?? this.startFetching(key);
    this.entries.delete(key);
    this.entries.set(key, entry);
    entry.holders++;
    try {
      await entry.filled;
    } catch (error) {
      if (this.entries.get(key) === entry) await this.evict(key);
      throw error;
    }
    const release = (): void => {
      entry.holders--;
      // The latest stays even if it alone is too large, or each of a page's requests would fetch it again.
      void this.shrink([...this.entries.keys()].at(-1));
    };
    return { dir: entry.dir, release };
  }

  keys(): string[] {
    return [...this.entries.keys()];
  }

  evict(key: string): Promise<void> {
    const entry = this.entries.get(key);
    if (!entry) return this.removals;
    this.entries.delete(key);
    const remove = (): Promise<void> => removeTree(entry.dir);
    // A copy that cannot be removed now goes when the process next starts.
    this.removals = Promise.allSettled([this.removals, entry.filled.then(remove, remove)]).then(() => {});
    return this.removals;
  }

  private startFetching(key: string): CachedIndex {
    const dir = join(this.root, key.replaceAll("/", "-"));
    const reserve = (bytes: number): Promise<void> => {
      entry.bytes = bytes;
      return this.entries.get(key) === entry ? this.shrink(key) : Promise.resolve();
    };
    // An earlier copy in the same place may still be on its way out.
    const filled = this.removals.then(() => this.fetch(key, dir, reserve));
    const entry: CachedIndex = { dir, filled, bytes: 0, holders: 0 };
    return entry;
  }

  private async shrink(spared: string | undefined): Promise<void> {
    let bytes = [...this.entries.values()].reduce((sum, entry) => sum + entry.bytes, 0);
    const evictions: Promise<void>[] = [];
    for (const [key, entry] of this.entries) {
      if (bytes <= this.maxBytes) break;
      if (entry.holders > 0 || key === spared) continue;
      bytes -= entry.bytes;
      evictions.push(this.evict(key));
    }
    await Promise.all(evictions);
  }
}
