import { z } from "zod";
import {
  logEntrySchema,
  logPageSchema,
  logSummarySchema,
  patternPageSchema,
  sourceListSchema,
} from "../../model/api/explore";
import { QueryError } from "../../model/errors";
import { archiveStem } from "../../model/format";
import type { ArchiveIndex } from "../../store/archive-index";
import { findLine, readEntry } from "../../store/logs/entry";
import { searchLogs } from "../../store/logs/page";
import { listPatterns, PATTERN_SORTS } from "../../store/logs/patterns";
import { decodeCursor, type Seek, seekLine, seekTime } from "../../store/logs/seek";
import { listSources } from "../../store/logs/sources";
import { summariseLogs } from "../../store/logs/summary";
import { checkPatterns } from "../../store/logs/text-match";
import { sliceOf } from "../../store/slices";
import { type ApiError, notFound } from "../api-error";
import {
  lineNumber,
  lineOptions,
  logFilterQuery,
  MOST_ROWS,
  searchText,
  sliceQuery,
  sourceQuery,
  textQuery,
} from "../explore/queries";
import { logText, streamOf } from "../explore/text-export";
import { queryBoolean, queryInteger, queryTime } from "../query";
import { defineArchiveRoute, download } from "../route";

const startQuery = z.object({
  start: queryTime
    .optional()
    .describe("Starts at this time. Unlike `from`, it leaves earlier lines within reach of `previous`"),
  startPath: z.string().optional().describe("With `startLine`: starts at that line, or where it would be"),
  startLine: lineNumber.optional(),
  tail: queryBoolean.optional().describe("Gives the last page"),
});

function noSuchLine(path: string, line: number): ApiError {
  return notFound(`This archive has no log line ${line} in "${path}". Check the path and the line number.`);
}

async function seekOf(
  index: ArchiveIndex,
  { cursor, start, startPath, startLine, tail }: z.infer<typeof startQuery> & { cursor?: string },
  signal: AbortSignal,
): Promise<Seek | undefined> {
  if (cursor) return decodeCursor(cursor);
  if (tail) return { backward: true, beyond: null };
  if (startPath === undefined && startLine === undefined) return start === undefined ? undefined : seekTime(start);
  if (startPath === undefined || startLine === undefined)
    throw new QueryError("Give startPath and startLine together.");
  const row = await findLine(index, startPath, startLine, signal);
  if (!row) throw noSuchLine(startPath, startLine);
  return seekLine(row);
}

export const logsRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/logs",
    summary: "Search the log lines of any set of sources, merged by time. Lines without a time come last.",
    query: logFilterQuery.extend({ ...startQuery.shape, ...lineOptions, ...sliceQuery(200) }),
    response: logPageSchema,
    async handle({ index, query, signal, withTodaysIds }) {
      const { limit, cursor, maxLength, highlight, start, startPath, startLine, tail, ...filter } = query;
      const seek = await seekOf(index, { cursor, start, startPath, startLine, tail }, signal);
      return searchLogs(index, await withTodaysIds(filter), { limit, maxLength, highlight, seek }, signal);
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/logs.txt",
    summary: "Export the matching log lines in time order, each after its path and number, secrets masked.",
    query: logFilterQuery,
    produces: ["text/plain"],
    async handle({ index, archive, query, signal, withTodaysIds }) {
      const body = streamOf(await logText(index, await withTodaysIds(query), signal));
      return download(body, "text/plain; charset=utf-8", `${archiveStem(archive.name)}-logs.txt`);
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/logs/summary",
    summary: "Count the matching log lines over time and by node, namespace, pod, container, unit and level.",
    query: logFilterQuery.extend({ buckets: queryInteger(1, 1000).default(120) }),
    response: logSummarySchema,
    handle: async ({ index, query: { buckets, ...filter }, signal, withTodaysIds }) =>
      summariseLogs(index, await withTodaysIds(filter), buckets, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/logs/entry",
    summary: "Read one log line with the rest of its multi-line entry.",
    query: textQuery.extend({ path: z.string(), line: lineNumber, ...lineOptions }),
    response: logEntrySchema,
    async handle({ index, query: { path, line, ...options }, signal }) {
      await checkPatterns(index.database, options);
      const entry = await readEntry(index, path, line, options, signal);
      if (!entry) throw noSuchLine(path, line);
      return entry;
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/logs/sources",
    summary: "List the log sources: containers, journals, audit logs and other searchable text.",
    query: sourceQuery.extend({
      q: searchText.default("").describe("Words that the source's path or names must hold"),
      limit: queryInteger(1, MOST_ROWS).default(200),
    }),
    response: sourceListSchema,
    handle: async ({ index, query: { q, limit, ...filter }, withTodaysIds }) =>
      listSources(index, await withTodaysIds(filter), q, limit),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/patterns",
    summary: "Group the matching log lines by message template.",
    query: logFilterQuery.extend({
      sort: z
        .enum(PATTERN_SORTS)
        .default("count")
        .describe("By count, most or fewest first; by first appearance, earliest or latest first"),
      ...sliceQuery(100, 5000),
    }),
    response: patternPageSchema,
    handle: async ({ index, query: { sort, limit, cursor, ...filter }, signal, withTodaysIds }) =>
      listPatterns(index, await withTodaysIds(filter), { sort, ...sliceOf({ cursor, limit }) }, signal),
  }),
];
