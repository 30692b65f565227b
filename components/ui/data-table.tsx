"use client";

import {
  type ColumnDef,
  createSortedRowModel,
  type RowData,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import { cx } from "./cx";
import { Icon } from "./icon";
import { EmptyState, ErrorState, Loading } from "./states";
import { useTimeWidth } from "./text";
import { useScrollMemory } from "./use-scroll-memory";

export interface Column<Row> {
  id: string;
  header: string;
  /** Pixels, a grid track such as "minmax(200px, 2fr)", or "time" for a TimeText in the reader's zone. */
  width?: number | string;
  align?: "right";
  cell(row: Row): ReactNode;
  /** The server can sort by this column. */
  sortable?: boolean;
  /** Sorts in the browser, for a table that holds all its rows. */
  sortValue?(row: Row): string | number | null;
}

export interface Sort {
  id: string;
  desc: boolean;
}

export interface DataTableProps<Row> {
  label: string;
  /** Keep it stable: declare it at module level, or memoise it. */
  columns: readonly Column<Row>[];
  rows: Row[];
  rowKey(row: Row): string;
  /** How many rows the server has. */
  total?: number;
  sort?: Sort | null;
  onSort?(sort: Sort): void;
  /** The state of the request; what `usePagedApi` returns fits. */
  paging?: { key?: string; isPending?: boolean; error?: unknown; loadMore?(): void; refetch?(): unknown };
  selectedKey?: string | null;
  /** A click, or Enter on the row that the arrow keys reached. */
  onSelect?(row: Row): void;
  rowHeight?: number;
  empty?: ReactNode;
  /** By default the table fills the rest of a flex column. */
  className?: string;
}

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const collator = new Intl.Collator("en", { numeric: true });
const HEADER_HEIGHT = 28;
const LOAD_AHEAD_ROWS = 30;
const KEY_STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 15,
  PageUp: -15,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};

function compareValues(a: unknown, b: unknown): number {
  return typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
}

function toDefinition<Row extends RowData>(column: Column<Row>): ColumnDef<typeof features, Row> {
  return {
    id: column.id,
    accessorFn: (row) => column.sortValue?.(row) ?? undefined,
    enableSorting: Boolean(column.sortable || column.sortValue),
    sortUndefined: "last",
    sortFn: (a, b, id) => compareValues(a.getValue(id), b.getValue(id)),
  };
}

function trackOf(width: number | string = "minmax(160px, 1fr)"): string {
  return typeof width === "number" ? `${width}px` : width;
}

