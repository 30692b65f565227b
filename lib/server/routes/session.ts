import { z } from "zod";
import { accessLogSchema, sessionSchema } from "../../model/api";
import { forbidden } from "../api-error";
import { requireManager } from "../auth/access";
import { signInMethod } from "../auth/users";
import { queryInteger } from "../query";
import { defineRoute } from "../route";
import { VERSION } from "../version";
import { archiveParams } from "./archives";

const pageQuery = z.object({
  limit: queryInteger(1, 5000).default(200),
  cursor: queryInteger(1, 2 ** 31 - 1).optional(),
});

export const sessionRoutes = [
  defineRoute({
    method: "GET",
    path: "/session",
    summary: "Who you are, and how this server is set up.",
    response: sessionSchema,
    handle: ({ user, services: { settings } }) => ({
      user,
      signIn: signInMethod(settings),
      retentionDays: settings.retentionDays,
      maxUploadBytes: settings.limits.maxUploadBytes,
      importHosts: settings.importHosts,
      version: VERSION,
    }),
  }),
  defineRoute({
    method: "DELETE",
    path: "/session",
    summary: "Sign out.",
    status: 204,
    async handle({ services, request }) {
      return new Response(null, { status: 204, headers: { "Set-Cookie": await services.sessions.end(request) } });
    },
  }),
  defineRoute({
    method: "GET",
    path: "/access-log",
    summary: "Who uploaded, opened, exported or deleted what, newest first. For admins.",
    query: pageQuery,
    response: accessLogSchema,
    handle({ services, user, query }) {
      if (!user.admin)
        throw forbidden("Only an admin may read the whole access log. Your archives each have their own.");
      return services.accessLog.read(query);
    },
  }),
  defineRoute({
    method: "GET",
    path: "/archives/{id}/access-log",
    summary: "One archive's access log, newest first. For its uploader and admins.",
    params: archiveParams,
    query: pageQuery,
    response: accessLogSchema,
    async handle({ services, user, params, query, findArchive }) {
      requireManager(user, await findArchive(params.id), "read an archive's access log");
      return services.accessLog.read({ ...query, archiveId: params.id });
    },
  }),
];
