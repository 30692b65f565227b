"use client";

import type { ReactNode } from "react";
import type { ArchiveDetails } from "@/lib/model/api";
import { countOf } from "@/lib/model/format";
import { describeHosting } from "@/lib/model/hosting";
import { DAY, parseTime } from "@/lib/model/time";
import { AppLink, Button, ErrorNotice, Notice, TimeText, useLinks } from "../ui";
import { PHASE_NAMES } from "./archive-progress";
import { useArchive, useArchiveAction } from "./use-archive";

const EXPIRY_WARNING = 3 * DAY;
const UPDATES = {
  index: "This archive is being indexed again, with the latest files and corrections.",
  upgrade: "This archive is being upgraded for a newer Gatherline.",
  analysis: "Newer rules are being applied to this archive.",
};

function SiblingLink({ id }: { id: string }): ReactNode {
  const { data } = useArchive(id);
  const { role, name } = data?.hosting ?? {};
  const label = role === "guest" ? `Hosted cluster ${name}` : role ? `The control plane of ${name}` : data?.name;
  return <AppLink href={useLinks(id).page("")}>{label ?? id}</AppLink>;
}

/** What a reader must know before trusting any page of this archive. */
export function ArchiveNotices({ archive }: { archive: ArchiveDetails }): ReactNode {
  const links = useLinks();
  const action = useArchiveAction(archive.id);
  const expires = parseTime(archive.expiresAt);
  const banner = "shrink-0 border-b";
  return (
    <aside aria-label="About this archive" className="empty:hidden">
      {archive.incomplete && (
        <Notice tone="warning" className={banner}>
          This archive is incomplete: part of what was collected is absent, so a silence proves nothing.{" "}
          <AppLink href={links.page("coverage")}>See what was cut short</AppLink>
        </Notice>
      )}
      {archive.updating && (
        <Notice tone="info" className={banner}>
          <span role="status">
            {UPDATES[archive.updating]} You are reading the earlier result; the page follows by itself.
            {archive.progress && ` (${PHASE_NAMES[archive.progress.phase]})`}
          </span>{" "}
          {archive.updating === "index" && archive.canManage && (
            <Button size="small" onClick={() => action.mutate("cancel")}>
              Cancel
            </Button>
          )}
        </Notice>
      )}
      {archive.reindexError && (
        <Notice tone="warning" className={banner}>
          Indexing again failed, so this is the earlier index. {archive.reindexError}{" "}
          {archive.canRetry && (
            <Button size="small" onClick={() => action.mutate("retry")}>
              Retry
            </Button>
          )}
        </Notice>
      )}
      {archive.siblings.length > 0 && (
        <Notice tone="info" className={banner}>
          <span className="flex flex-wrap gap-x-3">
            {archive.hosting
              ? describeHosting(archive.hosting)
              : `The upload holds ${countOf(archive.siblings.length, "other cluster")}:`}
            {archive.siblings.map((id) => (
              <SiblingLink key={id} id={id} />
            ))}
          </span>
        </Notice>
      )}
      {expires !== null && expires - Date.now() * 1000 < EXPIRY_WARNING && (
        <Notice tone="warning" className={banner}>
          This archive, its notes and its links will be deleted at <TimeText time={expires} precision="minute" />.{" "}
          {archive.canManage && (
            <Button size="small" onClick={() => action.mutate({ renew: true })}>
              Keep longer
            </Button>
          )}
        </Notice>
      )}
      <ErrorNotice error={action.error} />
    </aside>
  );
}
