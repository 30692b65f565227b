"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import type { ArchiveDetails, Progress } from "@/lib/model/api";
import { formatBytes } from "@/lib/model/format";
import { archiveHref } from "@/lib/model/view";
import { ArchiveProgress } from "../shell/archive-progress";
import { isBusy, refreshArchive, useArchive, useArchiveAction } from "../shell/use-archive";
import { Button, ButtonLink, ErrorNotice, MiddleText, Notice, TimeText } from "../ui";
import { cancelUpload, dismissUpload, resumeUpload, type UploadState } from "./uploads";

/** The browser knows best how much is sent; the server, how much of it is read. */
function progressOf(upload: UploadState, archive: ArchiveDetails | undefined): Progress {
  const server = archive?.progress;
  if (upload.status === "sent" && server && server.phase !== "uploading") return server;
  const { sentBytes, totalBytes, secondsLeft } = upload;
  return {
    readBytes: 0,
    unpackedBytes: 0,
    files: 0,
    ...server,
    phase: "uploading",
    receivedBytes: sentBytes,
    totalBytes,
    secondsLeft,
  };
}

/** One upload, from its first byte until its archive opens. `alone` lets it open by itself. */
export function UploadCard({ upload, alone }: { upload: UploadState; alone: boolean }): ReactNode {
  const { key, archiveId, status, sentAt } = upload;
  const router = useRouter();
  const client = useQueryClient();
  const { data, dataUpdatedAt, error: lookupError } = useArchive(archiveId);
  const refresh = async (): Promise<void> => refreshArchive(client, archiveId ?? "");
  const cancel = useMutation({ mutationFn: () => cancelUpload(upload), onSettled: refresh });
  const action = useArchiveAction(archiveId ?? "");

  // biome-ignore lint/correctness/useExhaustiveDependencies: the archive changes whenever the upload's status does
  useEffect(() => {
    if (archiveId) void refreshArchive(client, archiveId);
  }, [client, archiveId, status]);

  // An answer from before the last byte cannot tell how the upload ended.
  const archive = sentAt !== null && dataUpdatedAt > sentAt ? data : undefined;
  const settled = archive && !isBusy(archive) ? archive : undefined;
  const failure =
    upload.error ??
    (settled?.state === "failed" ? settled.error : upload.adding ? settled?.reindexError : null) ??
    (lookupError?.status === 404 && status === "sent" ? "The archive was deleted." : null);
  const duplicateOf = upload.adding || failure ? null : archive?.duplicateOf;
  const ready = settled?.state === "ready" && !failure ? settled : undefined;

  // An unreadable addition does not fail the archive, and must not look like success either.
  const unread = upload.adding ? ready?.problems.find(({ path }) => path === upload.name) : undefined;

  const elsewhere = upload.adding && ready && !ready.uploads.some(({ name }) => name.endsWith(upload.filename));

  const opensNow = alone && ready && !duplicateOf && !unread && !elsewhere ? ready.id : null;
  useEffect(() => {
    // Leaving the page would take with it whatever is being typed, such as the case number.
    if (opensNow === null || document.querySelector("dialog[open]")) return;
    router.push(archiveHref(opensNow));
    return () => dismissUpload(key);
  }, [opensNow, key, router]);

  return (
    <li aria-label={`Upload of ${upload.name}`} className="flex flex-col gap-2 rounded-lg border bg-panel p-3">
      <div className="flex items-center gap-2">
        <MiddleText text={upload.name} tail={16} className="font-medium" />
        <span className="flex-1 whitespace-nowrap text-muted">
          {upload.resumedAt > 0 && `continued from ${formatBytes(upload.resumedAt)}`}
        </span>
        {status === "failed" && data?.state !== "failed" && (
          <Button onClick={() => resumeUpload(key)}>Try again</Button>
        )}
        {settled?.canRetry && <Button onClick={() => action.mutate("retry")}>Retry</Button>}
        {ready && !duplicateOf && (
          <ButtonLink variant="primary" href={archiveHref(ready.id)} onClick={() => dismissUpload(key)}>
            Open
          </ButtonLink>
        )}
        {failure || ready ? (
          <Button variant="ghost" icon="close" aria-label="Dismiss" onClick={() => dismissUpload(key)} />
        ) : (
          <Button disabled={cancel.isPending} onClick={() => cancel.mutate()}>
            Cancel
          </Button>
        )}
      </div>
      {failure ? <ErrorNotice error={failure} /> : !ready && <ArchiveProgress progress={progressOf(upload, data)} />}
      {unread && <ErrorNotice error={unread.reason} />}
      {elsewhere && (
        <Notice tone="info">
          These files are of another cluster, so they became an archive of their own. If they were sent by mistake,
          delete it from the list below.
        </Notice>
      )}
      {status === "reconnecting" && (
        <Notice tone="warning">The connection is lost. The upload continues by itself when it is back.</Notice>
      )}
      {archive && duplicateOf && <DuplicateOffer uploadKey={key} copyId={archive.id} existingId={duplicateOf} />}
      <ErrorNotice error={cancel.error ?? action.error} />
    </li>
  );
}

function DuplicateOffer({
  uploadKey,
  copyId,
  existingId,
}: {
  uploadKey: string;
  copyId: string;
  existingId: string;
}): ReactNode {
  const router = useRouter();
  const { data: existing } = useArchive(existingId);
  const copy = useArchiveAction(copyId);
  function open(id: string): void {
    dismissUpload(uploadKey);
    router.push(archiveHref(id));
  }
  function openExisting(): void {
    // The card may learn of the deletion first and drop this offer, and `onSuccess` is not called after that.
    copy.mutateAsync("delete-with-sharers").then(
      () => open(existingId),
      // Shown below.
      () => {},
    );
  }
  return (
    <Notice tone="info">
      <p>
        The same bytes were uploaded before
        {existing && (
          <>
            , as <strong>{existing.name}</strong> at <TimeText time={existing.createdAt} precision="minute" />
          </>
        )}
        . Its notes and links are there. Opening it deletes this copy, which otherwise stays in the list.
      </p>
      <div className="my-1 flex gap-2">
        <Button variant="primary" disabled={copy.isPending} onClick={openExisting}>
          Open the existing archive
        </Button>
        <Button onClick={() => open(copyId)}>Keep this copy too</Button>
      </div>
      <ErrorNotice error={copy.error} />
    </Notice>
  );
}
