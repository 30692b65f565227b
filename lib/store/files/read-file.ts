import type { FileContent, FileLine, FileMatches, FileObject, FilePage } from "../../model/api/explore";
import type { ArchiveIndex } from "../archive-index";
import { levelName, timeText } from "../logs/lines";
import { excerptsOfLines, SIZED_SQL, type SizedLine, wholeLines } from "../logs/long-lines";
import {
  checkPatterns,
  type Excerpt,
  type LineOptions,
  matchesSql,
  type TextQuery,
  toPattern,
} from "../logs/text-match";
import { DocumentLines } from "./document-lines";

export interface StoredFile {
  id: number;
  path: string;
  content: FileContent;
  bytes: number;
  lines: number;
  parts: number[];
}

type LogRow = SizedLine & { time: number; level: number };

const EXPORTED_AT_ONCE = 10_000;

const NOTICES: Partial<Record<FileContent, string>> = {
  binary: "This file is binary, so the index keeps only its name and size. Its bytes are in the original upload.",
  empty: "This file is empty in the upload.",
};

export async function findFile(index: ArchiveIndex, path: string, signal?: AbortSignal): Promise<StoredFile | null> {
  const [row] = await index.database.all<Omit<StoredFile, "parts"> & { parts: string }>(
    `SELECT id, path, content, bytes, coalesce(lines, 0) AS lines, parts FROM ${index.table("files")} WHERE path = $path`,
    { path },
    signal,
  );
  return row ? { ...row, parts: JSON.parse(row.parts) as number[] } : null;
}

/** The lines numbered from `line` to `line + count - 1`. A converted journal export skips some numbers. */
export async function readFile(
  index: ArchiveIndex,
  file: StoredFile,
  options: { line: number; count: number } & TextQuery & LineOptions,
  signal?: AbortSignal,
): Promise<FilePage> {
  await checkPatterns(index.database, options);
  const [from, to] = [options.line, Math.min(options.line + options.count - 1, file.lines)];
  const lines = hasText(file) && from <= to ? await linesOf(index, file, { from, to }, options, signal) : [];
  const problems = index.manifest.problems.filter(({ path }) => path === file.path).map(({ reason }) => reason);
  return {
    path: file.path,
    totalLines: file.lines,
    lines,
    content: file.content,
    bytes: file.bytes,
    notice: [NOTICES[file.content], ...problems].filter(Boolean).join(" ") || null,
  };
}

/** A whole file as the index has it, in pieces. */
export async function* fileText(index: ArchiveIndex, file: StoredFile, signal?: AbortSignal): AsyncGenerator<string> {
  if (!hasText(file)) return;
  if (file.content === "document") {
    yield* new DocumentLines(index, segmentsOf(index, file), { from: 1, to: file.lines }, signal).text();
    return;
  }
  for (let from = 1; from <= file.lines; from += EXPORTED_AT_ONCE) {
    const rows = await logRows(index, file, { from, to: from + EXPORTED_AT_ONCE - 1 }, signal);
    for await (const lines of wholeLines(index, rows, signal)) yield lines.map(({ text }) => `${text}\n`).join("");
  }
}

/** The numbers of the first `limit` lines that match. */
export async function searchFile(
  index: ArchiveIndex,
  file: StoredFile,
  query: { q: string; regex?: boolean; limit: number },
  signal?: AbortSignal,
): Promise<FileMatches> {
  await checkPatterns(index.database, query);
  if (!hasText(file)) return { total: 0, lines: [] };
  const lines =
    file.content === "log"
      ? logRowsOf(index, file)
      : `(SELECT line + generate_subscripts(pieces, 1) - 1 AS line, unnest(pieces) AS text
          FROM (SELECT line, string_split(text, chr(10)) AS pieces FROM ${segmentsOf(index, file)}))`;
  const [found] = await index.database.all<{ total: number; lines: number[] | null }>(
    `SELECT count(*) AS total, min(line, ${query.limit}) AS lines
     FROM (SELECT DISTINCT line FROM ${lines} WHERE line <= ${file.lines} AND ${matchesSql("text", "$pattern", query.regex)})`,
    { pattern: toPattern(query.q, query.regex) },
    signal,
  );
  return { total: found?.total ?? 0, lines: found?.lines ?? [] };
}

export async function readSegment(
  index: ArchiveIndex,
  file: StoredFile,
  segment: number,
  signal?: AbortSignal,
): Promise<{ line: number; text: string } | null> {
  if (file.content !== "document" || !hasText(file)) return null;
  const [row] = await index.database.all<{ line: number; text: string }>(
    `SELECT line, text FROM ${segmentsOf(index, file)} WHERE segment = $segment`,
    { segment },
    signal,
  );
  return row ?? null;
}

/** The object whose text holds this line. Null between objects, and for a copy that another file supersedes. */
export async function objectAt(
  index: ArchiveIndex,
  file: StoredFile,
  line: number,
  signal?: AbortSignal,
): Promise<FileObject["object"]> {
  if (file.content !== "document" || !hasText(file)) return null;
  const [object, another] = await index.database.all<NonNullable<FileObject["object"]>>(
    `SELECT "group", kind, namespace, name FROM ${index.table("resources")} WHERE path = $path AND segment =
       (SELECT max(segment) FROM ${segmentsOf(index, file)} WHERE line <= $line AND endLine >= $line) LIMIT 2`,
    { path: file.path, line },
    signal,
  );
  return object && !another ? object : null;
}

function hasText(file: StoredFile): boolean {
  return (file.content === "log" || file.content === "document") && file.parts.length > 0;
}

function logRowsOf(index: ArchiveIndex, file: StoredFile): string {
  return index.fileRows(index.sources.filter((source) => source.path === file.path));
}

function segmentsOf(index: ArchiveIndex, file: StoredFile): string {
  return `(FROM ${index.parts("documents", file.parts)} WHERE file = ${file.id})`;
}

function logRows(
  index: ArchiveIndex,
  file: StoredFile,
  range: { from: number; to: number },
  signal?: AbortSignal,
): Promise<LogRow[]> {
  return index.database.all<LogRow>(
    `SELECT source, line, time, level, ${SIZED_SQL} FROM ${logRowsOf(index, file)} WHERE line BETWEEN $from AND $to ORDER BY line`,
    range,
    signal,
  );
}

async function linesOf(
  index: ArchiveIndex,
  file: StoredFile,
  range: { from: number; to: number },
  options: TextQuery & LineOptions,
  signal?: AbortSignal,
): Promise<FileLine[]> {
  if (file.content !== "log") return new DocumentLines(index, segmentsOf(index, file), range, signal).excerpts(options);
  const rows = await logRows(index, file, range, signal);
  const excerpts = await excerptsOfLines(index, rows, options, signal);
  return rows.map(({ line, time, level }, position) => ({
    line,
    time: timeText(time),
    level: levelName(level),
    ...(excerpts[position] as Excerpt),
  }));
}
