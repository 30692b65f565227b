import { beforeAll, describe, expect, test } from "vitest";
import { ROUTES } from "../routes";
import { type ApiClient, smallGather, startApi, type TestApi, WITH_USERS } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";
import { beginUpload, requestUpload } from "../testing/tus";

const SECRET_NAME = "classified";
/** What the comparison routes require besides the two archives. */
const COMPARE_QUERY = "resource=x";

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    let owner: ApiClient;
    let stranger: ApiClient;
    let restricted: string;
    let open: string;
    let code: string;

    beforeAll(async () => {
      const roles = { GATHERLINE_ADMINS: "root", GATHERLINE_ADMIN_GROUP: "leads", GATHERLINE_TOKEN: "for-scripts" };
      api = await startApi({ ...(await backEnd.settings()), ...WITH_USERS, ...roles });
      [owner, stranger] = [await api.signIn("owner"), await api.signIn("stranger", ["support"])];
      restricted = (await owner.upload(smallGather(SECRET_NAME), SECRET_NAME)).id;
      open = (await owner.upload(smallGather("open"))).id;
      code = (await owner.json("POST", "/links", { view: `/compare?a=${open}&b=${restricted}`, title: SECRET_NAME }))
        .code;
      const access = { visibility: "restricted", users: ["Named@example.com"], groups: ["cleared"] };
      await owner.json("PATCH", `/archives/${restricted}`, { access });
    });

    const pathOf = (template: string, id: string) => template.replace("{id}", id).replace(/\{\w+\}/g, "x");

    /** For routes that get at archives other than by their path: each way to ask for the restricted one. */
    const REACHING: Record<string, (user: ApiClient) => Promise<Response>[]> = {
      "POST /uploads": (user) => [requestUpload(user, 10, { archive: restricted })],
      "POST /links": (user) =>
        [`/a/${restricted}`, `/compare?a=${open}&b=${restricted}`].map((view) =>
          user.fetch("/links", { method: "POST", body: JSON.stringify({ view }) }),
        ),
      "PATCH /links/{code}": (user) => [
        user.fetch(`/links/${code}`, { method: "PATCH", body: JSON.stringify({ title: SECRET_NAME }) }),
      ],
      "POST /rule-preview": (user) => [
        user.fetch("/rule-preview", { method: "POST", body: JSON.stringify({ text: "", archive: restricted }) }),
      ],
      "GET /links/{code}": (user) => [user.fetch(`/links/${code}`), user.fetchRoot(`/s/${code}`)],
    };
    const comparing = (path: string) => (user: ApiClient) =>
      [`a=${open}&b=${restricted}`, `a=${restricted}&b=${open}`].map((pair) =>
        user.fetch(`${path}?${pair}&${COMPARE_QUERY}`),
      );
    /** Routes that take no archive. Those that list archives have tests of their own below. */
    const UNTARGETED = [
      "GET /archives",
      "GET /archive-facets",
      "GET /rules",
      "GET /rules.yaml",
      "POST /rules",
      "PUT /rules/{ruleId}",
      "DELETE /rules/{ruleId}",
      "GET /access-log",
      "POST /archives",
      "OPTIONS /uploads",
      "POST /examples",
      "GET /session",
      "DELETE /session",
      "POST /imports",
      // Its tools call the other routes; mcp.test.ts tries each as a stranger.
      "POST /mcp",
      "GET /tokens",
      "POST /tokens",
      "DELETE /tokens/{tokenId}",
      "GET /openapi.json",
    ];

    test.each(ROUTES.map((route) => [`${route.method} ${route.path}`, route] as const))(
      "%s needs sign-in and its own origin, and keeps a restricted archive from strangers",
      async (name, { method, path }) => {
        expect((await api.fetch(pathOf(path, open), { method })).status).toBe(401);
        if (!["GET", "HEAD", "OPTIONS"].includes(method)) {
          const foreign = await owner.fetch(pathOf(path, open), {
            method,
            headers: { Origin: "https://other.example" },
          });
          expect(foreign.status).toBe(403);
        }
        if (path.startsWith("/archives/{id}")) {
          const refusal = await stranger.call(method, pathOf(path, restricted));
          expect(refusal.status).toBe(404);
          expect(refusal).toEqual(await stranger.call(method, pathOf(path, "nonexistent")));
          if (method === "GET") expect(await owner.call(method, pathOf(path, restricted))).not.toEqual(refusal);
          return;
        }
        const reach = path.startsWith("/compare") ? comparing(path) : REACHING[name];
        if (!reach) return expect(UNTARGETED, "say above how this new route reaches archives").toContain(name);
        for (const refusal of await Promise.all(reach(stranger))) {
          expect([refusal.status, await refusal.text()]).toEqual([404, expect.stringContaining("not shared with you")]);
        }
        for (const answer of await Promise.all(reach(owner))) expect(await answer.text()).not.toContain("not shared");
      },
    );

    test("lists, searches, links and duplicates tell a stranger nothing of it", async () => {
      const twin = await stranger.post(smallGather(SECRET_NAME), "twin");
      expect(twin.duplicateOf).toBeNull();
      expect((await owner.get(`/archives/${twin.id}`)).duplicateOf).toBe(restricted);
      for (const path of ["/archives", `/archives?q=${SECRET_NAME}`, `/archives/${open}/links`]) {
        expect(JSON.stringify(await owner.get(path))).toContain(restricted);
        expect(JSON.stringify(await stranger.get(path))).not.toContain(restricted);
      }
      expect((await stranger.call("GET", "/access-log")).status).toBe(403);
    });

    test.each([
      ["named@example.com", [], 200],
      ["anyone", ["cleared"], 200],
      ["root", [], 200],
      ["anyone", ["leads"], 200],
      ["cleared", ["Named@example.com"], 404],
    ])("%s in %j gets %i", async (login, groups, status) => {
      expect((await (await api.signIn(login, groups)).call("GET", `/archives/${restricted}/coverage`)).status).toBe(
        status,
      );
    });

    test("an upload can be restricted from its first byte", async () => {
      const resumable = await beginUpload(owner, 10, { visibility: "restricted" });
      const whole = await owner.json("POST", "/archives?visibility=restricted", { kind: "List", items: [] });
      for (const id of [resumable.archiveId, whole.id]) {
        expect((await owner.call("GET", `/archives/${id}`)).status).toBe(200);
        expect((await stranger.call("GET", `/archives/${id}`)).status).toBe(404);
      }
    });

    test("beside single sign-on the token is an ordinary member", async () => {
      const script = api.withHeaders({ Authorization: "Bearer for-scripts" });
      expect((await script.call("GET", `/archives/${open}`)).status).toBe(200);
      expect((await script.call("GET", `/archives/${restricted}`)).status).toBe(404);
    });

    test("only the uploader or an admin deletes, restricts or downloads the original", async () => {
      const { id } = await owner.upload(smallGather("managed"));
      const access = { visibility: "restricted" };
      const managing = (user: ApiClient) => [
        () => user.call("GET", `/archives/${id}/original`),
        () => user.call("GET", `/archives/${id}/access-log`),
        () => user.call("POST", `/archives/${id}/cancel`),
        () => user.call("PATCH", `/archives/${id}`, { access }),
        () => user.call("DELETE", `/archives/${id}`),
      ];
      for (const attempt of managing(stranger)) expect((await attempt()).status).toBe(403);
      expect((await stranger.get(`/archives/${id}`)).canManage).toBe(false);
      for (const attempt of managing(await api.signIn("root"))) expect((await attempt()).status).toBeLessThan(300);
    });

    test("nobody writes into another's upload", async () => {
      const upload = await beginUpload(owner, 10);
      expect((await upload.send(0, Buffer.alloc(5), stranger)).status).toBe(403);
      expect((await upload.terminate(stranger)).status).toBe(403);
      expect((await upload.terminate()).status).toBe(204);
    });

    test("the access log says who uploaded, opened, exported, downloaded and deleted", async () => {
      const { id } = await owner.upload(smallGather("logged"), "logged.tar");
      for (const path of ["coverage", "logs", "report"]) await stranger.get(`/archives/${id}/${path}`);
      await owner.get(`/archives/${id}/original`);
      await owner.json("DELETE", `/archives/${id}`);
      const admin = await api.signIn("root");
      const newest = await admin.get("/access-log?limit=3");
      const entries = [...newest.entries, ...(await admin.get(`/access-log?limit=2&cursor=${newest.next}`)).entries];
      expect(entries.map(({ user, action, archiveName }) => `${user} ${action} ${archiveName}`).reverse()).toEqual([
        "owner upload logged.tar",
        "stranger open logged.tar",
        "stranger export logged.tar",
        "owner download logged.tar",
        "owner delete logged.tar",
      ]);
    });
  });
}
