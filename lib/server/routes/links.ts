import { z } from "zod";
import { type ShortLink, shortLinkSchema, titledLinkSchema, type User } from "../../model/api";
import { badRequest, forbidden, notFound, unlessRefused } from "../api-error";
import { canManage } from "../auth/access";
import { type ArchiveRow, type Catalogue, isoTime, type LinkRow } from "../catalogue/schema";
import { archivesInView, localView } from "../http/views";
import { randomId } from "../ids";
import { defineRoute } from "../route";
import { lineOfText } from "./archive-schemas";
import { archiveParams } from "./archives";

const CODE_LENGTH = 10;

export const viewSchema = z
  .string()
  .max(16_000)
  .describe("A path of this server with its query, such as /a/{id}/logs?q=error")
  .transform((text, context) => {
    const view = localView(text);
    if (view === null) context.addIssue({ code: "custom", message: "give a path of this server, starting with /" });
    return view ?? z.NEVER;
  });

const titleSchema = z.union([lineOfText(200), z.literal("")]);

type ArchiveCheck = (id: string) => Promise<unknown>;

/** A link's view and title tell of its archives, so it is closed to whoever may not see them all. */
async function isOpen(link: LinkRow, findArchive: ArchiveCheck): Promise<boolean> {
  return (await unlessRefused(404, Promise.all(archivesInView(link.view).map(findArchive)))) !== null;
}

function describeLink({ code, view, title, author, created_at }: LinkRow): ShortLink {
  return { code, path: `/s/${code}`, view, title, author, createdAt: isoTime(created_at) };
}

function canRetitle(user: User, link: LinkRow, archive: ArchiveRow): boolean {
  return canManage(user, archive) || (link.author_id === null ? link.author === user.name : link.author_id === user.id);
}

export async function findLink(catalogue: Catalogue, code: string, findArchive: ArchiveCheck): Promise<LinkRow> {
  const link = await catalogue.selectFrom("links").selectAll().where("code", "=", code).executeTakeFirst();
  if (link && (await isOpen(link, findArchive))) return link;
  throw notFound("This link is mistyped, or its archive was deleted or is not shared with you. Ask whoever sent it.");
}

export const linksRoutes = [
  defineRoute({
    method: "POST",
    path: "/links",
    summary: "Make a short link to a view. It lasts as long as its archives do.",
    body: z.object({ view: viewSchema, title: titleSchema.nullish() }),
    response: shortLinkSchema,
    status: 201,
    async handle({ services: { catalogue }, user, body, findArchive }) {
      const ids = archivesInView(body.view);
      const [archive_id, other_archive_id = null] = ids;
      if (!archive_id) throw badRequest("A link must lead to an archive or a comparison: /a/{id}… or /compare?a&b.");
      for (const id of ids) await findArchive(id);
      const title = body.title || null;
      const same = await catalogue
        .selectFrom("links")
        .selectAll()
        .where("archive_id", "=", archive_id)
        .where("view", "=", body.view)
        .where("title", title === null ? "is" : "=", title)
        .executeTakeFirst();
      if (same) return describeLink(same);
      const code = randomId(CODE_LENGTH);
      const link = {
        code,
        archive_id,
        other_archive_id,
        view: body.view,
        title,
        author_id: user.id,
        author: user.name,
        created_at: Date.now(),
      };
      await catalogue.insertInto("links").values(link).execute();
      return describeLink(link);
    },
  }),
  defineRoute({
    method: "GET",
    path: "/links/{code}",
    summary: "Look a short link up without following it.",
    params: z.object({ code: z.string() }),
    response: shortLinkSchema,
    async handle({ services, params, findArchive }) {
      return describeLink(await findLink(services.catalogue, params.code, findArchive));
    },
  }),
  defineRoute({
    method: "PATCH",
    path: "/links/{code}",
    summary: "Change a link's title. Without one it is no longer listed, and still works for whoever has it.",
    params: z.object({ code: z.string() }),
    body: z.object({ title: titleSchema.nullable() }),
    response: shortLinkSchema,
    async handle({ services: { catalogue }, user, params, body, findArchive }) {
      const link = await findLink(catalogue, params.code, findArchive);
      if (!canRetitle(user, link, await findArchive(link.archive_id))) {
        throw forbidden("Only its author, the archive's uploader or an admin may change a link. Ask one of them.");
      }
      const title = body.title || null;
      await catalogue.updateTable("links").set({ title }).where("code", "=", link.code).execute();
      return describeLink({ ...link, title });
    },
  }),
  defineRoute({
    method: "GET",
    path: "/archives/{id}/links",
    summary: "List the titled links into an archive, oldest first.",
    params: archiveParams,
    response: z.object({ links: z.array(titledLinkSchema) }),
    async handle({ services, user, params, findArchive }) {
      const titled = await services.catalogue
        .selectFrom("links")
        .selectAll()
        .where((sql) => sql.or([sql("archive_id", "=", params.id), sql("other_archive_id", "=", params.id)]))
        .where("title", "is not", null)
        .orderBy("created_at")
        .execute();
      const links = [];
      for (const link of titled) {
        if (!(await isOpen(link, findArchive))) continue;
        links.push({ ...describeLink(link), canEdit: canRetitle(user, link, await findArchive(link.archive_id)) });
      }
      return { links };
    },
  }),
];
