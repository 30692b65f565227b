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

export const noteSchema = z.object({
  id: text,
  text,
  anchor: noteAnchorSchema,
  view: text.nullable(),
  author: text,
  createdAt: time,
  updatedAt: time,
  canEdit: flag.describe("The viewer wrote it, or is an admin"),
});
export type Note = z.infer<typeof noteSchema>;

export const verdictSchema = z.object({
  findingId: text,
  verdict: z.enum(["confirmed", "dismissed"]),
  author: text,
  updatedAt: time,
});
export type Verdict = z.infer<typeof verdictSchema>;

export const shortLinkSchema = z.object({
  code: text,
  path: text.describe('"/s/{code}", which the server redirects to `view`'),
  view: text,
  title: text.nullable(),
  author: text,
  createdAt: time,
});
export type ShortLink = z.infer<typeof shortLinkSchema>;
