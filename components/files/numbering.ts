import type { FileLayout } from "@/lib/model/api/explore";

/** Between the rows on the screen and the file's own lines. They are the same unless the file is formatted. */
export interface Numbering {
  formatted: boolean;
  rows: number;
  lineOf(row: number): number;
  /** The row that an address selects. */
  rowOf(place: { line: number | null; row: number | null }): number | null;
  /** The address of a row. */
  placeOf(row: number | null | undefined): { line: number | null; row: number | null };
}

export function numberingOf(lines: number, layout: FileLayout["formatted"]): Numbering {
  const rows = layout?.rows ?? lines;
  const lineOf = (row: number): number => (layout ? layout.firstRows.findLastIndex((first) => first <= row) + 1 : row);
  return {
    formatted: layout !== null,
    rows,
    lineOf,
    rowOf({ line, row }) {
      if (line === null) return null;
      if (!layout) return Math.min(line, lines);
      return row !== null && row <= rows && lineOf(row) === line ? row : (layout.firstRows[line - 1] ?? rows);
    },
    placeOf: (row) => ({ line: row ? lineOf(row) : null, row: (layout && row) || null }),
  };
}

/** A line's number as people write it: "20,000", "20 000", ":20000". */
export function readLineNumber(typed: string): number | null {
  const digits = /^[:#L]?(\d+|\d{1,3}(?:[,.'_\s]\d{3})+)$/i.exec(typed.trim())?.[1];
  return Number(digits?.replace(/\D/g, "")) || null;
}
