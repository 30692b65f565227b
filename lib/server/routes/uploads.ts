// Uploads in one request, and resumable ones by tus 1.0.0 with its creation, expiration and termination extensions.
import { z } from "zod";
import { API_ROOT, ARCHIVE_ID_HEADER, archiveDetailsSchema } from "../../model/api";
import { ApiError, badRequest, conflict } from "../api-error";
import { describeArchive } from "../archives/details";
import { importUrl } from "../archives/import";
import { abandonUpload, clearAway } from "../archives/removal";
import { type StartedUpload, UploadSuperseded } from "../archives/uploads";
import { receiveWhole } from "../archives/whole-upload";
import { requireManager, storedAccess } from "../auth/access";
import { uploadsOf } from "../catalogue/archives";
import type { ArchiveRow } from "../catalogue/schema";
import { byteCount } from "../http/bodies";
import { TUS_VERSION } from "../http/tus";
import { validate } from "../http/validate";
import { defineRoute, type RouteContext } from "../route";
import type { Services } from "../services";
import { accessSchema, caseNumberSchema, nameSchema } from "./archive-schemas";
import { archiveParams } from "./archives";

const TUS_BODY = "application/offset+octet-stream";
const UNNAMED = "upload";

const uploadParams = archiveParams.extend({ uploadId: z.string() });
const newArchiveSchema = z.object({
  caseNumber: caseNumberSchema.optional(),
  visibility: accessSchema.shape.visibility
    .default("team")
    .describe("`restricted` keeps it to you and the admins from its first byte"),
});
const metadataSchema = newArchiveSchema.extend({
  filename: nameSchema.default(UNNAMED),
  name: nameSchema.optional(),
  archive: z.string().optional(),
});

function newArchive(
  { settings }: Services,
  { caseNumber, visibility }: z.infer<typeof newArchiveSchema>,
): Partial<ArchiveRow> {
  return { case_number: caseNumber ?? null, access: storedAccess(settings, { visibility, users: [], groups: [] }) };
}

function wholeFile(request: Request, fileName: string): { fileName: string; size: number | null } {
  if (request.headers.get("content-type")?.startsWith("multipart/form-data")) {
    const message = "Send the file itself as the body, not a form: curl --data-binary @FILE, or curl -X POST -T FILE.";
    throw new ApiError(415, "unsupported_media_type", message);
  }
  return { fileName, size: byteCount(request, "Content-Length") };
}

function readMetadata(request: Request): z.infer<typeof metadataSchema> {
  const pairs = (request.headers.get("upload-metadata") ?? "").split(",").map((pair) => pair.trim().split(" "));
  const entries = pairs.flatMap(([key, value]) => (value ? [[key, Buffer.from(value, "base64").toString()]] : []));
  return validate(metadataSchema, Object.fromEntries(entries), "Upload-Metadata");
}

function checkTusVersion(request: Request): void {
  if (request.headers.get("tus-resumable") === TUS_VERSION) return;
  throw new ApiError(412, "unsupported_tus_version", `Send the header Tus-Resumable: ${TUS_VERSION}.`);
}

function tusAnswer(status: number, { settings }: Services, { archiveId, upload }: StartedUpload): Response {
  const headers = new Headers({
    "Tus-Resumable": TUS_VERSION,
    "Upload-Offset": String(upload.received),
    "Upload-Length": String(upload.size),
    [ARCHIVE_ID_HEADER]: archiveId,
  });
  if (upload.received !== upload.size) {
    headers.set("Upload-Expires", new Date(upload.updated_at + settings.uploadExpiryHours * 3_600_000).toUTCString());
  }
  if (status === 200 && upload.metadata) headers.set("Upload-Metadata", upload.metadata);
  if (status === 201) headers.set("Location", `${API_ROOT}/archives/${archiveId}/uploads/${upload.id}`);
  return new Response(null, { status, headers });
}

/** The upload in the path, with no request of this process writing to it any more. */
async function quietUpload(context: RouteContext<z.infer<typeof uploadParams>>): Promise<StartedUpload> {
  const { request, params, user, services } = context;
  checkTusVersion(request);
  const find = async (): Promise<StartedUpload> => {
    const upload = (await uploadsOf(services.catalogue, params.id)).find(({ id }) => id === params.uploadId);
    if (!upload?.resumable) throw await services.uploads.explainLoss(params.id);
    return { archiveId: params.id, upload };
  };
  requireManager(user, (await find()).upload, "continue or end an upload");
  await services.uploads.interrupt(params.uploadId);
  return find();
}

