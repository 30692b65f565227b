"use client";

import { type ReactNode, useMemo } from "react";
import {
  type Column,
  DataTable,
  EmptyState,
  MiddleText,
  type Paged,
  SeverityBadge,
  type Sort,
  TimeText,
} from "@/components/ui";
import { formatCount, shortNode } from "@/lib/model/format";
import type { Micros } from "@/lib/model/time";
import type { DetailedItem, TimelinePage } from "@/lib/model/timeline";
import { lengthText } from "./items";
import { kindLabels } from "./kind-labels";

export interface ItemTableProps {
  items: Paged<TimelinePage, DetailedItem>;
  collectedAt: Micros | null;
  /** Beside the details there is room for fewer columns. */
  narrow: boolean;
  sort: Sort;
  onSort(sort: Sort): void;
  selectedId: string | null;
  onSelect(item: DetailedItem): void;
}

const ONLY_WHEN_WIDE = new Set(["duration", "node", "count", "summary"]);

function columnsOf(collectedAt: Micros | null, rows: readonly DetailedItem[]): Column<DetailedItem>[] {
  const kindOf = kindLabels(rows.map(({ object }) => object));
  const sortable: Column<DetailedItem>[] = [
    { id: "start", header: "Start", width: "time", cell: ({ start }) => <TimeText time={start} /> },
    { id: "duration", header: "Length", width: 104, align: "right", cell: (item) => lengthText(item, collectedAt) },
    { id: "severity", header: "Severity", width: 96, cell: ({ severity }) => <SeverityBadge severity={severity} /> },
    {
      id: "object",
      header: "Object",
      width: "minmax(170px, 2fr)",
      cell: ({ object }) => (
        <span className="flex gap-1.5" title={object.namespace ?? undefined}>
          <span className="max-w-[45%] shrink-0 truncate text-muted">{kindOf(object)}</span>
          <MiddleText text={object.name} />
        </span>
      ),
    },
    {
      id: "node",
      header: "Node",
      width: "minmax(124px, 1fr)",
      cell: ({ node }) => node && <MiddleText text={shortNode(node)} />,
    },
    {
      id: "label",
      header: "What",
      width: "minmax(130px, 1.2fr)",
      cell: ({ label }) => <span title={label}>{label}</span>,
    },
    {
      id: "count",
      header: "Count",
      width: 68,
      align: "right",
      cell: ({ count }) => (count > 1 ? formatCount(count) : ""),
    },
  ];
  const summary: Column<DetailedItem> = {
    id: "summary",
    header: "Summary",
    width: "minmax(200px, 3fr)",
    cell: (item) => <span title={item.summary.slice(0, 600)}>{item.summary.slice(0, 300)}</span>,
  };
  return [...sortable.map((column) => ({ ...column, sortable: true })), summary];
}

/** The same items as the canvas, in words. */
export function ItemTable({ items, collectedAt, narrow, selectedId, ...table }: ItemTableProps): ReactNode {
  const columns = useMemo(
    () => columnsOf(collectedAt, items.rows).filter(({ id }) => !narrow || !ONLY_WHEN_WIDE.has(id)),
    [collectedAt, narrow, items.rows],
  );
  return (
    <DataTable
      label="Timeline items"
      columns={columns}
      rows={items.rows}
      rowKey={({ id }) => id}
      paging={items}
      total={items.first?.total}
      selectedKey={selectedId}
      rowHeight={26}
      empty={<EmptyState title="No items in this range">Zoom out, or clear a filter.</EmptyState>}
      {...table}
    />
  );
}
