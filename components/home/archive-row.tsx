"use client";

import type { ReactNode } from "react";
import type { ArchiveDetails } from "@/lib/model/api";
import { HEALTH_NAMES } from "@/lib/model/overview";
import { archiveHref } from "@/lib/model/view";
import { HEALTH_LOOKS } from "../overview/health-looks";
import { PHASE_NAMES } from "../shell/archive-progress";
import { isBusy } from "../shell/use-archive";
import { AppLink, Badge, cx, MiddleText, SeverityBadge, TimeText, withCode } from "../ui";
import { ArchiveMenu } from "./archive-menu";
import { UnfinishedUploads } from "./unfinished-uploads";
import type { SendFiles } from "./use-sender";

interface ArchiveRowProps {
  archive: ArchiveDetails;
  send: SendFiles;
  tick: ReactNode;
  /** The row above is a later gather of the same cluster. */
  earlier: boolean;
  onAllGathers?(): void;
}

/** On a narrow screen its cells stand one below the other. */
export function ArchiveRow({ archive, send, tick, earlier, onAllGathers }: ArchiveRowProps): ReactNode {
  const { cluster, clusterName } = archive;
  const stacked = "max-md:col-start-2 max-md:py-0.5!";
  return (
    <tr
      className={cx(
        "grid-cols-[2.25rem_minmax(0,1fr)_3rem] align-top *:px-2 *:py-1.5 *:wrap-anywhere max-md:grid",
        !earlier && "border-t",
      )}
    >
      <td className="pl-3!">{tick}</td>
      <td>
        <div className={cx(earlier && "border-l-2 border-line-strong pl-2")}>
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
          {archive.expiresAt && (
            <p className="text-xs text-muted">
              Expires <TimeText time={archive.expiresAt} precision="minute" />
            </p>
          )}
        </div>
      </td>
      <td className={stacked}>
        {archive.revision !== null && (
          <>
            <p
              title={cluster.id ?? undefined}
              className={cx("flex", (earlier || !(clusterName ?? cluster.id)) && "text-muted")}
            >
              <MiddleText text={earlier ? "the same cluster" : (clusterName ?? cluster.id ?? "not stated")} tail={0} />
            </p>
            <p className="text-xs text-muted">
              {[cluster.platform, cluster.version].filter(Boolean).join(", ")}
              {onAllGathers && (
                <button type="button" className="link ml-2" onClick={onAllGathers}>
                  {archive.gathers} gathers
                </button>
              )}
            </p>
          </>
        )}
      </td>
      <td className={cx(stacked, "**:whitespace-normal")}>
        {archive.collectedAt && <TimeText time={archive.collectedAt} precision="minute" />}
      </td>
      <td className={stacked}>
        <Standing archive={archive} />
        <UnfinishedUploads archive={archive} send={send} />
      </td>
      <td className="py-0.5! max-md:col-start-3 max-md:row-start-1">
        <ArchiveMenu archive={archive} onAddFiles={(files) => send(files, { archive: archive.id })} />
      </td>
    </tr>
  );
}

function Standing({ archive }: { archive: ArchiveDetails }): ReactNode {
  const { health, progress, state } = archive;
  return (
    <>
      <div className="flex flex-wrap gap-1">
        {health && <Badge {...HEALTH_LOOKS[health.verdict]}>{HEALTH_NAMES[health.verdict]}</Badge>}
        {isBusy(archive) && (
          <Badge tone="info" icon="clock">
            {progress ? PHASE_NAMES[progress.phase] : "Indexing"}
          </Badge>
        )}
        {state === "failed" && <SeverityBadge severity="critical">Failed</SeverityBadge>}
        {state === "ready" && !health && <Badge icon="check">Ready</Badge>}
        {archive.incomplete && <SeverityBadge severity="warning">Incomplete</SeverityBadge>}
      </div>
      {health && health.verdict !== "healthy" && (
        <p title={health.headline} className="mt-0.5 line-clamp-2 text-xs">
          {health.headline}
        </p>
      )}
      {state === "failed" && <p className="text-xs text-critical">{withCode(archive.error ?? "")}</p>}
    </>
  );
}
