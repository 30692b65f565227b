import { join } from "node:path";
import { ArchiveIndex } from "../../store/archive-index";
import { Database } from "../../store/database";
import { indexKey } from "../storage/archive-store";
import type { Stores } from "../stores";

/** An open index keeps its sources and whatever was derived from it in memory. */
const MOST_OPEN = 12;

/** The indexes that were read most recently, open on the one DuckDB that answers all of this process's queries. */
export class IndexPool {
  private readonly open = new Map<string, Promise<ArchiveIndex>>();
  private database: Promise<Database> | null = null;

  constructor(private readonly stores: Stores) {}

  async hold(archiveId: string, revision: string): Promise<{ index: ArchiveIndex; release(): void }> {
    const key = indexKey(archiveId, revision);
    const { dir, release } = await this.stores.store.holdIndex(key);
    const opening = this.open.get(key) ?? this.sharedDatabase().then((database) => ArchiveIndex.open(database, dir));
    this.open.delete(key);
    this.open.set(key, opening);
    for (const oldest of [...this.open.keys()].slice(0, -MOST_OPEN)) this.open.delete(oldest);
    try {
      return { index: await opening, release };
    } catch (error) {
      this.open.delete(key);
      release();
      throw error;
    }
  }

  forget(archiveId: string): void {
    for (const key of this.open.keys()) if (key.startsWith(`${indexKey(archiveId)}/`)) this.open.delete(key);
  }

  async close(): Promise<void> {
    (await this.database)?.close();
  }

  private sharedDatabase(): Promise<Database> {
    const { settings, workDir } = this.stores;
    const memoryLimitMb = Math.ceil(settings.queryMemoryBytes / 1e6);
    this.database ??= Database.open({
      memoryLimitMb,
      spillDir: join(workDir, "spill"),
      limitSeconds: settings.querySeconds,
    });
    return this.database;
  }
}
