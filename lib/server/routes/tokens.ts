import { z } from "zod";
import { LONGEST_TOKEN_DAYS, newTokenSchema, personalTokenSchema } from "../../model/api/tokens";
import { forbidden } from "../api-error";
import { isOidcUser } from "../auth/users";
import { queryBoolean } from "../query";
import { defineRoute } from "../route";
import { nameSchema } from "./archive-schemas";

export const tokensRoutes = [
  defineRoute({
    method: "GET",
    path: "/tokens",
    summary: "List your personal tokens, without their secrets.",
    query: z.object({ all: queryBoolean.optional().describe("Everyone's. For admins") }),
    response: z.object({ tokens: z.array(personalTokenSchema) }),
    async handle({ services, user, query }) {
      if (query.all && !user.admin) throw forbidden("Only an admin may list everyone's tokens. Leave out `all`.");
      return { tokens: await services.sessions.tokens.list(query.all ? null : user.id) };
    },
  }),
  defineRoute({
    method: "POST",
    path: "/tokens",
    summary: "Create a personal token with your access. Needs a single sign-on session.",
    body: z.strictObject({ name: nameSchema, days: z.int().min(1).max(LONGEST_TOKEN_DAYS).default(30) }),
    response: newTokenSchema,
    status: 201,
    async handle({ services, user, request, body }) {
      // A token that could make another would never expire.
      if (!isOidcUser(user) || (await services.sessions.bearerOf(request))) {
        throw forbidden("Personal tokens are made in the dashboard, by someone signed in with single sign-on.");
      }
      const token = await services.sessions.tokens.create(user, body.name, body.days);
      services.log.info({ user: user.login, tokenId: token.id }, "token created");
      return token;
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/tokens/{tokenId}",
    summary: "Revoke one of your personal tokens or, as an admin, anyone's.",
    params: z.object({ tokenId: z.string() }),
    status: 204,
    async handle({ services, user, params }) {
      await services.sessions.tokens.revoke(user, params.tokenId);
      services.log.info({ user: user.login, tokenId: params.tokenId }, "token revoked");
    },
  }),
];
