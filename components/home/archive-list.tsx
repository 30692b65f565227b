"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { ArchiveDetails } from "@/lib/model/api";
import { formatBytes } from "@/lib/model/format";
import { archiveHref, compareHref } from "@/lib/model/view";
import { PHASE_NAMES } from "../shell/archive-progress";
import { isBusy } from "../shell/use-archive";
import {
  AppLink,
  Badge,
  Button,
  ButtonLink,
  EmptyState,
  ErrorState,
  Loading,
  MiddleText,
  Panel,
  type PlainColumn,
  PlainTable,
  SearchField,
  SeverityBadge,
  TimeText,
  usePagedApi,
  useView,
  withCode,
} from "../ui";
import { ArchiveMenu } from "./archive-menu";
import { PickButton } from "./drop-zone";
import type { PickedFile } from "./picked-files";
import { useUploads } from "./uploads";
import type { SendFiles } from "./use-sender";

const BUSY_POLL_MS = 1_000;
const IDLE_POLL_MS = 20_000;

export function ArchiveList({ send }: { send: SendFiles }): ReactNode {
  const [{ q }, setView] = useView();
  const [busy, setBusy] = useState(false);
  const [ticks, setTicks] = useState<string[]>([]);
  const list = usePagedApi("/archives", { q }, (page) => page.archives, {
    staleTime: 0,
    refetchInterval: busy ? BUSY_POLL_MS : IDLE_POLL_MS,
  });
  useEffect(() => setBusy(list.rows.some(isBusy)), [list.rows]);

  // A tick outlasts a search, so that the two archives can be found one after the other.
  const ticked = q ? ticks : ticks.filter((id) => list.hasMore || list.rows.some((archive) => archive.id === id));
  const [a, b] = ticked;
  const columns: PlainColumn<ArchiveDetails>[] = [
    {
      header: "Compare",
      unlabelled: true,
      width: 36,
      cell: ({ id, name, state }) => (
        <input
          type="checkbox"
          aria-label={`Compare ${name}`}
          className="align-middle"
          disabled={state !== "ready"}
          checked={ticked.includes(id)}
          onChange={({ target }) =>
            setTicks(target.checked ? [...ticked.slice(-1), id] : ticked.filter((other) => other !== id))
          }
        />
      ),
    },
    { header: "Archive", cell: (archive) => <NameCell archive={archive} send={send} /> },
    { header: "Cluster", width: "17%", cell: (archive) => <ClusterCell archive={archive} /> },
    {
      header: "Version",
      width: "15%",
      cell: ({ cluster }) => cluster.version && <MiddleText text={cluster.version} tail={0} />,
    },
    {
      header: "Collected",
      width: 165,
      cell: ({ collectedAt }) => collectedAt && <TimeText time={collectedAt} precision="minute" />,
    },
    {
      header: "State",
      width: list.rows.some((archive) => archive.expiresAt) ? 210 : 170,
      cell: (archive) => <StateCell archive={archive} />,
    },
    {
      header: "Actions",
      unlabelled: true,
      width: 48,
      cell: (archive) => <ArchiveMenu archive={archive} onAddFiles={(files) => send(files, { archive: archive.id })} />,
    },
  ];

  return (
    <Panel
      flush
      title="Archives"
      aside={
        <>
          {a && b ? (
            <ButtonLink variant="primary" icon="compare" href={compareHref(a, b)}>
              Compare
            </ButtonLink>
          ) : (
            list.rows.length > 1 && <span>{a ? "Tick one more to compare" : "Tick two to compare"}</span>
          )}
          <SearchField
            label="Find an archive"
            className="w-60"
            value={q}
            onChange={(text) => setView({ q: text }, "gesture")}
          />
        </>
      }
    >
      {list.rows.length > 0 && (
        <PlainTable label="Archives" columns={columns} rows={list.rows} rowKey={({ id }) => id} />
      )}
      {list.error ? (
        <ErrorState error={list.error} onRetry={list.refetch} />
      ) : list.isPending ? (
        <Loading />
      ) : (
        list.rows.length === 0 && (
          <EmptyState title={q ? "No archive matches" : "No archives yet"}>
            {q ? "Try a part of its name, its case number or its cluster's id." : "What you upload is listed here."}
          </EmptyState>
        )
      )}
      {list.hasMore && (
        <div className="border-t p-2 text-center">
          <Button onClick={list.loadMore}>Show older archives</Button>
        </div>
      )}
    </Panel>
  );
}

function NameCell({ archive, send }: { archive: ArchiveDetails; send: SendFiles }): ReactNode {
  const sentFromHere = useUploads().some((upload) => upload.archiveId === archive.id || upload.archiveId === null);
  const { progress } = archive;
  const stalled = progress?.phase === "uploading" && archive.canManage && !sentFromHere;
  const resume = (files: Promise<PickedFile[]>): void =>
    send(files, archive.uploads.length > 1 ? { archive: archive.id } : { visibility: archive.access.visibility });
  return (
    <div className="py-0.5">
      <div className="flex items-center gap-1.5">
        <AppLink href={archiveHref(archive.id)} className="flex min-w-0 font-medium text-accent hover:underline">
          <MiddleText text={archive.name} tail={16} />
        </AppLink>
        {archive.synthetic && <Badge tone="note">Synthetic</Badge>}
        {archive.access.visibility === "restricted" && <Badge icon="lock">Restricted</Badge>}
      </div>
      <p className="text-xs text-muted">
        {archive.caseNumber && <span className="text-ink">Case {archive.caseNumber} · </span>}
        {archive.uploadedBy}, <TimeText time={archive.createdAt} precision="minute" />
      </p>
      {archive.state === "failed" && <p className="text-xs text-critical">{withCode(archive.error ?? "")}</p>}
      {stalled && (
        <div className="mt-1 flex flex-wrap items-center gap-1.5 text-xs">
          <p className="w-full">
            {formatBytes(progress.receivedBytes)} arrived. If the upload was interrupted, choose the same files and it
            continues.
          </p>
          <PickButton size="small" onFiles={resume}>
            Continue with files
          </PickButton>
          <PickButton folder size="small" onFiles={resume}>
            Continue with a folder
          </PickButton>
        </div>
      )}
    </div>
  );
}

function ClusterCell({ archive: { cluster, revision } }: { archive: ArchiveDetails }): ReactNode {
  if (revision === null) return null;
  const kind = [cluster.platform, cluster.networkType].filter(Boolean).join(", ");
  return (
    <>
      <p className="truncate">{kind || (cluster.id ? "" : <span className="text-muted">not stated</span>)}</p>
      {cluster.id && (
        <p title={cluster.id} className="truncate font-mono text-xs text-muted">
          {cluster.id}
        </p>
      )}
    </>
  );
}

function StateCell({ archive }: { archive: ArchiveDetails }): ReactNode {
  return (
    <>
      <div className="flex flex-wrap gap-1">
        {isBusy(archive) ? (
          <Badge tone="info" icon="clock">
            {archive.progress ? PHASE_NAMES[archive.progress.phase] : "Indexing"}
          </Badge>
        ) : archive.state === "failed" ? (
          <SeverityBadge severity="critical">Failed</SeverityBadge>
        ) : (
          <Badge icon="check">Ready</Badge>
        )}
        {archive.incomplete && <SeverityBadge severity="warning">Incomplete</SeverityBadge>}
      </div>
      {archive.expiresAt && (
        <p className="text-xs text-muted">
          Expires <TimeText time={archive.expiresAt} precision="minute" />
        </p>
      )}
    </>
  );
}
