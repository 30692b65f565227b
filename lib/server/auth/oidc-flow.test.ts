import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { readSettings } from "../settings";
import { OidcClient } from "./oidc";

const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** Signs in at a provider that, like AD FS, refuses every call of its userinfo endpoint. */
async function signIn(claims: object, more: Record<string, string> = {}) {
  const seen = { nonce: "", secretInBody: false };
  const server = createServer(async (request, response) => {
    const answer = (body: object) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
    if (request.url === "/userinfo") return response.writeHead(401).end();
    if (request.url !== "/token") {
      const endpoints = ["authorization", "token", "userinfo"].map((name) => [`${name}_endpoint`, `${issuer}/${name}`]);
      return answer({ issuer, ...Object.fromEntries(endpoints) });
    }
    seen.secretInBody = new URLSearchParams(await text(request)).has("client_secret");
    const iat = Math.floor(Date.now() / 1000);
    const stated = { iss: issuer, aud: "app", sub: "17", iat, exp: iat + 600, nonce: seen.nonce, ...claims };
    answer({
      access_token: "a",
      token_type: "Bearer",
      id_token: `${encoded({ alg: "RS256" })}.${encoded(stated)}.c2ln`,
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const environment = {
    GATHERLINE_OIDC_ISSUER: issuer,
    GATHERLINE_OIDC_CLIENT_ID: "app",
    GATHERLINE_OIDC_CLIENT_SECRET: "s",
  };
  const client = new OidcClient(readSettings({ ...environment, ...more }).oidc!);
  const { pending } = await client.begin(new URL(`${issuer}/back`));
  seen.nonce = pending.nonce;
  const { login } = await client.finish(new URL(`${issuer}/back?code=c&state=${pending.state}`), pending);
  return { login, secretInBody: seen.secretInBody };
}

test("an ID token that names the user is enough, and one that does not is not", async () => {
  expect(await signIn({ email: "ana@corp.example" })).toEqual({ login: "ana@corp.example", secretInBody: false });
  await expect(signIn({})).rejects.toMatchObject({ code: "sign_in_failed" });
});

test("the operator can choose how the client proves itself", async () => {
  const chosen = (method: string) => signIn({ email: "a@corp.example" }, { GATHERLINE_OIDC_CLIENT_AUTH: method });
  expect(await chosen("client_secret_post")).toMatchObject({ secretInBody: true });
  await expect(chosen("post")).rejects.toThrow("must be client_secret_basic or client_secret_post");
});
