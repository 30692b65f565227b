import { z } from "zod";
import { noteSchema } from "../../model/api";
import { nextCursor, time as timeSchema } from "../../model/api/fields";
import { formatTime, parseTime } from "../../model/time";
import { forbidden, notFound, unlessRefused } from "../api-error";
import { isSamePerson } from "../auth/users";
import type { NoteRow } from "../catalogue/schema";
import { randomId } from "../ids";
import { describeNote, pageOfNotes } from "../marks/notes";
import { queryInteger, queryTime } from "../query";
import { defineRoute, type RouteContext } from "../route";
import { archiveParams } from "./archives";
import { viewSchema } from "./links";

const time = queryTime.transform(formatTime).pipe(timeSchema);
const timeIfKnown = time.nullable().default(null);
const findingId = z.string().min(1).max(500);

const anchorSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("moment"), time }),
  z
    .object({ type: z.literal("range"), from: time, to: time })
    .refine(({ from, to }) => (parseTime(from) ?? 0) <= (parseTime(to) ?? 0), "`from` must not be after `to`"),
  z.object({
    type: z.literal("line"),
    path: z.string().min(1).max(4096),
    line: z.number().int().min(1),
    text: z.string().max(100_000).default(""),
    time: timeIfKnown,
  }),
  z.object({ type: z.literal("finding"), findingId, time: timeIfKnown }),
]);

const textSchema = z
  .string()
  // The first line keeps its indentation, like the others.
  .overwrite((text) => text.trimEnd().replace(/^\s*\n/, ""))
  .min(1, "a note cannot be blank")
  .max(20_000, "a note holds up to 20,000 characters; add a longer text to the archive as a file")
  .refine((text) => !text.includes("\0"), "leave out NUL characters");

const noteParams = archiveParams.extend({ noteId: z.string() });

async function ownNote(
  { services, user, params }: RouteContext<z.infer<typeof noteParams>>,
  right: "canEdit" | "canDelete",
): Promise<NoteRow> {
  const note = await services.catalogue
    .selectFrom("notes")
    .selectAll()
    .where("id", "=", params.noteId)
    .where("archive_id", "=", params.id)
    .executeTakeFirst();
  if (!note) throw notFound("This note was deleted. Reload the notes.");
  if (!describeNote(note, user)[right]) throw forbidden(`This note is by ${note.author}. Add your own.`);
  return note;
}

export const notesRoutes = [
  defineRoute({
    method: "GET",
    path: "/archives/{id}/notes",
    summary: "List an archive's notes, oldest first.",
    params: archiveParams,
    query: z.object({
      limit: queryInteger(1, 1000).default(1000).describe("A page also ends after about a megabyte"),
      cursor: z
        .string()
        .regex(/^\d{1,15}\.[\w-]+$/, "pass the previous page's `next`")
        .optional(),
    }),
    response: z.object({ notes: z.array(noteSchema), next: nextCursor }),
    async handle({ services, user, params, query, openArchive }) {
      const openIndex = async () => (await unlessRefused(409, openArchive(params.id)))?.index ?? null;
      return pageOfNotes(services.catalogue, params.id, user, openIndex, query);
    },
  }),
  defineRoute({
    method: "POST",
    path: "/archives/{id}/notes",
    summary: "Attach a note to a moment, a range, a log line or a finding.",
    params: archiveParams,
    body: z.object({ text: textSchema, anchor: anchorSchema, view: viewSchema.nullish() }),
    response: noteSchema,
    status: 201,
    async handle({ services, user, params, body }) {
      const now = Date.now();
      const note: NoteRow = {
        id: randomId(),
        archive_id: params.id,
        text: body.text,
        anchor: JSON.stringify(body.anchor),
        view: body.view ?? null,
        author_id: user.id,
        author: user.name,
        edited_by: null,
        created_at: now,
        updated_at: now,
      };
      await services.catalogue.insertInto("notes").values(note).execute();
      return describeNote(note, user);
    },
  }),
  defineRoute({
    method: "PATCH",
    path: "/archives/{id}/notes/{noteId}",
    summary: "Change the text of your note.",
    params: noteParams,
    body: z.object({ text: textSchema }),
    response: noteSchema,
    async handle(context) {
      const note = await ownNote(context, "canEdit");
      const own = isSamePerson(context.user, { id: note.author_id, name: note.author });
      const changes = { text: context.body.text, edited_by: own ? null : context.user.name, updated_at: Date.now() };
      await context.services.catalogue.updateTable("notes").set(changes).where("id", "=", note.id).execute();
      return describeNote({ ...note, ...changes }, context.user);
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/archives/{id}/notes/{noteId}",
    summary: "Delete your note.",
    params: noteParams,
    status: 204,
    async handle(context) {
      const { id } = await ownNote(context, "canDelete");
      await context.services.catalogue.deleteFrom("notes").where("id", "=", id).execute();
    },
  }),
];
