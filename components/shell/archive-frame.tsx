"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { useRouter, useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { type ArchiveDetails, isReadable } from "@/lib/model/api";
import { archiveStem } from "@/lib/model/format";
import { type ArchivePage, compareHref } from "@/lib/model/view";
import { ArchiveMenu } from "../home/archive-menu";
import { UnfinishedUploads } from "../home/unfinished-uploads";
import { useSender } from "../home/use-sender";
import { useLogSearch } from "../logs/use-log-search";
import { CommandPalette } from "../palette/command-palette";
import {
  type ApiError,
  AppLink,
  apiUrl,
  Button,
  ButtonLink,
  cx,
  EmptyState,
  ErrorNotice,
  ErrorState,
  Loading,
  MiddleText,
  PageTitle,
  useArchiveId,
  useLinks,
  useZone,
} from "../ui";
import { AppHeader } from "./app-header";
import { ArchiveNotices } from "./archive-notices";
import { ArchiveProgress } from "./archive-progress";
import { CopyLink } from "./copy-link";
import { ExportReport } from "./export-report";
import { useArchive, useArchiveAction, useFreshIndex } from "./use-archive";
import { useSearchKey } from "./use-search-key";
import { ZonePicker } from "./zone-picker";

const TABS: readonly { page: ArchivePage; label: string }[] = [
  { page: "", label: "Overview" },
  { page: "findings", label: "Findings" },
  { page: "checks", label: "Checks" },
  { page: "timeline", label: "Timeline" },
  { page: "logs", label: "Logs" },
  { page: "resources", label: "Resources" },
  { page: "files", label: "Files" },
  { page: "notes", label: "Notes" },
  { page: "coverage", label: "Coverage" },
];

/** Pages that belong to another's tab. */
const WITHIN = new Map([
  ["resource", "resources"],
  ["patterns", "logs"],
]);

/** The header over every page of an archive. The page itself is shown once the archive has an index. */
export function ArchiveFrame({ children }: { children: ReactNode }): ReactNode {
  const id = useArchiveId();
  const query = useArchive(id);
  const router = useRouter();
  const sender = useSender(() => router.push("/"));
  const segment = useSelectedLayoutSegment() ?? "";
  const tab = TABS.find(({ page }) => page === (WITHIN.get(segment) ?? segment));
  const archive = query.error?.status === 404 ? undefined : query.data;
  const ready = isReadable(archive);
  useFreshIndex(id, archive?.revision ?? null);
  useSearchKey();
  return (
    <div className="flex h-dvh flex-col">
      <PageTitle parts={archive ? [tab?.label ?? (segment === "sql" ? "SQL" : "Archive"), archive.name] : []} />
      <a href="#page" className="sr-only z-50 bg-panel focus:not-sr-only focus:absolute focus:p-3">
        Skip to the page
      </a>
      <AppHeader actions={ready && <Actions id={id} />}>
        {archive && (
          <>
            <ArchiveName archive={archive} />
            <ArchiveMenu
              archive={archive}
              onAddFiles={(files) => sender.send(files, { archive: id })}
              onDeleted={() => router.push("/")}
            />
            {ready && <Tabs current={tab?.page} onObject={segment === "resource"} />}
          </>
        )}
      </AppHeader>
      {ready && <ArchiveNotices archive={archive} />}
      {archive && <UnfinishedUploads archive={archive} send={sender.send} className="shrink-0 border-b" />}
      <ErrorNotice error={sender.error} />
      <main id="page" className="relative flex min-h-0 min-w-0 flex-1 flex-col">
        {ready ? children : archive ? <NotReady archive={archive} /> : <Absent query={query} />}
      </main>
    </div>
  );
}

function ArchiveName({ archive: { name, caseNumber, synthetic } }: { archive: ArchiveDetails }): ReactNode {
  return (
    <div className="max-w-80 min-w-16 shrink-[100] leading-4 max-sm:max-w-56">
      <h1 className="flex font-semibold">
        <MiddleText text={archiveStem(name)} tail={/\s/.test(name) ? 0 : 6} />
      </h1>
      {synthetic ? (
        <p title="Made up as an example: no real cluster wrote this" className="text-xs font-medium text-note">
          Synthetic
        </p>
      ) : (
        caseNumber && <p className="truncate text-xs text-muted">Case {caseNumber}</p>
      )}
    </div>
  );
}

/** On an object's page `kind` is part of its address, and no filter that the user chose. */
function Tabs({ current, onObject }: { current: ArchivePage | undefined; onObject: boolean }): ReactNode {
  const links = useLinks();
  const searchOn = useLogSearch(current);
  return (
    <nav
      aria-label="Views"
      className="flex min-w-0 overflow-x-auto [scrollbar-width:thin] max-xl:order-last max-xl:w-full"
    >
      {TABS.map(({ page, label }) => (
        <AppLink
          key={page}
          href={links.page(page, { ...searchOn(page), ...(onObject && page !== "resources" && { kind: null }) })}
          aria-current={page === current ? "page" : undefined}
          className={cx(
            "flex h-11 items-center max-xl:h-8 border-y-2 border-transparent px-2 -outline-offset-4 2xl:px-3",
            page === current ? "border-b-accent text-ink" : "text-muted hover:text-ink",
          )}
        >
          {label}
        </AppLink>
      ))}
    </nav>
  );
}

function Actions({ id }: { id: string }): ReactNode {
  const tz = useZone();
  return (
    <>
      <CommandPalette archiveId={id} />
      <ZonePicker />
      <ButtonLink href={compareHref(id, undefined, { tz })}>Compare</ButtonLink>
      <CopyLink />
      <ExportReport href={apiUrl("/archives/{id}/report", { id })} />
    </>
  );
}

function Absent({ query }: { query: UseQueryResult<ArchiveDetails, ApiError> }): ReactNode {
  if (!query.error) return <Loading />;
  if (query.error.status !== 404 && query.error.status !== 403) {
    return <ErrorState error={query.error} onRetry={query.refetch} />;
  }
  return (
    <EmptyState icon="unknown" title="No such archive" action={<ButtonLink href="/">All archives</ButtonLink>}>
      It was deleted, has expired, or is restricted to other people. Ask whoever sent you the link.
    </EmptyState>
  );
}

function NotReady({ archive }: { archive: ArchiveDetails }): ReactNode {
  const action = useArchiveAction(archive.id);
  const failed = archive.state === "failed";
  return (
    <div className="mx-auto mt-[18vh] flex w-xl max-w-full flex-col gap-3 rounded-lg border bg-panel p-5">
      <h2 className="text-base font-semibold">
        {failed ? "This archive could not be indexed" : "Indexing this archive"}
      </h2>
      {failed ? <ErrorNotice error={archive.error} /> : <ArchiveProgress progress={archive.progress} />}
      <ErrorNotice error={action.error} />
      <div className="flex items-center gap-2">
        <p className="flex-1 text-muted">{!failed && "The page opens by itself when it is ready."}</p>
        <ButtonLink href="/">All archives</ButtonLink>
        {failed && archive.canRetry && (
          <Button variant="primary" disabled={action.isPending} onClick={() => action.mutate("retry")}>
            Retry
          </Button>
        )}
        {!failed && archive.canManage && <Button onClick={() => action.mutate("cancel")}>Cancel</Button>}
      </div>
    </div>
  );
}
