"use client";

import type { ReactNode } from "react";
import type { ArchiveDetails } from "@/lib/model/api";
import { formatBytes } from "@/lib/model/format";
import { useArchiveAction } from "../shell/use-archive";
import { Button, ErrorNotice, Notice } from "../ui";
import { PickButton } from "./drop-zone";
import type { OnFiles } from "./picked-files";
import { useUploads } from "./uploads";
import type { SendFiles } from "./use-sender";

interface UnfinishedUploadsProps {
  archive: ArchiveDetails;
  send: SendFiles;
  className?: string;
}

/** Files that the archive still lacks, and that this page is not sending. */
export function UnfinishedUploads({ archive, send, className }: UnfinishedUploadsProps): ReactNode {
  const sentFromHere = useUploads().some(({ archiveId }) => archiveId === archive.id || archiveId === null);
  const action = useArchiveAction(archive.id);
  if (sentFromHere) return null;
  const adding = archive.uploads.some(({ complete }) => complete);
  return archive.uploads
    .filter(({ complete, canRemove }) => !complete && (adding || canRemove))
    .map((upload) => {
      const resume: OnFiles = (files) =>
        send(files, {
          ...(adding ? { archive: archive.id } : { visibility: archive.access.visibility }),
          unfinished: { archiveId: archive.id, upload },
        });
      return (
        <Notice key={upload.id} tone="warning" className={className ?? "mt-1 rounded-md text-xs"}>
          <div className="flex flex-wrap items-center gap-1.5">
            <p>
              {adding && `${upload.name} is not in this archive yet. `}
              {formatBytes(upload.receivedBytes)} arrived.
              {upload.canRemove && " If the upload was interrupted, choose the same files and it continues."}
            </p>
            {upload.canRemove && (
              <>
                <PickButton size="small" onFiles={resume}>
                  Continue with files
                </PickButton>
                <PickButton folder size="small" onFiles={resume}>
                  Continue with a folder
                </PickButton>
                <Button size="small" onClick={() => action.mutate({ removeUpload: upload.id })}>
                  Discard
                </Button>
              </>
            )}
          </div>
          <ErrorNotice error={action.error} />
        </Notice>
      );
    });
}
