"use client";

import { type ReactNode, useCallback, useState } from "react";
import { countOf } from "@/lib/model/format";
import { AppHeader, useSession } from "../shell/app-header";
import { ImportLink } from "../tools/import-link";
import { ButtonLink, ErrorNotice, PageTitle } from "../ui";
import { ArchiveList } from "./archive-list";
import { DropZone } from "./drop-zone";
import { ExampleOffer } from "./example-offer";
import type { OnFiles } from "./picked-files";
import { UploadCard } from "./upload-card";
import { useUploads } from "./uploads";
import { useSender } from "./use-sender";

export function HomePage(): ReactNode {
  const session = useSession();
  const uploads = useUploads();
  const { send, error } = useSender();
  const [restricted, setRestricted] = useState(false);
  const onFiles = useCallback<OnFiles>(
    (files) => send(files, { visibility: restricted ? "restricted" : "team" }),
    [send, restricted],
  );
  return (
    <div className="flex h-dvh flex-col">
      <PageTitle parts={[]} />
      <AppHeader
        actions={
          <ButtonLink variant="ghost" href="/rules">
            Team rules
          </ButtonLink>
        }
      />
      <main className="relative flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-6xl flex-col gap-3 p-4">
          <div className="grid gap-3 md:grid-cols-[minmax(0,1fr)_22rem]">
            <DropZone onFiles={onFiles}>
              {session?.signIn === "oidc" && (
                <label className="mt-1 flex min-h-6 items-center gap-2">
                  <input
                    type="checkbox"
                    checked={restricted}
                    onChange={({ target }) => setRestricted(target.checked)}
                  />
                  Only me and admins, until I share it
                </label>
              )}
              {!!session?.importHosts.length && <ImportLink hosts={session.importHosts} restricted={restricted} />}
            </DropZone>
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
