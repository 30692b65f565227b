import { z } from "zod";
import type { ArchiveChanges, ArchiveDetails } from "../../model/api";
import {
  archiveDetailsSchema,
  archiveFacetsSchema,
  archiveHealthSchema,
  archiveListSchema,
  coverageSchema,
} from "../../model/api";
import { ApiError, conflict, notFound } from "../api-error";
import { describeArchive, describeArchives } from "../archives/details";
import { archiveFacets, listArchives } from "../archives/list";
import { abandonUpload, archivesSharingFiles, clearAway, removeArchive, removeFile } from "../archives/removal";
import { canManage, requireManager, storedAccess } from "../auth/access";
import { AWAITING_JOB, expiryFromNow, findArchive, updateArchive, uploadsOf } from "../catalogue/archives";
import { withoutNewIndex } from "../catalogue/leases";
import type { ArchiveRow } from "../catalogue/schema";
import { queryBoolean, queryInteger, queryList } from "../query";
import { defineArchiveRoute, defineRoute, download, type RouteContext } from "../route";
import { uploadKey } from "../storage/archive-store";
import { accessSchema, caseNumberSchema, nameSchema, zonesSchema } from "./archive-schemas";

export const archiveParams = z.object({ id: z.string() });

const PROBLEMS_LISTED = 20;

const changesSchema = z.strictObject({
  name: nameSchema.optional(),
  caseNumber: z.union([caseNumberSchema, z.literal(""), z.null()]).optional(),
  access: accessSchema.optional(),
  zones: zonesSchema.optional().describe("Replaces all zone corrections, and indexes the archive again"),
  renew: z.literal(true).optional().describe("Starts the retention time anew"),
});

async function describeAfterChange({ services, user }: RouteContext, archive: ArchiveRow): Promise<ArchiveDetails> {
  return describeArchive(services.catalogue, (await findArchive(services.catalogue, archive.id)) ?? archive, user);
}

async function reindexColumns({ services }: RouteContext, archive: ArchiveRow): Promise<Partial<ArchiveRow>> {
  if ((await uploadsOf(services.catalogue, archive.id)).some((upload) => upload.complete)) return AWAITING_JOB;
  throw conflict("This archive has no complete upload to index. Finish the upload, or upload it again.");
}

async function changedColumns(
  context: RouteContext,
  archive: ArchiveRow,
  { name, caseNumber, access, zones, renew }: ArchiveChanges,
): Promise<Partial<ArchiveRow>> {
  const { settings } = context.services;
  if (access) requireManager(context.user, archive, "change who sees an archive");
  if (renew) requireManager(context.user, archive, "keep an archive for longer");
  if (access?.visibility === "restricted" && archive.example) {
    throw conflict("The example is everyone's, and holds no real cluster's data. Restrict your own uploads instead.");
  }
  return {
    ...(name !== undefined && { name }),
    ...(caseNumber !== undefined && { case_number: caseNumber || null }),
    ...(access && { access: storedAccess(settings, access) }),
    ...(renew && { expires_at: expiryFromNow(settings.retentionDays) }),
    ...(zones && { zones: JSON.stringify(zones), ...(await reindexColumns(context, archive)) }),
  };
}

function describeChanges({ name, caseNumber, access, zones, renew }: ArchiveChanges): string {
  const audience = access?.visibility === "restricted" && [...access.users, ...access.groups, "the uploader"];
  const changes = [
    name !== undefined && `named ${name}`,
    caseNumber !== undefined && (caseNumber ? `case ${caseNumber}` : "no case number"),
    access && (audience ? `restricted to ${audience.join(", ")}` : "visible to the team"),
    zones && "zones corrected",
    renew && "kept longer",
  ];
  return changes.filter(Boolean).join("; ");
}

/** Reads only as fast as the client does. */
function streamOf(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller): Promise<void> {
        const next = await iterator.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: async () => void (await iterator.return?.()),
    },
    { highWaterMark: 0 },
  );
}

