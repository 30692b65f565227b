"use client";

import { type ReactNode, useState } from "react";
import { type ArchiveDetails, isReadable } from "@/lib/model/api";
import { describeCluster, type Side, sideName } from "@/lib/model/compare";
import { shortenMiddle } from "@/lib/model/format";
import { AppLink, Badge, EmptyState, Icon, Loaded, Popover, SearchField, TimeText, useApi, useLinks } from "../ui";
import { SideTag } from "./side-tag";

const CHOICES_SHOWN = 50;

interface ChoiceProps {
  /** The archive on the other side. */
  other: ArchiveDetails | undefined;
  onPick(id: string): void;
}

export interface SidePickerProps extends ChoiceProps {
  side: Side;
  archive: ArchiveDetails | undefined;
}

export function SidePicker({ side, archive, other, onPick }: SidePickerProps): ReactNode {
  const links = useLinks(archive?.id);
  const name = archive ? shortenMiddle(archive.name, 48) : "Choose an archive";
  const label = (
    <>
      {name}
      <Icon name="down" className="size-3" />
    </>
  );
  return (
    <div className="min-w-0">
      <div className="flex items-center gap-2">
        <SideTag side={side} />
        <Popover label={label} aria-label={`Side ${sideName(side)}: ${name}`}>
          {(close) => (
            <div className="w-xl max-w-[90vw]">
              <ArchiveChoices
                other={other}
                onPick={(id) => {
                  close();
                  onPick(id);
                }}
              />
            </div>
          )}
        </Popover>
        {archive?.synthetic && <Badge tone="note">Synthetic</Badge>}
        {archive?.incomplete && <Badge tone="warning">Incomplete</Badge>}
        {archive && (
          <AppLink href={links.fresh("")} aria-label={`Open ${archive.name}`}>
            Open
          </AppLink>
        )}
      </div>
      <p className="mt-0.5 flex min-h-4 gap-1 pl-7 text-xs text-muted">
        {isReadable(archive) && <Identity archive={archive} />}
      </p>
    </div>
  );
}

function Identity({ archive }: { archive: ArchiveDetails }): ReactNode {
  const cluster = describeCluster(archive.cluster);
  return (
    <>
      <span className="truncate" title={cluster}>
        {cluster}
      </span>
      {archive.collectedAt && (
        <span className="shrink-0">
          · collected <TimeText time={archive.collectedAt} />
        </span>
      )}
    </>
  );
}

export function ArchiveChoices({ other, onPick }: ChoiceProps): ReactNode {
  const [q, setQ] = useState("");
  const query = useApi("/archives", { q, limit: CHOICES_SHOWN }, { keepPrevious: true, staleTime: 0 });
  return (
    <div className="flex flex-col gap-1 p-1">
      <SearchField label="Find an archive" value={q} onChange={setQ} className="w-full" />
      <Loaded query={query}>
        {({ archives, next }) =>
          archives.length === 0 ? (
            <EmptyState title={q ? "No archive matches" : "No archives yet"}>
              <AppLink href="/">Upload one on the home page.</AppLink>
            </EmptyState>
          ) : (
            <ul aria-label="Archives" className="max-h-80 overflow-y-auto">
              {archives.map((archive) => (
                <li key={archive.id}>
                  <button
                    type="button"
                    onClick={() => onPick(archive.id)}
                    className="w-full rounded px-2 py-1 text-left -outline-offset-2 hover:bg-hover"
                  >
                    <span className="flex items-center gap-2">
                      <span className="truncate font-medium">{archive.name}</span>
                      <Remark archive={archive} other={other} />
                    </span>
                    <span className="flex gap-1 text-xs text-muted">
                      {isReadable(archive) && <Identity archive={archive} />}
                    </span>
                  </button>
                </li>
              ))}
              {next && (
                <li className="px-2 py-1 text-muted">These are the newest {CHOICES_SHOWN}: search for an older one.</li>
              )}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}

function Remark({ archive, other }: { archive: ArchiveDetails; other: ArchiveDetails | undefined }): ReactNode {
  if (archive.state !== "ready" && !archive.updating)
    return <Badge tone={archive.state === "failed" ? "critical" : "info"}>{archive.state}</Badge>;
  if (archive.id === other?.id) return <Badge>on the other side</Badge>;
  return (
    archive.cluster.id !== null && archive.cluster.id === other?.cluster.id && <Badge tone="info">same cluster</Badge>
  );
}
