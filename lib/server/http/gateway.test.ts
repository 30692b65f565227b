import { beforeAll, describe, expect, test } from "vitest";
import { ROUTES } from "../routes";
import { type ApiClient, smallGather, startApi, type TestApi } from "../testing";
import { Gateway } from "./gateway";

const TOKEN = "correct horse";
const HTML = { headers: { Accept: "text/html" } };

describe("with a token", () => {
  let api: TestApi;
  beforeAll(async () => {
    api = await startApi({ GATHERLINE_TOKEN: TOKEN });
  });
  const signIn = (form: Record<string, string>, server: ApiClient = api) =>
    server.fetchRoot("/signin", { method: "POST", body: new URLSearchParams(form) });
  const sessionOf = (answer: Response) => ({ Cookie: answer.headers.getSetCookie()[0]!.split(";")[0]! });

  test("all but /healthz and signing in needs it", async () => {
    for (const path of ["/healthz", "/signin"]) expect((await api.fetchRoot(path)).status).toBe(200);
    for (const path of ["/", "/readyz", "/metrics", "/s/x", "/_next/static/x.js", "/signin/../api/v1/archives"]) {
      expect((await api.fetchRoot(path)).status).toBe(401);
    }
    const bearer = (token: string) => api.withHeaders({ Authorization: `Bearer ${token}` }).call("GET", "/archives");
    expect((await bearer(TOKEN)).status).toBe(200);
    expect(await bearer("correct")).toMatchObject({ status: 401, body: { error: { code: "unauthenticated" } } });
  });

  test("signing in returns to the view, and signing out ends the session for good", async () => {
    const next = "/a/x/logs?q=a%26b&node=n";
    expect((await api.fetchRoot(next, HTML)).headers.get("location")).toBe(`/signin?next=${encodeURIComponent(next)}`);
    expect((await signIn({ token: "wrong", next })).status).toBe(401);
    const answer = await signIn({ token: TOKEN, name: "Ana", next });
    expect(answer.headers.get("location")).toBe(next);
    expect(answer.headers.getSetCookie()[0]).toContain("HttpOnly; SameSite=Lax");

    const ana = api.withHeaders(sessionOf(answer));
    expect(await ana.get("/session")).toMatchObject({ signIn: "token", user: { name: "Ana", admin: true } });
    await ana.json("DELETE", "/session");
    expect((await ana.call("GET", "/session")).status).toBe(401);
  });

  test.each(["https://other.example", "//other.example", "/\\other.example", "/.//other.example"])(
    "signing in never leads on to %s",
    async (next) => expect((await signIn({ token: TOKEN, next })).headers.get("location")).toBe("/"),
  );

  test("a session outlives a restart, but not its time or a change of token", async () => {
    const first = await startApi({ GATHERLINE_TOKEN: TOKEN });
    const session = sessionOf(await signIn({ token: TOKEN }, first));
    await first.stop();
    const changed = await startApi({ ...first.environment, GATHERLINE_TOKEN: "new" });
    expect((await changed.withHeaders(session).call("GET", "/session")).status).toBe(401);
    await changed.stop();
    const same = await startApi(first.environment);
    expect((await same.withHeaders(session).call("GET", "/session")).status).toBe(200);
    await same.services.catalogue
      .updateTable("sessions")
      .set({ expires_at: Date.now() - 1 })
      .execute();
    expect((await same.withHeaders(session).call("GET", "/session")).status).toBe(401);
  });
});

describe("with no sign-in", () => {
  let api: TestApi;
  beforeAll(async () => {
    api = await startApi({ GATHERLINE_PUBLIC_URL: "https://gather.example" });
  });
  const admits = async (url: string, init?: RequestInit) =>
    !((await new Gateway(api.services).admit(new Request(url, init))) instanceof Response);

  test.each([
    ["localhost:3000", true],
    ["[::1]:3000", true],
    ["gather.example", true],
    ["other.example", false],
    ["localhost.other.example", false],
    ["127.0.0.1.other.example", false],
  ])("a loopback server and the Host %s: %s", async (host, admitted) => {
    expect(await admits(`http://${host}/`)).toBe(admitted);
  });

  test.each([
    [{}, true],
    [{ Origin: "http://localhost:3000" }, true],
    [{ Origin: "https://gather.example" }, true],
    [{ Origin: "http://localhost:3001" }, false],
    [{ Origin: "http://gather.example" }, false],
    [{ Origin: "null" }, false],
    [{ "Sec-Fetch-Site": "cross-site" }, false],
  ])("a change with the headers %j: %s", async (headers, admitted) => {
    expect(await admits("http://localhost:3000/api/v1/examples", { method: "POST", headers })).toBe(admitted);
  });

  test.each([
    ["GET", "/nothing", 404],
    ["PUT", "/archives", 405],
    ["GET", "/archives/%zz", 400],
    ["GET", "/archives/%00", 404],
    ["GET", "/archives?limit=many", 400],
    ["GET", "/archives?cursor=zzz", 400],
    ["POST", "/links", 400],
  ])("%s %s is a %i with a message", async (method, path, status) => {
    const error = { code: expect.any(String), message: expect.any(String) };
    expect(await api.call(method, path)).toEqual({ status, body: { error } });
  });

  test("OpenAPI describes every route, with the bounds that requests are held to", async () => {
    const { paths } = await api.get("/openapi.json");
    const operations = ROUTES.map(({ path, method }) => paths[path][method.toLowerCase()].operationId);
    expect(new Set(operations).size).toBe(ROUTES.length);
    const limit = paths["/archives"].get.parameters.find(({ name }: any) => name === "limit");
    expect(limit).toMatchObject({ in: "query", required: false, schema: { type: "integer" } });
    expect((await api.call("GET", `/archives?limit=${limit.schema.maximum}`)).status).toBe(200);
    expect((await api.call("GET", `/archives?limit=${limit.schema.maximum + 1}`)).status).toBe(400);
  });

  test("logs and metrics tell what happened, and nothing of an archive", async () => {
    const { id } = await api.upload(smallGather("acme", "acme's private words"), "acme.tar");
    await api.get(`/archives/${id}/logs?q=acme`);
    expect((await api.call("GET", `/archives/${id}/logs?regex=true&q=acme(`)).status).toBe(400);
    const { index, release } = await api.services.indexes.hold(id, (await api.get(`/archives/${id}`)).revision);
    Object.defineProperty(index, "manifest", { get: () => JSON.parse("acme\n    at acme") });
    const failure = await api.call("GET", `/archives/${id}/coverage`);
    release();

    const metrics = await (await api.fetchRoot("/metrics")).text();
    expect(metrics).toContain('gatherline_archives{state="ready"} 1');
    expect(metrics).toContain('route="/archives/{id}/logs",status="400"');
    const entries = api.logged.map((line) => JSON.parse(line));
    expect(entries).toContainEqual(expect.objectContaining({ msg: "job ended", archive: id, outcome: "indexed" }));
    expect(failure.body.error.message).toContain(entries.find(({ msg }) => msg === "request failed").reference);
    expect([api.logged, metrics, failure.body.error.message].join()).not.toContain("acme");
  });

  test("an archive cannot be restricted where users cannot be told apart", async () => {
    const { id } = await api.post(smallGather());
    expect((await api.call("PATCH", `/archives/${id}`, { access: { visibility: "restricted" } })).status).toBe(409);
  });
});
