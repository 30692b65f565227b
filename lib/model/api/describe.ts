// The rest of an object's page, and the search of all text.
import { z } from "zod";
import { diffRowSchema } from "./compare";
import { evidenceSchema } from "./contract";
import { objectNameSchema, relativeSchema, rowHealthSchema } from "./explore";
import { count, nextCursor, text, time } from "./fields";

const tie = relativeSchema.extend({
  role: text.describe('A verb for the edge, from what needs to what is needed: "mounts", "forwards to"'),
  through: text.nullable().describe('The object between the two, as "Kind name"'),
  health: rowHealthSchema.nullable(),
});
export type Tie = z.infer<typeof tie>;

export const tiesSchema = z.object({
  needs: z.array(tie),
  neededBy: z.array(tie),
  nearMisses: z.array(tie).describe("Pods that a Service's selector misses by one label, which `role` names"),
  notice: text.nullable().describe("Why a list may lack some"),
});
export type Ties = z.infer<typeof tiesSchema>;

export const touchesSchema = z.object({
  touches: z
    .array(
      z.object({
        user: text,
        verb: text,
        subresource: text.nullable(),
        code: count.nullable(),
        count,
        last: time.nullable(),
        path: text,
        line: count,
      }),
    )
    .nullable()
    .describe("Writes first, then the latest first; each leads to its last entry. Null without audit logs"),
});
export type Touches = z.infer<typeof touchesSchema>;

export const objectDiffSchema = z.object({ rows: z.array(diffRowSchema), notes: z.array(text) });
export type ObjectDiff = z.infer<typeof objectDiffSchema>;

export const grepSchema = z.object({
  total: count,
  files: count.describe("How many files match"),
  matches: z.array(
    evidenceSchema.extend({
      ranges: z.array(z.tuple([count, count])).describe("The [start, end) ranges of `text` that match"),
      object: objectNameSchema.nullable().describe("The object that the line belongs to"),
    }),
  ),
  next: nextCursor,
});
export type Grep = z.infer<typeof grepSchema>;
