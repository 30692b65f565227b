import { conflict } from "../api-error";
import { AWAITING_JOB, detachUploads, updateArchive, uploadsOf } from "../catalogue/archives";
import { scrubCatalogue } from "../catalogue/connect";
import type { ArchiveRow, Catalogue, UploadRow } from "../catalogue/schema";
import { isDiskFull } from "../disk-full";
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
  const { catalogue, accessLog, indexes, spareRoom, store } = services;
  const removeRow = (): Promise<void> =>
    catalogue.transaction().execute(async (transaction) => {
      const { numDeletedRows } = await transaction
        .deleteFrom("archives")
        .where("id", "=", archive.id)
        .executeTakeFirst();
      if (numDeletedRows === 0n) return;
      await discard(transaction, indexKey(archive.id));
      await accessLog.record(login, action, archive, null, transaction);
    });
  await removeRow().catch(async (error: unknown) => {
    if (!spareRoom || !isDiskFull(error)) throw error;
    // The spare room may be used up. The index is about to go, and could be built again if this still fails.
    await Promise.all([spareRoom.giveUp(), store.remove(indexKey(archive.id))]);
    await removeRow();
  });
  indexes.forget(archive.id);
  await clearAway(services, archive.id);
}

/** The other archives that hold one of this one's originals. */
export function archivesSharingFiles(catalogue: Catalogue, archiveId: string): Promise<ArchiveRow[]> {
  const own = catalogue.selectFrom("archive_uploads").select("upload_id").where("archive_id", "=", archiveId);
  const holders = catalogue.selectFrom("archive_uploads").select("archive_id").where("upload_id", "in", own);
  return catalogue.selectFrom("archives").selectAll().where("id", "in", holders).where("id", "!=", archiveId).execute();
}

/** Its bytes go at once, unless another archive holds them. Its masked text is served until the new index is built. */
export async function removeFile(
  services: Services,
  archive: ArchiveRow,
  upload: UploadRow,
  login: string,
): Promise<void> {
  const { catalogue, accessLog, queue, uploads } = services;
  if (!upload.complete) {
    await abandonUpload(catalogue, upload.id);
    await uploads.interrupt(upload.id);
    return removeGarbageNow(services);
  }
  await catalogue.transaction().execute(async (transaction) => {
    // First, so that two removals at once cannot each leave the other's file as the last.
    await updateArchive(transaction, archive.id, AWAITING_JOB);
    await detachUploads(transaction, archive.id, [upload]);
    if (!(await uploadsOf(transaction, archive.id)).some(({ complete }) => complete)) {
      throw conflict("This is the archive's only file. To remove it, delete the archive.");
    }
    await accessLog.record(login, "change", archive, `removed ${upload.name}`, transaction);
  });
  queue.notify(archive.id);
  await removeGarbageNow(services);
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
