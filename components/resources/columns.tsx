"use client";

import type { ReactNode } from "react";
import type { ResourceRow } from "@/lib/model/api/explore";
import { formatDuration, type Micros, parseTime } from "@/lib/model/time";
import type { ArchiveLinks } from "@/lib/model/view";
import { formatInZone } from "@/lib/model/zone";
import { useArchive } from "../shell/use-archive";
import { AppLink, type Column, cx, MiddleText, SeverityBadge, TimeText, useArchiveId, useZone } from "../ui";

export interface ColumnOptions {
  headings: readonly string[];
  /** Widths are fitted to these. */
  sample: readonly ResourceRow[];
  links: ArchiveLinks;
  collectedAt: Micros | null;
  show: { kind: boolean; namespace: boolean };
  /** The table holds all its rows, and sorts them itself. */
  local?: boolean;
}

/** What a column may shrink to when its texts are longer, so that the common tables fit a small window. */
const NARROWEST: Readonly<Record<string, number>> = {
  KIND: 160,
  NAMESPACE: 150,
  NAME: 220,
  MESSAGE: 260,
  VERSION: 100,
  NODE: 130,
  STATUS: 150,
  REASON: 160,
  OBJECT: 230,
};
const CHARACTER_PIXELS = 7;
const LONGEST_TITLE = 2000;

export function resourceKey({ group, kind, namespace, name, path, line }: ResourceRow): string {
  return [group, kind, namespace, name, path, line].join(" ");
}

/** Ages count from here: the archive has no "now". */
export function useCollectedAt(): Micros | null {
  return parseTime(useArchive(useArchiveId()).data?.collectedAt);
}

export function Age({ since, collectedAt }: { since: string | null; collectedAt: Micros | null }): ReactNode {
  const zone = useZone();
  const time = parseTime(since);
  if (time === null || collectedAt === null) return <TimeText time={since} precision="minute" />;
  return (
    <span title={`From ${formatInZone(time, zone)} until collection`}>
      {formatDuration(Math.max(0, Math.round((collectedAt - time) / 1e6) * 1e6))}
    </span>
  );
}

/** The column that already says how an object is, where its kind has one. */
function stateHeading(headings: readonly string[]): string | undefined {
  return headings.includes("RESTARTS") ? "STATUS" : headings.includes("Last seen") ? "Type" : undefined;
}

function HealthCell({ row: { health } }: { row: ResourceRow }): ReactNode {
  return (
    health && (
      <span title={[health.state, health.message].filter(Boolean).join(": ")} className="flex overflow-hidden">
        <SeverityBadge severity={health.level}>{health.state}</SeverityBadge>
      </span>
    )
  );
}

export function Cell({ heading, row }: { heading: string; row: ResourceRow }): ReactNode {
  const value = row.columns[heading] ?? "";
  if (row.health && row.health.level !== "info" && heading === stateHeading(Object.keys(row.columns)))
    return <SeverityBadge severity={row.health.level}>{value}</SeverityBadge>;
  if (parseTime(value) !== null) return <TimeText time={value} />;
  if (heading.toUpperCase() === "MESSAGE") {
    const text = value.slice(0, LONGEST_TITLE);
    return (
      <span
        title={text}
        className={cx(
          "text-xs wrap-anywhere whitespace-normal",
          heading === "Message" ? "line-clamp-2" : "line-clamp-1",
        )}
      >
        {text}
      </span>
    );
  }
  if (heading === "NODE" || heading === "Object") return <MiddleText text={value} />;
  return <span title={value.slice(0, LONGEST_TITLE)}>{value.slice(0, LONGEST_TITLE)}</span>;
}

/** With its namespace beneath, which leaves the width of a column to the message. */
function EventObject({ event: { columns, namespace } }: { event: ResourceRow }): ReactNode {
  return (
    <span className="flex flex-col leading-4">
      <MiddleText text={columns.Object ?? ""} />
      <MiddleText text={namespace ?? ""} className="text-xs text-muted" />
    </span>
  );
}

/** A message gets two lines. */
export function rowHeightFor(headings: readonly string[]): number {
  return headings.includes("Message") ? 38 : 28;
}

export function resourceColumns({
  headings,
  sample,
  links,
  collectedAt,
  show,
  local,
}: ColumnOptions): Column<ResourceRow>[] {
  const column = (
    id: string,
    header: string,
    read: (row: ResourceRow) => string | null,
    cell: Column<ResourceRow>["cell"],
  ): Column<ResourceRow> => {
    const most = NARROWEST[header.toUpperCase()] ?? 170;
    const characters = sample.reduce(
      (longest, row) =>
        Math.max(
          longest,
          (read(row)?.length ?? 0) + (row.health && (id === "health" || id === stateHeading(headings)) ? 4 : 0),
        ),
      1.15 * header.length + 0.5,
    );
    const pixels = Math.round(characters * CHARACTER_PIXELS) + 20;
    const fitted =
      pixels > most
        ? `minmax(${most}px, ${Math.min(pixels, 3 * most)}fr)`
        : `minmax(${pixels}px, ${Math.round(pixels / 3)}fr)`;
    const width = sample.some((row) => parseTime(read(row)) !== null) ? "time" : fitted;
    return { id, header: header.toUpperCase(), width, cell, ...(local ? { sortValue: read } : { sortable: true }) };
  };
  const link = (row: ResourceRow, text: string, tail?: number): ReactNode => (
    <AppLink href={links.resource(row)} className="flex h-6 items-center text-accent hover:underline">
      <MiddleText text={text} tail={tail} />
    </AppLink>
  );
  const age = (id: string, header: string, read: (row: ResourceRow) => string | null): Column<ResourceRow> => ({
    ...column(id, header, read, (row) => <Age since={read(row)} collectedAt={collectedAt} />),
    width: collectedAt === null ? "time" : 96,
  });
  // An event's own name says nothing, so its reason is the link.
  const events = headings.includes("Last seen") && headings.includes("Reason");
  const cell = (heading: string, row: ResourceRow): ReactNode => {
    if (events && heading === "Reason") return link(row, row.columns.Reason || row.name, 0);
    return events && heading === "Object" ? <EventObject event={row} /> : <Cell heading={heading} row={row} />;
  };
  return [
    show.kind &&
      column(
        "kind",
        "Kind",
        (row) => row.kind,
        (row) => row.kind,
      ),
    show.namespace &&
      !events &&
      column(
        "namespace",
        "Namespace",
        (row) => row.namespace,
        (row) => <MiddleText text={row.namespace ?? ""} />,
      ),
    !events &&
      column(
        "name",
        "Name",
        (row) => row.name,
        (row) => link(row, row.name),
      ),
    !stateHeading(headings) &&
      sample.some(({ health }) => health) && {
        ...column(
          "health",
          "Health",
          (row) => row.health?.state ?? null,
          (row) => <HealthCell row={row} />,
        ),
        sortable: false,
      },
    ...headings.map((heading) =>
      heading === "SINCE"
        ? age(heading, heading, (row) => row.columns[heading] || null)
        : column(
            heading,
            heading,
            (row) => row.columns[heading] ?? null,
            (row) => cell(heading, row),
          ),
    ),
    !events && !headings.includes("SINCE") && age("created", "Age", (row) => row.created),
  ].filter((defined) => defined !== false);
}
