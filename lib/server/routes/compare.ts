import { z } from "zod";
import { compareIndexes } from "../../compare/compare-profiles";
import { diffResource, listResourcePairs } from "../../compare/config/compare-resources";
import { pairLanes } from "../../compare/lanes";
import { compareLogs } from "../../compare/logs/compare-logs";
import {
  comparisonSchema,
  lanePairsSchema,
  logComparisonSchema,
  resourceDiffSchema,
  resourcePairsSchema,
} from "../../model/api/compare";
import { awaitBoth } from "../../model/collections";
import { type Both, mapBoth, RESOURCE_CHANGES, SIDES, type Side, sideName } from "../../model/compare";
import { LOG_LEVELS } from "../../model/contract";
import type { ArchiveIndex } from "../../store/archive-index";
import { ApiError, notFound } from "../api-error";
import { queryBoolean, queryInteger } from "../query";
import { comparisonReport } from "../report/comparison-report";
import { REPORT_TYPES, reportQuery, reportResponse } from "../report/response";
import { defineRoute, type OpenArchive, type RouteContext } from "../route";

const archiveId = z.string({ error: "give the id of an archive" });
const sides = z.object({ a: archiveId.describe("One archive's id"), b: archiveId.describe("The other's") });
const listing = sides.extend({ q: z.string().max(500).optional(), limit: queryInteger(1, 5000).default(200) });

type Context = RouteContext<unknown, Both<string>>;

/** One after the other, so that the refusal is always about the first side that has a fault, and says which. */
async function openBoth({ query, openArchive }: Context): Promise<Both<OpenArchive>> {
  const open = (side: Side): Promise<OpenArchive> =>
    openArchive(query[side]).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      throw new ApiError(error.status, error.code, `Side ${sideName(side)}: ${error.message}`, { cause: error });
    });
  return { a: await open("a"), b: await open("b") };
}

async function openIndexes(context: Context): Promise<Both<ArchiveIndex>> {
  return mapBoth(await openBoth(context), ({ index }) => index);
}

export const compareRoutes = [
  defineRoute({
    method: "GET",
    path: "/compare",
    summary: "What differs between two archives, most telling first.",
    query: sides,
    response: comparisonSchema,
    async handle(context) {
      const opened = await openBoth(context);
      return compareIndexes(
        mapBoth(opened, ({ index }) => index),
        await awaitBoth(opened, ({ verdicts }) => verdicts()),
      );
    },
  }),
  defineRoute({
    method: "GET",
    path: "/compare/lanes",
    summary: "The timeline lanes of two archives, paired by the part that their objects play.",
    query: listing,
    response: lanePairsSchema,
    handle: async (context) => pairLanes(await openIndexes(context), context.query),
  }),
  defineRoute({
    method: "GET",
    path: "/compare/logs",
    summary: "Per component, the log templates that one side alone has, or has far more often per hour covered.",
    query: listing.extend({
      component: z.string().optional(),
      row: z.string().optional().describe("A template's id: the list goes on past `limit` until it has that"),
      side: z.enum(SIDES).optional(),
      level: z.enum(LOG_LEVELS).optional().describe("This level and above"),
    }),
    response: logComparisonSchema,
    handle: async (context) => compareLogs(await openIndexes(context), context.query, context.signal),
  }),
  defineRoute({
    method: "GET",
    path: "/compare/resources",
    summary: "The resources of two archives, paired, with how each pair differs once normalised.",
    query: listing.extend({
      change: z.array(z.enum(RESOURCE_CHANGES)).optional().describe('All but "same" by default'),
    }),
    response: resourcePairsSchema,
    handle: async (context) => listResourcePairs(await openIndexes(context), context.query),
  }),
  defineRoute({
    method: "GET",
    path: "/compare/resource",
    summary: "One pair of resources side by side, normalised or raw.",
    query: sides.extend({ resource: z.string().describe("A pair's id"), raw: queryBoolean.default(false) }),
    response: resourceDiffSchema,
    async handle(context) {
      const { resource, raw } = context.query;
      const diff = await diffResource(await openIndexes(context), resource, raw, context.signal);
      if (!diff) throw notFound("Neither archive holds this resource. Pick one from the list of resources.");
      return diff;
    },
  }),
  defineRoute({
    method: "GET",
    path: "/compare/report",
    summary: "A comparison as Markdown, or as one self-contained HTML file.",
    query: sides.extend(reportQuery),
    produces: REPORT_TYPES,
    async handle(context) {
      const opened = await openBoth(context);
      const report = await comparisonReport(opened, context.query.tz, context.signal);
      return reportResponse(report, context.query, `${opened.a.archive.name}-vs-${opened.b.archive.name}`);
    },
  }),
];
