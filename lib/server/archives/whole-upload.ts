import type { User } from "../../model/api";
import { findArchive } from "../catalogue/archives";
import type { ArchiveRow } from "../catalogue/schema";
import { isDiskFull } from "../disk-full";
import type { Services } from "../services";
import { uploadKey } from "../storage/archive-store";
import { abandonUpload, removeGarbageNow } from "./removal";
import { type NewUpload, UploadSuperseded } from "./uploads";

/** Stores an upload that comes in one piece. If it does not all arrive, nothing of it stays. */
export async function receiveWhole(
  services: Services,
  user: User,
  upload: Omit<NewUpload, "resumable">,
  body: ReadableStream<Uint8Array> | null,
): Promise<ArchiveRow> {
  const { catalogue, uploads, runner, store } = services;
  const started = await uploads.begin(user, { ...upload, resumable: false });
  try {
    await uploads.receive(user, started, body);
  } catch (error) {
    // On a full disk the catalogue cannot be written until the bytes are gone.
    if (isDiskFull(error)) await store.remove(uploadKey(started.upload.id));
    await abandonUpload(catalogue, started.upload.id);
    if (!("existing" in upload.target)) await runner.stop(started.archiveId);
    await removeGarbageNow(services);
    if (!(error instanceof UploadSuperseded)) throw error;
    // A small file's refusal can beat its acknowledgement. The answer must not depend on that race.
    if (!error.sawLastByte) throw await uploads.explainLoss(started.archiveId);
  }
  const archive = await findArchive(catalogue, started.archiveId);
  if (!archive) throw await uploads.explainLoss(started.archiveId);
  return archive;
}
