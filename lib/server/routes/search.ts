import { z } from "zod";
import { lookupSchema } from "../../model/api/explore";
import type { DetailedFinding } from "../../model/findings";
import { lookUp } from "../../store/lookup";
import { searchText } from "../explore/queries";
import { queryInteger } from "../query";
import { defineArchiveRoute } from "../route";

export const searchRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/search",
    summary: "Find objects, files and findings by the words in their names.",
    query: z.object({ q: searchText.default(""), limit: queryInteger(1, 1000).default(10) }),
    response: lookupSchema,
    async handle({ index, query: { q, limit }, signal }) {
      const [found, findings] = await Promise.all([
        lookUp(index, q, limit, signal),
        index.json<DetailedFinding[]>("findings"),
      ]);
      const words = q.toLowerCase().split(/\s+/);
      const matching = findings.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
      return { ...found, findings: matching.slice(0, limit).map(({ id, title }) => ({ id, title })) };
    },
  }),
];