export const archivesRoutes = [
  defineRoute({
    method: "GET",
    path: "/archives",
    summary: "List the archives that you may see, newest first.",
    query: z.object({
      q: z.string().optional().describe("Words, in any order, of its names, case number, cluster or findings"),
      verdict: z.array(archiveHealthSchema.shape.verdict).optional(),
      version: queryList.optional().describe("4.18 stands for all its patch releases"),
      platform: queryList.optional(),
      cluster: z.string().optional().describe("A cluster's id"),
      brief: queryBoolean.optional().describe("Leaves `problems` empty"),
      limit: queryInteger(1, 5000).default(100),
      cursor: z
        .string()
        .regex(/^\d{1,15}\.\w+$/, "pass the previous page's `next`")
        .optional(),
    }),
    response: archiveListSchema,
    async handle({ services: { catalogue }, user, query }) {
      const { rows, next } = await listArchives(catalogue, user, query);
      const archives = await describeArchives(catalogue, rows, user);
      const listed = query.brief ? 0 : PROBLEMS_LISTED;
      return {
        archives: archives.map((archive) => ({ ...archive, problems: archive.problems.slice(0, listed) })),
        next,
      };
    },
  }),
  defineRoute({
    method: "GET",
    path: "/archive-facets",
    summary: "The versions and platforms of the archives that you may see.",
    response: archiveFacetsSchema,
    handle: ({ services, user }) => archiveFacets(services.catalogue, user),
  }),
  defineRoute({
    method: "GET",
    path: "/archives/{id}",
    summary: "Get an archive, with its progress while it is indexing.",
    params: archiveParams,
    response: archiveDetailsSchema,
    async handle({ services, user, params, findArchive }) {
      return describeArchive(services.catalogue, await findArchive(params.id), user);
    },
  }),
  defineRoute({
    method: "PATCH",
    path: "/archives/{id}",
    summary: "Change an archive's name, case number, access, zone corrections or expiry.",
    params: archiveParams,
    body: changesSchema,
    response: archiveDetailsSchema,
    async handle(context) {
      const { services, user, params, body } = context;
      const archive = await context.findArchive(params.id);
      const columns = await changedColumns(context, archive, body);
      if (Object.keys(columns).length > 0) {
        await services.catalogue.transaction().execute(async (transaction) => {
          await updateArchive(transaction, archive.id, columns);
          await services.accessLog.record(user.login, "change", archive, describeChanges(body), transaction);
        });
      }
      if (body.zones) services.queue.notify(archive.id);
      return describeAfterChange(context, archive);
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/archives/{id}",
    summary: "Delete an archive with its original, index, notes and links.",
    params: archiveParams,
    query: z.object({
      sharing: queryBoolean.optional().describe("Also the archives of other clusters that keep one of its files"),
    }),
    status: 204,
    async handle({ services, user, params, query, findArchive }) {
      const archive = await findArchive(params.id);
      const all = [archive, ...(query.sharing ? await archivesSharingFiles(services.catalogue, archive.id) : [])];
      for (const one of all) requireManager(user, one, "delete an archive");
      for (const one of all) await removeArchive(services, one, user.login, "delete");
    },
  }),
  defineRoute({
    method: "POST",
    path: "/archives/{id}/cancel",
    summary: "Stop uploading or indexing. An unfinished first upload is removed with its archive.",
    params: archiveParams,
    status: 204,
    async handle({ services, user, params, findArchive }) {
      const { catalogue } = services;
      const archive = await findArchive(params.id);
      const unfinished = (await uploadsOf(catalogue, archive.id)).filter((upload) => !upload.complete);
      const own = unfinished.filter((upload) => canManage(user, upload));
      if (own.length === 0) requireManager(user, archive, "cancel");
      for (const upload of canManage(user, archive) ? unfinished : own) await abandonUpload(catalogue, upload.id);
      if (unfinished.length === 0) {
        await catalogue
          .updateTable("archives")
          .set(withoutNewIndex(archive, "Indexing was cancelled. The upload is kept: retry, or delete the archive."))
          .where("id", "=", archive.id)
          .where("state", "=", "indexing")
          .execute();
      }
      await clearAway(services, archive.id);
    },
  }),
  defineRoute({
    method: "POST",
    path: "/archives/{id}/retry",
    summary: "Index the stored upload again. The archive keeps its id, links and notes.",
    params: archiveParams,
    response: archiveDetailsSchema,
    status: 202,
    async handle(context) {
      const archive = await context.findArchive(context.params.id);
      if (archive.state !== "indexing") {
        await updateArchive(context.services.catalogue, archive.id, await reindexColumns(context, archive));
        context.services.queue.notify(archive.id);
      }
      return describeAfterChange(context, archive);
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/coverage",
    summary: "What was read, salvaged or skipped, and the time that each log source covers.",
    response: coverageSchema,
    handle: ({ index }) => ({
      manifest: index.manifest,
      sources: index.sources.map(({ parts: _parts, ...source }) => source),
    }),
  }),
  defineRoute({
    method: "GET",
    path: "/archives/{id}/original",
    summary: "Download an upload as it was sent, secrets unmasked. For its uploader and admins.",
    params: archiveParams,
    query: z.object({ upload: z.string().optional().describe("One of the archive's uploads; the first by default") }),
    produces: ["application/octet-stream"],
    async handle({ services: { catalogue, store, accessLog }, user, params, query, findArchive }) {
      const archive = await findArchive(params.id);
      const uploads = await uploadsOf(catalogue, archive.id);
      const upload = uploads.find(({ id, complete }) => complete && id === (query.upload ?? id));
      requireManager(user, upload ?? archive, "download the unmasked original");
      if (!upload) throw notFound("The archive has no such complete upload. Pass an id from its `uploads`.");
      if (upload.local_path) {
        throw new ApiError(409, "not_stored", `This archive is read in place. Its original is ${upload.local_path}.`);
      }
      // Once the download has begun, an outage could only cut it short.
      await store.check();
      await accessLog.record(user.login, "download", archive, upload.name);
      const bytes = streamOf(store.read(uploadKey(upload.id), upload.received));
      const response = download(bytes, "application/octet-stream", upload.name);
      response.headers.set("Content-Length", String(upload.received));
      return response;
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/archives/{id}/original",
    summary: "Take one of an archive's files out of it, and index the rest again.",
    params: archiveParams,
    query: z.object({ upload: z.string().describe("One of the archive's uploads") }),
    status: 204,
    async handle({ services, user, params, query, findArchive }) {
      const archive = await findArchive(params.id);
      const upload = (await uploadsOf(services.catalogue, archive.id)).find(({ id }) => id === query.upload);
      if (!upload) throw notFound("The archive has no such file. Pass an id from its `uploads`.");
      if (!canManage(user, archive)) requireManager(user, upload, "remove a file");
      await removeFile(services, archive, upload, user.login);
    },
  }),
];
