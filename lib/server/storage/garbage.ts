import type { Catalogue } from "../catalogue/schema";
import { type ArchiveStore, parseIndexKey, uploadKey } from "./archive-store";

/** Marks a key for removal. An index that is being built or served by then is spared. */
export async function discard(catalogue: Catalogue, key: string, delayMs: number = 0): Promise<void> {
  const due_at = Date.now() + delayMs;
  await catalogue
    .insertInto("garbage")
    .values({ key, due_at })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ due_at }))
    .execute();
}

/**
 * Removes what was discarded, and uploads that no archive holds. The store is never searched for unknown keys: with
 * the wrong catalogue, or an old backup of it, that would wipe archives.
 */
export async function collectGarbage(
  catalogue: Catalogue,
  store: ArchiveStore,
  dueBy: number = Date.now(),
): Promise<void> {
  const orphans = await catalogue
    .selectFrom("uploads")
    .leftJoin("archive_uploads", "upload_id", "uploads.id")
    .select("id")
    .where("archive_id", "is", null)
    .execute();
  for (const { id } of orphans) {
    await store.remove(uploadKey(id));
    await catalogue.deleteFrom("uploads").where("id", "=", id).execute();
  }
  for (const { key, due_at } of await catalogue
    .selectFrom("garbage")
    .selectAll()
    .where("due_at", "<=", dueBy)
    .execute()) {
    const use = await stateOfIndex(catalogue, key);
    if (use === "building") continue;
    if (use === null) await store.remove(key);
    // If it was discarded anew meanwhile, that entry stays.
    await catalogue.deleteFrom("garbage").where("key", "=", key).where("due_at", "=", due_at).execute();
  }
}

export async function stateOfIndex(catalogue: Catalogue, key: string): Promise<"building" | "served" | null> {
  const index = parseIndexKey(key);
  if (!index) return null;
  const archive = await catalogue
    .selectFrom("archives")
    .select(["lease_id", "revision"])
    .where("id", "=", index.archiveId)
    .executeTakeFirst();
  if (archive?.lease_id === index.revision) return "building";
  return archive?.revision === index.revision ? "served" : null;
}
