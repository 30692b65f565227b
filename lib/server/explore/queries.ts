import { z } from "zod";
import { sourceKindSchema } from "../../model/api/explore";
import { LOG_LEVELS } from "../../model/contract";
import { queryBoolean, queryInteger, queryList, queryTime } from "../query";

const LEVEL_ALIASES: Readonly<Record<string, string>> = { warn: "warning", err: "error", critical: "fatal" };
const level = z.preprocess(
  (value) => (typeof value === "string" ? (LEVEL_ALIASES[value.toLowerCase()] ?? value.toLowerCase()) : value),
  z.enum(LOG_LEVELS),
);
const ids = z.array(z.coerce.number().int());

export const searchText = z.string().max(10_000);
export const MOST_ROWS = 10_000;

export const sourceQuery = z.object({
  node: queryList.optional(),
  namespace: queryList.optional(),
  pod: queryList.optional(),
  container: queryList.optional(),
  unit: queryList.optional().describe("A journal's unit without .service, or an audit log's server"),
  path: queryList.optional().describe("Files or folders"),
  sourceKind: z.array(sourceKindSchema).optional(),
  source: ids.optional().describe("Ids from the list of log sources"),
});

export const textQuery = z.object({
  q: searchText.optional().describe("A literal, ignoring case"),
  regex: queryBoolean
    .optional()
    .describe("Makes `q` and `exclude` RE2 patterns, still ignoring case unless they start with (?-i)"),
});

export const logFilterQuery = sourceQuery.extend({
  ...textQuery.shape,
  exclude: z.array(searchText).max(100).optional().describe("Leaves out the lines that hold any of these"),
  from: queryTime.optional(),
  to: queryTime.optional(),
  level: level.optional().describe("This level and above: error gives error and fatal lines"),
  levels: z.array(level).optional().describe("Exactly these levels"),
  pattern: ids.optional().describe("Only lines with these templates"),
  hide: ids.optional().describe("No lines with these templates"),
  user: queryList.optional().describe("Audit lines only"),
  verb: queryList.optional().describe("Audit lines only"),
  resource: queryList.optional().describe("Audit lines only"),
  status: queryList.optional().describe("Audit lines only: the HTTP status"),
});

export const lineOptions = {
  maxLength: queryInteger(20, 100_000_000)
    .optional()
    .describe("Cuts longer lines, around their first match. A page holds 32 MiB of text at most; `length` shows a cut"),
  highlight: queryBoolean.optional().describe("Adds the ranges that match `q`"),
};

export function sliceQuery(
  usual: number,
  most = MOST_ROWS,
): { limit: z.ZodDefault<z.ZodCoercedNumber>; cursor: z.ZodOptional<z.ZodString> } {
  return { limit: queryInteger(1, most).default(usual), cursor: z.string().optional() };
}

export const lineNumber = queryInteger(1, 2 ** 31 - 1);