export const uploadsRoutes = [
  defineRoute({
    method: "POST",
    path: "/archives",
    summary: "Upload a file as a new archive. Answers once the bytes are safely stored; indexing may go on.",
    query: newArchiveSchema.extend({ name: nameSchema.default(UNNAMED) }),
    consumes: "application/octet-stream",
    response: archiveDetailsSchema,
    status: 202,
    async handle({ services, user, request, query }) {
      const upload = { ...wholeFile(request, query.name), target: newArchive(services, query) };
      return describeArchive(services.catalogue, await receiveWhole(services, user, upload, request.body), user);
    },
  }),
  defineRoute({
    method: "POST",
    path: "/imports",
    summary:
      "Have the server download a new archive from a host that its operator has listed. Answers once it is stored.",
    body: newArchiveSchema.extend({ url: z.string().trim().max(8000), name: nameSchema.optional() }),
    response: archiveDetailsSchema,
    status: 202,
    async handle({ services, user, body: { url, name, ...choices } }) {
      const target = { ...newArchive(services, choices), ...(name && { name }) };
      const archive = await importUrl(services, user, { url, hosts: services.settings.importHosts, target });
      return describeArchive(services.catalogue, archive, user);
    },
  }),
  defineRoute({
    method: "POST",
    path: "/archives/{id}/uploads",
    summary: "Add a file to an archive, which is indexed again and keeps its id, links and notes.",
    params: archiveParams,
    query: z.object({ name: nameSchema.default(UNNAMED) }),
    consumes: "application/octet-stream",
    response: archiveDetailsSchema,
    status: 202,
    async handle({ services, user, request, params, query, findArchive }) {
      const upload = { ...wholeFile(request, query.name), target: { existing: await findArchive(params.id) } };
      return describeArchive(services.catalogue, await receiveWhole(services, user, upload, request.body), user);
    },
  }),
  defineRoute({
    method: "OPTIONS",
    path: "/uploads",
    summary: "tus: learn the protocol's version, its extensions and the largest upload.",
    status: 204,
    handle({ services }) {
      const headers = {
        "Tus-Resumable": TUS_VERSION,
        "Tus-Version": TUS_VERSION,
        "Tus-Extension": "creation,expiration,termination",
        "Tus-Max-Size": String(services.settings.limits.maxUploadBytes),
      };
      return new Response(null, { status: 204, headers });
    },
  }),
  defineRoute({
    method: "POST",
    path: "/uploads",
    summary:
      "tus: begin an upload of Upload-Length bytes. Upload-Metadata takes filename, name, caseNumber, visibility and archive.",
    status: 201,
    async handle({ services, user, request, findArchive }) {
      checkTusVersion(request);
      const size = byteCount(request, "Upload-Length");
      if (size === null) throw badRequest("Send the file's size as the header Upload-Length.");
      const { filename, name = filename, archive, ...chosen } = readMetadata(request);
      const target = archive ? { existing: await findArchive(archive) } : { name, ...newArchive(services, chosen) };
      const started = await services.uploads.begin(user, {
        fileName: filename,
        size,
        resumable: true,
        metadata: request.headers.get("upload-metadata"),
        target,
      });
      return tusAnswer(201, services, started);
    },
  }),
  defineRoute({
    method: "HEAD",
    path: "/archives/{id}/uploads/{uploadId}",
    summary: "tus: learn the Upload-Offset from which to continue.",
    params: uploadParams,
    async handle(context) {
      const started = await quietUpload(context);
      const { complete, received, size } = started.upload;
      // The client will take this answer for an acknowledgement, and send nothing more.
      if (!complete && received === size) await context.services.uploads.finish(context.user, started);
      return tusAnswer(200, context.services, started);
    },
  }),
  defineRoute({
    method: "PATCH",
    path: "/archives/{id}/uploads/{uploadId}",
    summary: "tus: append a chunk at Upload-Offset.",
    params: uploadParams,
    consumes: TUS_BODY,
    status: 204,
    async handle(context) {
      const { request, services, user } = context;
      if (request.headers.get("content-type") !== TUS_BODY) {
        throw new ApiError(415, "unsupported_media_type", `Send the chunk with Content-Type: ${TUS_BODY}.`);
      }
      const { archiveId, upload } = await quietUpload(context);
      if (byteCount(request, "Upload-Offset") !== upload.received) {
        throw conflict(`The server has ${upload.received} bytes of this upload. Continue from that Upload-Offset.`);
      }
      if (upload.complete) return tusAnswer(204, services, { archiveId, upload });
      try {
        const received = await services.uploads.receive(user, { archiveId, upload }, request.body);
        return tusAnswer(204, services, { archiveId, upload: { ...upload, received, updated_at: Date.now() } });
      } catch (error) {
        if (!(error instanceof UploadSuperseded)) throw error;
        await quietUpload(context);
        throw conflict("Another request has continued this upload. Ask for its offset.");
      }
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/archives/{id}/uploads/{uploadId}",
    summary: "tus: end an unfinished upload, and remove its bytes.",
    params: uploadParams,
    status: 204,
    async handle(context) {
      const { archiveId, upload } = await quietUpload(context);
      if (upload.complete) throw conflict("This upload is complete. To remove it, delete its archive.");
      await abandonUpload(context.services.catalogue, upload.id);
      await clearAway(context.services, archiveId);
      return new Response(null, { status: 204, headers: { "Tus-Resumable": TUS_VERSION } });
    },
  }),
];
