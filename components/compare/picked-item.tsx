"use client";

import type { ReactNode } from "react";
import { type Side, sideName } from "@/lib/model/compare";
import { isResource } from "@/lib/model/resources";
import { formatDuration, parseTime } from "@/lib/model/time";
import type { DetailedItem } from "@/lib/model/timeline";
import {
  AppLink,
  Button,
  EvidenceLine,
  Loaded,
  type LoadedProps,
  MiddleText,
  SeverityBadge,
  TimeText,
  useLinks,
} from "../ui";
import { SideTag } from "./side-tag";

export interface PickedItemProps {
  side: Side;
  archiveId: string;
  /** Null while nothing is selected on this side. */
  query: LoadedProps<DetailedItem>["query"] | null;
  onClear(): void;
}

export function PickedItem({ side, archiveId, query, onClear }: PickedItemProps): ReactNode {
  return (
    <section
      aria-label={`Picked in ${sideName(side)}`}
      className="relative flex min-w-0 items-start gap-2 overflow-y-auto p-2 first:border-r"
    >
      <SideTag side={side} />
      {query ? (
        <>
          <Loaded query={query}>{(item) => <Details archiveId={archiveId} item={item} />}</Loaded>
          <Button
            variant="ghost"
            size="small"
            icon="close"
            aria-label={`Clear the pick in ${sideName(side)}`}
            onClick={onClear}
          />
        </>
      ) : (
        <p className="text-muted">
          Click an item in {sideName(side)} to see it here, and to align the two on each other.
        </p>
      )}
    </section>
  );
}

function Details({ archiveId, item }: { archiveId: string; item: DetailedItem }): ReactNode {
  const links = useLinks(archiveId);
  const length = item.end === null ? null : (parseTime(item.end) ?? 0) - (parseTime(item.start) ?? 0);
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <div className="flex items-center gap-2">
        <SeverityBadge severity={item.severity}>{item.label}</SeverityBadge>
        {isResource(item.object) ? (
          <AppLink href={links.resource(item.object)} className="flex min-w-0 text-accent hover:underline">
            <MiddleText text={item.object.name} />
          </AppLink>
        ) : (
          <MiddleText text={item.object.name} />
        )}
        <span className="ml-auto shrink-0 text-muted">
          <TimeText time={item.start} />
          {length === null ? ", ongoing" : length > 0 && `, ${formatDuration(length)}`}
        </span>
      </div>
      <p className="wrap-anywhere">{item.summary}</p>
      {item.evidence.map((line) => (
        <EvidenceLine key={`${line.path}:${line.line}:${line.text}`} evidence={line} archiveId={archiveId} />
      ))}
    </div>
  );
}
