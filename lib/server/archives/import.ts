import type { User } from "../../model/api";
import { ApiError } from "../api-error";
import type { ArchiveRow } from "../catalogue/schema";
import type { Services } from "../services";
import { downloadFailed, withDownload } from "./download";
import { receiveWhole } from "./whole-upload";

/** Stores what is at a URL as an upload of this user's. */
export function importUrl(
  services: Services,
  user: User,
  { url, hosts, target }: { url: string; hosts: readonly string[]; target: Partial<ArchiveRow> },
): Promise<ArchiveRow> {
  return withDownload(url, hosts, ({ fileName, size, body }) =>
    receiveWhole(services, user, { fileName, size, target }, body).catch((error: unknown) => {
      const cut = error instanceof ApiError && error.code === "upload_interrupted";
      throw cut ? downloadFailed(url, "the connection ended before the file did") : error;
    }),
  );
}
