import { z } from "zod";
import { grepSchema } from "../../model/api/describe";
import { lookupSchema } from "../../model/api/explore";
import type { DetailedFinding } from "../../model/findings";
import { grep } from "../../store/files/grep";
import { lookUp } from "../../store/lookup";
import { sliceOf } from "../../store/slices";
import { holdersOf } from "../explore/holders";
import { searchText, sliceQuery, textQuery } from "../explore/queries";
import { queryInteger } from "../query";
import { defineArchiveRoute } from "../route";

export const searchRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/search",
    summary: "Find objects, files and findings by the words in their names, and what holds an address or a host name.",
    query: z.object({ q: searchText.default(""), limit: queryInteger(1, 1000).default(10) }),
    response: lookupSchema,
    async handle({ index, query: { q, limit }, signal }) {
      const [found, holders, findings] = await Promise.all([
        lookUp(index, q, limit, signal),
        holdersOf(index, q, signal),
        index.json<DetailedFinding[]>("findings"),
      ]);
      const words = q.toLowerCase().split(/\s+/);
      const matching = findings.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
      return { ...found, holders, findings: matching.slice(0, limit).map(({ id, title }) => ({ id, title })) };
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/grep",
    summary: "Search every text file that is not a log.",
    query: textQuery.extend({
      q: searchText.min(1, "give the text to find").describe("A literal, ignoring case"),
      ...sliceQuery(200),
    }),
    response: grepSchema,
    handle: ({ index, query, signal }) => grep(index, query, sliceOf(query), signal),
  }),
];
