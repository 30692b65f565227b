import { scrubCatalogue } from "../catalogue/connect";
import type { ArchiveRow, Catalogue } from "../catalogue/schema";
import type { Services } from "../services";
import { indexKey } from "../storage/archive-store";
import { collectGarbage, discard } from "../storage/garbage";

/** The archive is gone once its row is. If its bytes cannot be removed just then, housekeeping does it later. */
export async function removeArchive(
  services: Services,
  archive: ArchiveRow,
  login: string,
  action: "delete" | "expire",
): Promise<void> {
  const { catalogue, accessLog, indexes } = services;
  await catalogue.transaction().execute(async (transaction) => {
    const { numDeletedRows } = await transaction.deleteFrom("archives").where("id", "=", archive.id).executeTakeFirst();
    if (numDeletedRows === 0n) return;
    await discard(transaction, indexKey(archive.id));
    await accessLog.record(login, action, archive, null, transaction);
  });
  indexes.forget(archive.id);
  await clearAway(services, archive.id);
}

/** Forgets an unfinished upload, and with it an archive that has no other. */
export async function abandonUpload(catalogue: Catalogue, uploadId: string): Promise<void> {
  await catalogue.transaction().execute(async (transaction) => {
    // Written rather than read, so that the upload cannot be completed meanwhile.
    const { numUpdatedRows } = await transaction
      .updateTable("uploads")
      .set({ resumable: 0 })
      .where("id", "=", uploadId)
      .where("complete", "=", 0)
      .executeTakeFirst();
    if (numUpdatedRows === 0n) return;
    const holders = transaction.selectFrom("archive_uploads").select("archive_id").where("upload_id", "=", uploadId);
    await transaction.deleteFrom("archives").where("id", "in", holders).where("arriving", "=", 1).execute();
    await transaction.deleteFrom("archive_uploads").where("upload_id", "=", uploadId).execute();
  });
}

/** Ends what this process is doing for an archive, and removes the bytes that the catalogue has let go of. */
export async function clearAway(services: Services, archiveId: string): Promise<void> {
  await Promise.all([services.runner.stop(archiveId), services.uploads.interruptFor(archiveId)]);
  await removeGarbageNow(services);
}

export async function removeGarbageNow({ catalogue, store, settings, log }: Services): Promise<void> {
  try {
    await collectGarbage(catalogue, store);
    await scrubCatalogue(catalogue, settings);
  } catch (error) {
    log.warn({ error }, "removal of bytes put off");
  }
}
