"use client";

import type { ReactNode } from "react";
import { cellConcern } from "@/lib/model/concern";
import type { ResourceRow } from "@/lib/model/explore";
import { formatDuration, type Micros, parseTime } from "@/lib/model/time";
import type { ArchiveLinks } from "@/lib/model/view";
import { useArchive } from "../shell/use-archive";
import { AppLink, Badge, type Column, MiddleText, TimeText, useArchiveId } from "../ui";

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

const CHARACTER_PIXELS = 7.2;
const LONGEST_TITLE = 2000;

export function resourceKey({ group, kind, namespace, name, path, line }: ResourceRow): string {
  return [group, kind, namespace, name, path, line].join(" ");
}

/** Ages count from here: the archive has no "now". */
export function useCollectedAt(): Micros | null {
  return parseTime(useArchive(useArchiveId()).data?.collectedAt);
}

export function Age({ since, collectedAt }: { since: string | null; collectedAt: Micros | null }): ReactNode {
  const time = parseTime(since);
  if (time === null || collectedAt === null) return <TimeText time={since} precision="minute" />;
  return (
    <span title={`Since ${since}, at collection`}>
      {formatDuration(Math.max(0, Math.round((collectedAt - time) / 1e6) * 1e6))}
    </span>
  );
}

export function Cell({ heading, row }: { heading: string; row: ResourceRow }): ReactNode {
  const value = row.columns[heading] ?? "";
  const concern = cellConcern(heading, row.columns);
  if (concern)
    return (
      <Badge tone={concern} icon={concern}>
        {value}
      </Badge>
    );
  if (parseTime(value) !== null) return <TimeText time={value} />;
  if (heading === "NODE" || heading === "Object") return <MiddleText text={value} tail={14} />;
  return <span title={value.slice(0, LONGEST_TITLE)}>{value.slice(0, LONGEST_TITLE)}</span>;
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
    most: number,
    read: (row: ResourceRow) => string | null,
    cell: Column<ResourceRow>["cell"],
  ): Column<ResourceRow> => {
    const characters = sample.reduce(
      (longest, row) => Math.max(longest, (read(row)?.length ?? 0) + (cellConcern(id, row.columns) ? 4 : 0)),
      1.15 * header.length + 1,
    );
    const pixels = Math.round(characters * CHARACTER_PIXELS) + 22;
    const width =
      pixels > most
        ? `minmax(${most}px, ${Math.min(pixels, 3 * most)}fr)`
        : `minmax(${pixels}px, ${Math.round(pixels / 3)}fr)`;
    return { id, header: header.toUpperCase(), width, cell, ...(local ? { sortValue: read } : { sortable: true }) };
  };
  const link = (row: ResourceRow, text: string): ReactNode => (
    <AppLink href={links.resource(row)} className="flex h-6 items-center text-accent hover:underline">
      <MiddleText text={text} tail={12} />
    </AppLink>
  );
  // An event's own name says nothing, so its reason is the link.
  const events = headings.includes("Last seen") && headings.includes("Reason");
  const cell = (heading: string, row: ResourceRow): ReactNode =>
    events && heading === "Reason" ? link(row, row.columns.Reason || row.name) : <Cell heading={heading} row={row} />;
  return [
    show.kind &&
      column(
        "kind",
        "Kind",
        180,
        (row) => row.kind,
        (row) => row.kind,
      ),
    show.namespace &&
      column(
        "namespace",
        "Namespace",
        160,
        (row) => row.namespace,
        (row) => <MiddleText text={row.namespace ?? ""} />,
      ),
    !events &&
      column(
        "name",
        "Name",
        230,
        (row) => row.name,
        (row) => link(row, row.name),
      ),
    ...headings.map((heading) =>
      column(
        heading,
        heading,
        heading.toUpperCase() === "MESSAGE" ? 260 : 170,
        (row) => row.columns[heading] ?? null,
        (row) => cell(heading, row),
      ),
    ),
    !events && {
      ...column(
        "created",
        "Age",
        0,
        (row) => row.created,
        (row) => <Age since={row.created} collectedAt={collectedAt} />,
      ),
      width: collectedAt === null ? 150 : 96,
    },
  ].filter((defined) => defined !== false);
}
