"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useCallback } from "react";
import { countOf, formatBytes } from "@/lib/model/format";
import { LIMIT_SETTINGS } from "@/lib/model/limits";
import { AppHeader, useSession } from "../shell/app-header";
import { ErrorNotice, PageTitle } from "../ui";
import { ArchiveList, type SendFiles } from "./archive-list";
import { DropZone } from "./drop-zone";
import { ExampleOffer } from "./example-offer";
import { type PickedFile, parcelOf } from "./picked-files";
import { UploadCard } from "./upload-card";
import { startUpload, useUploads } from "./uploads";

export function HomePage(): ReactNode {
  const session = useSession();
  const uploads = useUploads();
  const { mutate, error } = useMutation({
    async mutationFn({ files, archiveId }: { files: Promise<PickedFile[]>; archiveId?: string }): Promise<void> {
      const parcel = parcelOf(await files);
      if (parcel.content.size === 0) throw new Error(`${parcel.name} is empty. Check that its download finished.`);
      if (session && parcel.content.size > session.maxUploadBytes) {
        const sizes = `${formatBytes(parcel.content.size)}, and this server takes ${formatBytes(session.maxUploadBytes)}`;
        throw new Error(`${parcel.name} has ${sizes}. Its operator can raise ${LIMIT_SETTINGS.maxUploadBytes}.`);
      }
      await startUpload(parcel, archiveId);
    },
  });
  const send = useCallback<SendFiles>((files, archiveId) => mutate({ files, archiveId }), [mutate]);
  return (
    <div className="flex h-dvh flex-col">
      <PageTitle parts={[]} />
      <AppHeader />
      <main className="relative flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-6xl flex-col gap-3 p-4">
          <div className="grid gap-3 md:grid-cols-[minmax(0,1fr)_22rem]">
            <DropZone onFiles={send} />
            <ExampleOffer />
          </div>
          <ErrorNotice error={error} />
          {uploads.length > 0 && (
            <ul aria-label="Uploads" className="flex flex-col gap-2">
              {uploads.map((upload) => (
                <UploadCard key={upload.key} upload={upload} alone={uploads.length === 1} />
              ))}
            </ul>
          )}
          <ArchiveList send={send} />
          {session && (
            <p className="text-center text-xs text-muted">
              Gatherline {session.version}. Secrets are masked before anything is indexed.
              {session.retentionDays !== null &&
                ` Archives are deleted ${countOf(session.retentionDays, "day")} after upload.`}
            </p>
          )}
        </div>
      </main>
    </div>
  );
}
