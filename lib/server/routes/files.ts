import { z } from "zod";
import {
  fileLayoutSchema,
  fileMatchesSchema,
  fileObjectSchema,
  filePageSchema,
  folderSchema,
} from "../../model/api/explore";
import { QueryError } from "../../model/errors";
import type { ArchiveIndex } from "../../store/archive-index";
import { listFolder } from "../../store/files/folders";
import { fileLayout, readFormatted, searchFormatted } from "../../store/files/formatted";
import { fileText, findFile, objectAt, readFile, type StoredFile, searchFile } from "../../store/files/read-file";
import { sliceOf } from "../../store/slices";
import { notFound } from "../api-error";
import { lineNumber, lineOptions, MOST_ROWS, searchText, sliceQuery, textQuery } from "../explore/queries";
import { streamOf } from "../explore/text-export";
import { queryBoolean, queryInteger } from "../query";
import { defineArchiveRoute, download } from "../route";

const filePath = z.string().describe("The entry's full path in the upload");
const formatted = queryBoolean.optional().describe("Counts the rows of formatted JSON as the lines: see /file/layout");

async function requireFile(index: ArchiveIndex, path: string, signal: AbortSignal): Promise<StoredFile> {
  const file = await findFile(index, path, signal);
  if (file) return file;
  const problem = index.manifest.problems.find((listed) => listed.path === path);
  if (problem) throw notFound(`"${path}" was not indexed: ${problem.reason}`);
  throw notFound(`This archive has no file "${path}". Give the full path, as evidence or the list of files has it.`);
}

export const filesRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/file",
    summary: "Read lines of one file, secrets masked.",
    query: textQuery.extend({
      path: filePath,
      line: lineNumber.default(1).describe("The first line to give, counting from 1"),
      count: queryInteger(1, MOST_ROWS).default(200),
      formatted,
      ...lineOptions,
    }),
    response: filePageSchema,
    handle: async ({ index, query, signal }) =>
      (query.formatted ? readFormatted : readFile)(index, await requireFile(index, query.path, signal), query, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/file.txt",
    summary: "Export one text file whole and uncompressed, secrets masked.",
    query: z.object({ path: filePath }),
    produces: ["text/plain"],
    async handle({ index, query: { path }, signal }) {
      const file = await requireFile(index, path, signal);
      if (file.content === "binary") throw new QueryError(`"${path}" is binary. Its bytes are in the original upload.`);
      const name = path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.(?:gz|xz)$/, "");
      return download(streamOf(fileText(index, file, signal)), "text/plain; charset=utf-8", name);
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/file/matches",
    summary: "List the numbers of one file's matching lines.",
    query: textQuery.extend({
      path: filePath,
      q: searchText,
      formatted,
      limit: queryInteger(1, 100_000).default(MOST_ROWS),
    }),
    response: fileMatchesSchema,
    handle: async ({ index, query, signal }) =>
      (query.formatted ? searchFormatted : searchFile)(
        index,
        await requireFile(index, query.path, signal),
        query,
        signal,
      ),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/file/layout",
    summary: "Tell whether a file can be formatted for reading, and at which row each of its lines then starts.",
    query: z.object({
      path: filePath,
      line: lineNumber.default(1),
      quote: searchText.optional().describe("Words of that line, whose row is wanted"),
    }),
    response: fileLayoutSchema,
    handle: async ({ index, query, signal }) =>
      fileLayout(index, await requireFile(index, query.path, signal), query, signal),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/file/object",
    summary: "Name the object that a line of a YAML or JSON file belongs to.",
    query: z.object({ path: filePath, line: lineNumber }),
    response: fileObjectSchema,
    handle: async ({ index, query: { path, line }, signal }) => ({
      object: await objectAt(index, await requireFile(index, path, signal), line, signal),
    }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/files",
    summary: "List a folder of the upload, or find files below it by name.",
    query: z.object({
      path: z.string().default("").describe("The folder; the top of the upload by default"),
      q: searchText.optional().describe("Words that a file's path must hold"),
      ...sliceQuery(500),
    }),
    response: folderSchema,
    handle: ({ index, query, signal }) => listFolder(index, query.path, { ...sliceOf(query), search: query.q }, signal),
  }),
];
