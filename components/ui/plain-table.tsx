"use client";

import { type CSSProperties, type ReactNode, useState } from "react";
import { formatCount } from "@/lib/model/format";
import { Button } from "./button";
import { cx } from "./cx";

export interface PlainColumn<Row> {
  header: string;
  /** A CSS width. Columns without one share the rest. */
  width?: number | string;
  align?: "right";
  /** The heading is for screen readers alone. */
  unlabelled?: boolean;
  cell(row: Row): ReactNode;
}

export interface PlainTableProps<Row> {
  label: string;
  columns: readonly PlainColumn<NoInfer<Row>>[];
  rows: readonly Row[];
  rowKey?(row: Row): string;
  /** How many rows are shown until the reader asks for more. */
  limit?: number;
}

const MORE_ROWS = 300;
const NARROWEST = { text: 160, number: 90 };

/** Below this width a column without one of its own would be crushed, so the table scrolls sideways instead. */
function leastWidth<Row>(columns: readonly PlainColumn<Row>[]): number {
  let [pixels, share] = [0, 0];
  for (const { width, align } of columns) {
    if (typeof width === "string" && width.endsWith("%")) share += Number.parseFloat(width) / 100;
    else pixels += typeof width === "number" ? width : NARROWEST[align ? "number" : "text"];
  }
  return Math.round(pixels / Math.max(0.2, 1 - share));
}

/** A short table within a scrolling page. Unlike DataTable's, its cells wrap. */
export function PlainTable<Row>({ label, columns, rows, rowKey, limit }: PlainTableProps<Row>): ReactNode {
  const [extra, setExtra] = useState(0);
  const shown = limit === undefined ? rows : rows.slice(0, limit + extra);
  const hidden = rows.length - shown.length;
  const spacing = "px-2 first:pl-3 last:pr-3";
  return (
    <>
      <div className="max-lg:relative max-lg:overflow-x-auto">
        <table
          aria-label={label}
          style={{ "--least": `${leastWidth(columns)}px` } as CSSProperties}
          className="w-full table-fixed max-lg:min-w-(--least)"
        >
          <thead>
            <tr className="h-7 text-xs text-muted">
              {columns.map(({ header, width, align, unlabelled }) => (
                <th
                  key={header}
                  scope="col"
                  style={{ width }}
                  className={cx(spacing, "font-medium", align ? "text-right" : "text-left")}
                >
                  <span className={unlabelled ? "sr-only" : undefined}>{header}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={rowKey?.(row) ?? index} className="border-t border-line/70">
                {columns.map(({ header, align, cell }) => (
                  <td key={header} className={cx(spacing, "py-1 wrap-anywhere", align && "text-right")}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {hidden > 0 && (
        <div className="border-t p-1 text-center">
          <Button variant="ghost" size="small" icon="down" onClick={() => setExtra(extra + MORE_ROWS)}>
            Show {hidden > MORE_ROWS && `${MORE_ROWS} of `}
            {formatCount(hidden)} more
          </Button>
        </div>
      )}
    </>
  );
}
