"use client";

import { type ReactNode, useState } from "react";
import { archiveLinks, compareHref } from "@/lib/model/view";
import { AppLink, Badge, Button, Panel, TimeText, useApi, useArchiveId, useZone } from "../ui";

const FIRST_ROWS = 8;
const GROUPS = [
  { key: "new", label: "New", tone: "critical", earlier: false },
  { key: "stillThere", label: "Still there", tone: "warning", earlier: false },
  { key: "mended", label: "Mended", tone: "ok", earlier: true },
  { key: "notShown", label: "Cannot tell", tone: "neutral", earlier: true },
] as const;

/** What is new, still there and mended since the cluster's gather before this one. Nothing if there is none. */
export function SincePrevious(): ReactNode {
  const [id, tz] = [useArchiveId(), useZone()];
  const [all, setAll] = useState(false);
  const { data } = useApi("/archives/{id}/since-previous", { id }, { staleTime: 0 });
  if (!data?.previous) return null;
  const { previous } = data;
  const rows = GROUPS.flatMap((group) => data[group.key].map((finding) => ({ ...group, finding })));
  return (
    <Panel
      flush
      title="Since the gather before"
      aside={<AppLink href={compareHref(previous.id, id, { tz })}>Compare</AppLink>}
    >
      <p className="px-3 py-1.5 wrap-anywhere text-muted">
        <AppLink href={archiveLinks(previous.id, { tz }).page("")}>{previous.name}</AppLink>
        {previous.collectedAt && (
          <>
            , collected <TimeText time={previous.collectedAt} precision="minute" />
          </>
        )}
        : {data.new.length} new, {data.stillThere.length} still there, {data.mended.length} mended
        {data.notShown.length > 0 && `, and ${data.notShown.length} whose sources this archive lacks`}.
      </p>
      <ul>
        {(all ? rows : rows.slice(0, FIRST_ROWS)).map(({ key, label, tone, earlier, finding }) => (
          <li
            key={`${key} ${finding.id}`}
            className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-start border-t border-line/70 px-3 py-1.5"
          >
            <span className="flex">
              <Badge tone={tone}>{label}</Badge>
            </span>
            <AppLink
              href={archiveLinks(earlier ? previous.id : id, { tz }).finding(finding.id)}
              className="wrap-anywhere hover:text-accent hover:underline"
            >
              {finding.title}
            </AppLink>
          </li>
        ))}
      </ul>
      {!all && rows.length > FIRST_ROWS && (
        <div className="border-t p-1 text-center">
          <Button variant="ghost" size="small" icon="down" onClick={() => setAll(true)}>
            Show all {rows.length}
          </Button>
        </div>
      )}
    </Panel>
  );
}
