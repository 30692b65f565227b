import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { LOCAL_USER } from "../auth/users";
import {
  AWAITING_JOB,
  expiryFromNow,
  insertUpload,
  newArchiveRow,
  newUploadRow,
  updateArchive,
} from "../catalogue/archives";
import type { JobQueue } from "../jobs/job-queue";
import { filesUnder } from "../storage/files";
import type { Stores } from "../stores";

/**
 * The id of the archive for a file or folder of this machine, which is read where it is. A path that was opened before
 * keeps its archive, and is indexed again if it has changed.
 */
export async function openLocalPath(
  { catalogue, queue, settings, accessLog }: Stores & { queue: JobQueue },
  given: string,
): Promise<string> {
  const path = resolve(given);
  const { stamp, size } = await measure(path);
  const columns = { local_stamp: stamp, size, received: size };
  const known = await catalogue
    .selectFrom("uploads")
    .innerJoin("archive_uploads", "upload_id", "uploads.id")
    .innerJoin("archives", "archives.id", "archive_id")
    .select(["archive_id", "upload_id", "local_stamp", "state"])
    .where("local_path", "=", path)
    .orderBy("archives.created_at")
    .execute();
  for (const { archive_id, upload_id, local_stamp, state } of known) {
    if (local_stamp === stamp && state !== "failed") continue;
    await updateArchive(catalogue, archive_id, AWAITING_JOB);
    await catalogue.updateTable("uploads").set(columns).where("id", "=", upload_id).execute();
    queue.notify(archive_id);
  }
  if (known[0]) return known[0].archive_id;
  const name = basename(path) || path;
  const archive = newArchiveRow(LOCAL_USER, { name, arriving: 0, expires_at: expiryFromNow(settings.retentionDays) });
  await insertUpload(catalogue, archive, newUploadRow(LOCAL_USER, { name, complete: 1, local_path: path, ...columns }));
  await accessLog.record(LOCAL_USER.login, "upload", archive, name);
  queue.notify(archive.id);
  return archive.id;
}

export async function measure(path: string): Promise<{ stamp: string; size: number }> {
  const files = (await stat(path)).isDirectory() ? await filesUnder(path) : [""];
  const hash = createHash("sha256");
  let size = 0;
  for (const file of files) {
    const stats = await stat(join(path, file));
    hash.update(`${file}\0${stats.size}\0${stats.mtimeMs}\0`);
    size += stats.size;
  }
  return { stamp: hash.digest("hex"), size };
}
