import { z } from "zod";
import { evidenceSchema } from "./contract";
import { flag, text, time } from "./fields";

export const noteAnchorSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("moment"), time }),
  z.object({ type: z.literal("range"), from: time, to: time }),
  evidenceSchema.extend({ type: z.literal("line"), line: z.int().min(1), time: time.nullable() }),
  z.object({ type: z.literal("finding"), findingId: text, time: time.nullable() }),
]);
export type NoteAnchor = z.infer<typeof noteAnchorSchema>;

export interface NewNote {
  text: string;
  anchor: NoteAnchor;
  /** The view in which it was written: a path with its query. */
  view?: string | null;
}

export const earlierFindingSchema = z.object({ id: text, title: text });
export type EarlierFinding = z.infer<typeof earlierFindingSchema>;

export const noteSchema = z.object({
  id: text,
  text,
  anchor: noteAnchorSchema,
  view: text.nullable(),
  author: text,
  createdAt: time,
  updatedAt: time,
  editedBy: text.nullable().describe("Who last changed the text, if not its author"),
  canEdit: flag.describe("The viewer wrote it, or is an admin who has a sign-in of their own"),
  canDelete: flag,
  writtenOn: earlierFindingSchema.nullable().describe("Set when its finding has since changed or gone"),
});
export type Note = z.infer<typeof noteSchema>;

export const verdictSchema = z.object({
  findingId: text,
  verdict: z.enum(["confirmed", "dismissed"]),
  author: text,
  updatedAt: time,
  reviewedAs: earlierFindingSchema.nullable().describe("Set when the finding has since changed or gone"),
});
export type Verdict = z.infer<typeof verdictSchema>;

export const lapsedDismissalSchema = verdictSchema.omit({ verdict: true }).extend({ reviewedAs: earlierFindingSchema });
export type LapsedDismissal = z.infer<typeof lapsedDismissalSchema>;

export const verdictListSchema = z.object({
  verdicts: z.array(verdictSchema).describe("Under today's ids; under its own, where nothing took a finding's place"),
  lapsed: z.array(lapsedDismissalSchema).describe("Dismissals of findings that now hold more than their author saw"),
});
export type VerdictList = z.infer<typeof verdictListSchema>;

export const shortLinkSchema = z.object({
  code: text,
  path: text.describe('"/s/{code}", which the server redirects to `view`'),
  view: text,
  title: text.nullable(),
  author: text,
  createdAt: time,
});
export const titledLinkSchema = shortLinkSchema.extend({ canEdit: flag });
export type ShortLink = z.infer<typeof shortLinkSchema>;
