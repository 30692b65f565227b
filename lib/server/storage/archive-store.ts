/** An index folder on local disk, which stays there until it is released. */
export interface HeldIndex {
  dir: string;
  release(): void;
}

/** Where originals and indexes are kept. Keys are made of our own ids alone, never of names from an upload. */
export interface ArchiveStore {
  /**
   * Writes to an upload from `offset` on. `onStored` hears each offset up to which the bytes would survive a crash,
   * last of all the end; if it throws, writing stops.
   */
  append(
    key: string,
    offset: number,
    chunks: AsyncIterable<Uint8Array>,
    onStored: (offset: number) => Promise<void>,
  ): Promise<void>;
  /** An upload's first `size` bytes. */
  read(key: string, size: number): AsyncIterable<Uint8Array>;
  /** The file that holds an upload, even while it grows; null if uploads are not kept on this machine. */
  fileOf(key: string): string | null;
  /** Takes a finished index folder, which may be gone afterwards. */
  publishIndex(key: string, dir: string): Promise<void>;
  holdIndex(key: string): Promise<HeldIndex>;
  /** Removes the key and everything under it. */
  remove(key: string): Promise<void>;
  /** Drops local copies of indexes that another process has removed or replaced. */
  pruneCache(isServed: (key: string) => Promise<boolean>): Promise<void>;
  /** Throws unless the store can be used now. */
  check(): Promise<void>;
  close(): void;
}

export function uploadKey(uploadId: string): string {
  return `uploads/${uploadId}`;
}

/** Without a revision: all of the archive's indexes. */
export function indexKey(archiveId: string, revision?: string): string {
  return revision ? `indexes/${archiveId}/${revision}` : `indexes/${archiveId}`;
}

export function parseIndexKey(key: string): { archiveId: string; revision: string } | null {
  const [area, archiveId, revision] = key.split("/");
  return area === "indexes" && archiveId && revision ? { archiveId, revision } : null;
}
