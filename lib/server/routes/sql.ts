import { z } from "zod";
import { cellText, sqlResultSchema } from "../../model/api/sql";
import { archiveStem, formatCount } from "../../model/format";
import type { ArchiveIndex } from "../../store/archive-index";
import { ApiError } from "../api-error";
import { csvLine } from "../explore/csv";
import { defineArchiveRoute, download } from "../route";

const MOST_EXPORTED_ROWS = 200_000;
const sql = z.string().trim().min(1).max(100_000).describe("One SELECT, in DuckDB's dialect");

function folderOf(index: ArchiveIndex): string {
  index.requireFormat(2);
  return index.dir;
}

export const sqlRoutes = [
  defineArchiveRoute({
    method: "POST",
    path: "/archives/{id}/sql",
    summary: "Run one SELECT over the views resources, events, logs, audit, timeline and findings.",
    body: z.object({ query: sql, limit: z.int().min(1).max(10_000).default(10_000) }),
    response: sqlResultSchema,
    handle: ({ index, body, services, signal }) =>
      services.sql.run({ dir: folderOf(index), query: body.query, rows: body.limit }, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/sql.csv",
    summary: "Export a SELECT's whole result as CSV that is safe to open in a spreadsheet.",
    query: z.object({ query: sql }),
    produces: ["text/csv"],
    async handle({ index, archive, query: { query }, services, signal }) {
      const { columns, rows, truncated } = await services.sql.run(
        { dir: folderOf(index), query, rows: MOST_EXPORTED_ROWS },
        signal,
      );
      if (truncated) {
        const message = `The result is too large to export: only its first ${formatCount(rows.length)} rows fit. Add a LIMIT, or select less.`;
        throw new ApiError(422, "limit_exceeded", message);
      }
      const lines = [columns, ...rows].map((row) =>
        csvLine(row.map((cell) => (typeof cell === "number" ? cell : cellText(cell)))),
      );
      return download(`\ufeff${lines.join("")}`, "text/csv; charset=utf-8", `${archiveStem(archive.name)}-query.csv`);
    },
  }),
];
