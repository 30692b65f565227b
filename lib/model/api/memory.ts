// What other archives say of this one's findings.
import { z } from "zod";
import { findingSchema } from "./contract";
import { count, flag, text, time } from "./fields";
import { noteSchema, verdictSchema } from "./notes";

const otherArchiveSchema = z.object({
  id: text,
  name: text,
  caseNumber: text.nullable(),
  collectedAt: time.nullable(),
});
const briefFindingSchema = findingSchema.pick({ id: true, title: true, severity: true });
export type BriefFinding = z.infer<typeof briefFindingSchema>;

export const similarArchiveSchema = otherArchiveSchema.extend({
  shared: z.array(text).describe("The titles of this archive's findings whose cause the other has too"),
  sameCluster: flag,
  synthetic: flag,
  findings: z
    .array(
      briefFindingSchema.extend({
        sameAs: text.describe("The id of this archive's finding"),
        verdict: verdictSchema.nullable(),
        notes: z.array(noteSchema.pick({ id: true, text: true, author: true, createdAt: true })),
      }),
    )
    .describe("The other archive's findings with those causes"),
});
export type SimilarArchive = z.infer<typeof similarArchiveSchema>;

export const similarArchivesSchema = z.object({ archives: z.array(similarArchiveSchema), total: count });
export type SimilarArchives = z.infer<typeof similarArchivesSchema>;

export const sincePreviousSchema = z.object({
  previous: otherArchiveSchema.nullable().describe("The cluster's last gather before this one that you may see"),
  new: z.array(briefFindingSchema),
  stillThere: z.array(briefFindingSchema),
  mended: z.array(briefFindingSchema).describe("Findings of the previous archive"),
  notShown: z.array(briefFindingSchema).describe("Findings of the previous archive, whose sources this one lacks"),
});
export type SincePrevious = z.infer<typeof sincePreviousSchema>;
