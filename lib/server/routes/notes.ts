import { z } from "zod";
import { noteSchema, verdictSchema } from "../../model/api";
import { time as timeSchema } from "../../model/api/fields";
import { formatTime, parseTime } from "../../model/time";
import { forbidden, notFound } from "../api-error";
import { describeNote, notesOf, verdictsOf } from "../catalogue/annotations";
import { isoTime, type NoteRow } from "../catalogue/schema";
import { randomId } from "../ids";
import { queryTime } from "../query";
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
  .trim()
  .min(1)
  .max(20_000)
  .refine((text) => !text.includes("\0"), "leave out NUL characters");

const noteParams = archiveParams.extend({ noteId: z.string() });
const verdictParams = archiveParams.extend({ findingId });

async function ownNote({ services, user, params }: RouteContext<z.infer<typeof noteParams>>): Promise<NoteRow> {
  const note = await services.catalogue
    .selectFrom("notes")
    .selectAll()
    .where("id", "=", params.noteId)
    .where("archive_id", "=", params.id)
    .executeTakeFirst();
  if (!note) throw notFound("This note was deleted. Reload the notes.");
  if (!describeNote(note, user).canEdit)
    throw forbidden("Only its author or an admin may change a note. Add your own.");
  return note;
}

export const notesRoutes = [
  defineRoute({
    method: "GET",
    path: "/archives/{id}/notes",
    summary: "List an archive's notes, oldest first.",
    params: archiveParams,
    response: z.object({ notes: z.array(noteSchema) }),
    handle: async ({ services, user, params }) => ({ notes: await notesOf(services.catalogue, params.id, user) }),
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
      const note = await ownNote(context);
      const changes = { text: context.body.text, updated_at: Date.now() };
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
      const { id } = await ownNote(context);
      await context.services.catalogue.deleteFrom("notes").where("id", "=", id).execute();
    },
  }),
  defineRoute({
    method: "GET",
    path: "/archives/{id}/verdicts",
    summary: "List the findings that were confirmed or dismissed.",
    params: archiveParams,
    response: z.object({ verdicts: z.array(verdictSchema) }),
    handle: async ({ services, params }) => ({ verdicts: await verdictsOf(services.catalogue, params.id) }),
  }),
  defineRoute({
    method: "PUT",
    path: "/archives/{id}/verdicts/{findingId}",
    summary: "Mark a finding confirmed or dismissed.",
    params: verdictParams,
    body: verdictSchema.pick({ verdict: true }),
    response: verdictSchema,
    async handle({ services, user, params, body: { verdict }, openArchive }) {
      const findings = await (await openArchive(params.id)).index.json<{ id: string }[]>("findings");
      if (!findings.some(({ id }) => id === params.findingId)) {
        throw notFound("The archive has no such finding. Reload its findings.");
      }
      const columns = { verdict, author: user.name, updated_at: Date.now() };
      await services.catalogue
        .insertInto("verdicts")
        .values({ archive_id: params.id, finding_id: params.findingId, ...columns })
        .onConflict((conflict) => conflict.columns(["archive_id", "finding_id"]).doUpdateSet(columns))
        .execute();
      return { findingId: params.findingId, verdict, author: user.name, updatedAt: isoTime(columns.updated_at) };
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/archives/{id}/verdicts/{findingId}",
    summary: "Take a finding's mark away.",
    params: verdictParams,
    status: 204,
    async handle({ services, params }) {
      await services.catalogue
        .deleteFrom("verdicts")
        .where("archive_id", "=", params.id)
        .where("finding_id", "=", params.findingId)
        .execute();
    },
  }),
];
