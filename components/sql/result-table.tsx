"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import { cellText, type SqlResult } from "@/lib/model/api/sql";
import type { ArchiveLinks } from "@/lib/model/view";
import { AppLink, type Column, DataTable, EmptyState, type Sort, useLinks } from "../ui";

interface Row {
  position: number;
  cells: unknown[];
  href: string | null;
}

const CHARACTER_WIDTH = 7.3;
const LONGEST_SHOWN = 500;

function sourceOf(columns: readonly string[], cells: readonly unknown[], links: ArchiveLinks): string | null {
  const [path, line, kind, namespace, name] = ["path", "line", "kind", "namespace", "name"].map(
    (column) => cells[columns.indexOf(column)],
  );
  if (typeof path === "string") return links.file(path, typeof line === "number" ? line : null);
  if (typeof kind !== "string" || typeof name !== "string") return null;
  return links.resource({ kind, name, namespace: typeof namespace === "string" ? namespace : null });
}

function columnOf(header: string, at: number, rows: readonly Row[]): Column<Row> {
  const sample = rows.slice(0, 200).map(({ cells }) => cells[at]);
  const longest = Math.max(header.length + 3, ...sample.map((cell) => cellText(cell).length));
  const least = Math.ceil(Math.min(longest, 48) * CHARACTER_WIDTH) + 24;
  return {
    id: String(at),
    header,
    width: longest > 48 ? `minmax(${least}px, 1fr)` : least,
    align: sample.some((cell) => typeof cell === "number") ? "right" : undefined,
    sortValue: ({ cells: { [at]: cell } }) => (cell === null || typeof cell === "number" ? cell : cellText(cell)),
    cell({ cells }): ReactNode {
      const text = cellText(cells[at]).slice(0, LONGEST_SHOWN);
      if (cells[at] === null) return <span className="text-xs text-muted">null</span>;
      return (
        <span title={text} className="truncate font-mono text-xs">
          {text}
        </span>
      );
    },
  };
}

const SOURCE: Column<Row> = {
  id: "source",
  header: "Source",
  width: 70,
  cell: ({ href }) => href && <AppLink href={href}>Open</AppLink>,
};

export interface ResultTableProps {
  result: SqlResult;
  sort: Sort | null;
  onSort(sort: Sort): void;
}

export function ResultTable({ result, ...sorting }: ResultTableProps): ReactNode {
  const [links, router] = [useLinks(), useRouter()];
  const rows = useMemo(
    () => result.rows.map((cells, position) => ({ position, cells, href: sourceOf(result.columns, cells, links) })),
    [result, links],
  );
  const linked = rows.some(({ href }) => href);
  const columns = useMemo(
    () => [...(linked ? [SOURCE] : []), ...result.columns.map((header, at) => columnOf(header, at, rows))],
    [result, rows, linked],
  );
  return (
    <DataTable
      label="Result"
      columns={columns}
      rows={rows}
      rowKey={({ position }) => String(position)}
      onSelect={linked ? ({ href }) => href && router.push(href) : undefined}
      empty={<EmptyState title="No rows">Coverage shows what this archive does not hold.</EmptyState>}
      {...sorting}
    />
  );
}
