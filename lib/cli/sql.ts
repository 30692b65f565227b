import { fileURLToPath } from "node:url";
import { cellText, type SqlResult } from "../model/api/sql";
import { formatCount } from "../model/format";
import { readSqlLimits } from "../server/settings";
import { SqlRunner } from "../server/sql/runner";
import { indexPaths } from "./index-paths";
import { printable } from "./terminal";

const MOST_ROWS = 200_000;
/** One long cell should not push every row's next column off the screen. */
const WIDEST_PADDING = 80;

export async function runSql(
  path: string,
  query: string,
  options: { json?: boolean; cluster?: string },
): Promise<void> {
  const runner = new SqlRunner(fileURLToPath(new URL("sql-job.js", import.meta.url)), readSqlLimits(process.env));
  const result = await runner.run({ dir: (await indexPaths([path], options)).dir, query, rows: MOST_ROWS });
  process.stdout.write(`${options.json ? JSON.stringify(result) : asTable(result)}\n`);
  if (result.truncated) process.stderr.write(`These are only the first ${formatCount(result.rows.length)} rows.\n`);
}

function asTable({ columns, rows }: SqlResult): string {
  const lines = [columns, ...rows].map((row) =>
    row.map((cell) => printable(cellText(cell).replace(/\s*[\n\t]\s*/g, " "))),
  );
  const widths = columns.map((_, at) => lines.reduce((most, line) => Math.max(most, line[at]?.length ?? 0), 0));
  const padded = (cell: string, at: number): string => cell.padEnd(Math.min(widths[at] ?? 0, WIDEST_PADDING));
  return lines.map((line) => line.map(padded).join("  ").trimEnd()).join("\n");
}
