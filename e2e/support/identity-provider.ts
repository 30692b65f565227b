import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const CLIENT = { client_id: "gatherline", client_secret: randomUUID() };
const LOGIN_PAGE = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
  <form method="post"><label>Account <input name="account"></label><button>Log in</button></form>`;

/** A real OpenID Connect provider on loopback, for accounts with the given groups. It asks for no password. */
export async function startIdentityProvider(groupsOf: Record<string, string[]>) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    settings: {
      GATHERLINE_OIDC_ISSUER: issuer,
      GATHERLINE_OIDC_CLIENT_ID: CLIENT.client_id,
      GATHERLINE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      GATHERLINE_OIDC_SCOPES: "openid profile email groups",
    },
    /** Apart from starting, since each side has to know the other's port. */
    register(serverUrl: string) {
      const provider = createProvider(issuer, `${serverUrl}/signin/callback`, groupsOf);
      const answerProtocol = provider.callback();
      server.on("request", async (request, response) => {
        if (!request.url!.startsWith("/interaction/")) return answerProtocol(request, response);
        if (request.method === "GET") return response.setHeader("Content-Type", "text/html").end(LOGIN_PAGE);
        const accountId = new URLSearchParams(await text(request)).get("account")!;
        const { params } = await provider.interactionDetails(request, response);
        const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
        grant.addOIDCScope(params.scope);
        const result = { login: { accountId }, consent: { grantId: await grant.save() } };
        await provider.interactionFinished(request, response, result);
      });
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function createProvider(issuer: string, redirectUri: string, groupsOf: Record<string, string[]>) {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [redirectUri] }],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 3600, Grant: 3600, IdToken: 3600, Interaction: 3600, Session: 3600 },
    claims: { profile: ["name"], email: ["email", "email_verified"], groups: ["groups"] },
    findAccount: (_context: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, name: sub, email: `${sub}@example.com`, email_verified: true, groups: groupsOf[sub] }),
    }),
  });
}
