import type { FileLayout, FileMatches, FilePage } from "../../model/api/explore";
import { QueryError } from "../../model/errors";
import type { ArchiveIndex } from "../archive-index";
import {
  checkPatterns,
  type Excerpt,
  excerptsOf,
  type LineOptions,
  matchesSql,
  type TextQuery,
  toPattern,
} from "../logs/text-match";
import { layOutJson, type Row, rowOfQuote } from "./lay-out";
import { readFile, type StoredFile } from "./read-file";

/** JSON whose lines are longer than this on average was not written for people. */
const DENSE_LINE = 200;
const MOST_BYTES = 16_000_000;

/** The last file's rows, since they are read page by page. */
const latest = new WeakMap<ArchiveIndex, { path: string; rows: Row[] }>();

async function rowsOf(index: ArchiveIndex, file: StoredFile, signal?: AbortSignal): Promise<Row[] | null> {
  const kept = latest.get(index);
  if (kept?.path === file.path) return kept.rows;
  if (file.content !== "document" || file.bytes > MOST_BYTES || file.bytes < DENSE_LINE * file.lines) return null;
  const lines = (await readFile(index, file, { line: 1, count: file.lines }, signal)).lines.map(({ text }) => text);
  if (!/^\s*[{[]/.test(lines.find(Boolean) ?? "")) return null;
  const rows = layOutJson(lines);
  latest.set(index, { path: file.path, rows });
  return rows;
}

async function requireRows(index: ArchiveIndex, file: StoredFile, signal?: AbortSignal): Promise<Row[]> {
  const rows = await rowsOf(index, file, signal);
  if (rows) return rows;
  throw new QueryError("Only JSON with long lines, of up to 16 MB, is formatted. Ask without `formatted`.");
}

export async function fileLayout(
  index: ArchiveIndex,
  file: StoredFile,
  { line, quote }: { line: number; quote?: string },
  signal?: AbortSignal,
): Promise<FileLayout> {
  const rows = await rowsOf(index, file, signal);
  const firstRows = rows?.flatMap(({ line }, at) => (line === rows[at - 1]?.line ? [] : at + 1));
  return {
    formatted: rows && firstRows ? { rows: rows.length, firstRows } : null,
    quotedRow: rows && quote ? rowOfQuote(rows, line, quote) : null,
  };
}

/** As `readFile`, with rows in the place of lines. */
export async function readFormatted(
  index: ArchiveIndex,
  file: StoredFile,
  options: { line: number; count: number } & TextQuery & LineOptions,
  signal?: AbortSignal,
): Promise<FilePage> {
  const all = await requireRows(index, file, signal);
  const page = await readFile(index, file, { ...options, count: 0 }, signal);
  const rows = all.slice(options.line - 1, options.line - 1 + options.count);
  const excerpts = await excerptsOf(
    index.database,
    rows.map(({ text }) => text),
    options,
    signal,
  );
  const lines = rows.map(({ depth }, at) => ({ line: options.line + at, depth, ...(excerpts[at] as Excerpt) }));
  return { ...page, totalLines: all.length, lines };
}

/** As `searchFile`, with rows in the place of lines. */
export async function searchFormatted(
  index: ArchiveIndex,
  file: StoredFile,
  query: { q: string; regex?: boolean; limit: number },
  signal?: AbortSignal,
): Promise<FileMatches> {
  await checkPatterns(index.database, query);
  const rows = await requireRows(index, file, signal);
  const [found] = await index.database.all<{ total: number; lines: number[] | null }>(
    `SELECT count(*) AS total, min(line, ${query.limit}) AS lines
     FROM unnest(string_split($rows, chr(10))) WITH ORDINALITY AS pieces(text, line) WHERE ${matchesSql("text", "$pattern", query.regex)}`,
    { rows: rows.map(({ text }) => text).join("\n"), pattern: toPattern(query.q, query.regex) },
    signal,
  );
  return { total: found?.total ?? 0, lines: found?.lines ?? [] };
}