/** Draws only the rows in sight, and asks for the next page as the last ones come near. */
export function DataTable<Row extends RowData>(props: DataTableProps<Row>): ReactNode {
  const { label, columns, rowKey, paging, selectedKey, onSelect, rowHeight = 28 } = props;
  const id = useId();
  const timeWidth = useTimeWidth();
  const scroller = useRef<HTMLTableElement>(null);
  const [ownSort, setOwnSort] = useState(props.sort ?? null);
  const [cursor, setCursor] = useState(-1);
  const sort = props.onSort ? props.sort : ownSort;
  const [sortId, sortDesc = false] = [sort?.id, sort?.desc];
  const sorting = useMemo(
    () => (sortId && columns.some((column) => column.id === sortId) ? [{ id: sortId, desc: sortDesc }] : []),
    [columns, sortId, sortDesc],
  );
  const table = useTable({
    features,
    columns: useMemo(() => columns.map(toDefinition), [columns]),
    data: props.rows,
    state: { sorting },
    manualSorting: !columns.find((column) => column.id === sortId)?.sortValue,
  });
  const { rows } = table.getRowModel();
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    scrollMargin: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 10,
  });
  const items = virtualizer.getVirtualItems();
  useScrollMemory(scroller, label, paging?.key ?? String(rows.length));

  const nearEnd = rows.length > 0 && (items.at(-1)?.index ?? 0) >= rows.length - LOAD_AHEAD_ROWS;
  const loadMore = paging?.loadMore;
  useEffect(() => {
    if (nearEnd) loadMore?.();
  }, [nearEnd, loadMore]);

  const selected = selectedKey ? rows.findIndex((row) => rowKey(row.original) === selectedKey) : -1;
  useEffect(() => {
    if (selected < 0) return;
    setCursor(selected);
    virtualizer.scrollToIndex(selected);
  }, [selected, virtualizer]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || rows.length === 0) return;
    const step = KEY_STEPS[event.key];
    const row = rows[cursor];
    if (step) {
      const next = Math.max(0, Math.min(rows.length - 1, cursor + step));
      setCursor(next);
      virtualizer.scrollToIndex(next);
    } else if (row && (event.key === "Enter" || event.key === " ")) onSelect?.(row.original);
    else return;
    event.preventDefault();
  }

  function sortBy(column: string): void {
    (props.onSort ?? setOwnSort)({ id: column, desc: sortId === column && !sortDesc });
    scroller.current?.scrollTo({ top: 0 });
  }

  const tracks = columns.map(({ width }) => trackOf(width === "time" ? timeWidth : width));
  const gridTemplateColumns = tracks.join(" ");
  const minWidth = tracks.reduce((sum, track) => sum + Number(/(\d+)px/.exec(track)?.[1] ?? 0), 0);
  return (
    <div className={cx("flex flex-col bg-panel", props.className ?? "min-h-0 min-w-0 flex-1")}>
      <table
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: its rows are chosen with the arrow keys
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-rowcount={(props.total ?? rows.length) + 1}
        aria-activedescendant={items.some((item) => item.index === cursor) ? `${id}-${cursor}` : undefined}
        onKeyDown={onKeyDown}
        className={cx("group/table relative block overflow-auto", rows.length > 0 ? "min-h-0 flex-auto" : "shrink-0")}
      >
        <thead className="sticky top-0 z-10 block bg-sunken" style={{ minWidth }}>
          <tr aria-rowindex={1} className="grid border-b" style={{ gridTemplateColumns, height: HEADER_HEIGHT }}>
            {columns.map((column) => (
              <HeaderCell
                key={column.id}
                column={column}
                sorted={table.getColumn(column.id)?.getIsSorted() ?? false}
                onSort={table.getColumn(column.id)?.getCanSort() ? () => sortBy(column.id) : undefined}
              />
            ))}
          </tr>
        </thead>
        <tbody className="relative block" style={{ height: virtualizer.getTotalSize(), minWidth }}>
          {items.map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <tr
                  key={row.id}
                  id={`${id}-${index}`}
                  aria-rowindex={index + 2}
                  aria-selected={onSelect && index === selected}
                  onClick={(event) => {
                    if ((event.target as Element).closest("a, button, input") || !getSelection()?.isCollapsed) return;
                    setCursor(index);
                    onSelect?.(row.original);
                  }}
                  className={cx(
                    "absolute inset-x-0 grid items-center border-b border-line/60 -outline-offset-2 outline-accent",
                    index === selected ? "bg-accent-soft" : "hover:bg-sunken",
                    index === cursor && "group-focus-visible/table:outline-2",
                    onSelect && "cursor-pointer",
                  )}
                  style={{ gridTemplateColumns, height: rowHeight, top: start - HEADER_HEIGHT }}
                >
                  {columns.map((column) => (
                    <td key={column.id} className={cx("truncate px-2 first:pl-3", column.align && "text-right")}>
                      {column.cell(row.original)}
                    </td>
                  ))}
                </tr>
              )
            );
          })}
        </tbody>
      </table>
      {paging?.error ? (
        <ErrorState error={paging.error} onRetry={paging.refetch} />
      ) : (
        rows.length === 0 && (paging?.isPending ? <Loading /> : (props.empty ?? <EmptyState title="Nothing matches" />))
      )}
    </div>
  );
}

interface HeaderCellProps {
  column: { header: string; align?: "right" };
  sorted: "asc" | "desc" | false;
  onSort?(): void;
}

function HeaderCell({ column, sorted, onSort }: HeaderCellProps): ReactNode {
  const layout = cx("flex size-full items-center gap-1 px-2 group-first/header:pl-3", column.align && "justify-end");
  const text = <span className="truncate">{column.header}</span>;
  return (
    <th
      scope="col"
      aria-sort={sorted ? (sorted === "asc" ? "ascending" : "descending") : undefined}
      className={cx("group/header min-w-0 p-0 text-xs font-medium", sorted ? "text-ink" : "text-muted")}
    >
      {onSort ? (
        <button type="button" onClick={onSort} className={cx(layout, "hover:text-ink")}>
          {text}
          {sorted && <Icon name={sorted === "asc" ? "up" : "down"} className="size-3" />}
        </button>
      ) : (
        <span className={layout}>{text}</span>
      )}
    </th>
  );
}
