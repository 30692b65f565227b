import { beforeAll, describe, expect, test } from "vitest";
import { exampleFiles, Scenario } from "../../scenario";
import { startApi, type TestApi } from "../testing";

const ROUTES = ["", "/lanes", "/logs", "/resources", "/resource", "/report"];
let api: TestApi;
let healthy: string;
let broken: string;

beforeAll(async () => {
  api = await startApi();
  healthy = (await api.upload(exampleFiles("healthy"), "healthy")).id;
  broken = (await api.upload(exampleFiles("broken"), "<script>broken</script>")).id;
});

test("differences have the contract's fields", async () => {
  const { differences } = await api.get(`/compare?a=${healthy}&b=${broken}`);
  expect(differences).toContainEqual(
    expect.objectContaining({
      area: "health",
      subject: "Operator kube-apiserver",
      summary: expect.stringContaining("Degraded"),
      a: "Available",
    }),
  );
});

describe("refusals", () => {
  test.each(ROUTES)("/compare%s names the side whose archive is unknown", async (route) => {
    const { status, body } = await api.call("GET", `/compare${route}?a=${healthy}&b=nothing&resource=x`);
    expect([status, body.error.message]).toEqual([404, expect.stringMatching(/^Side B: /)]);
  });

  test("a failed archive is refused with its cause", { timeout: 60_000 }, async () => {
    const failed = await api.settled((await api.post({ "empty.txt": "" }, "nothing")).id);
    const { status, body } = await api.call("GET", `/compare?a=${failed.id}&b=${healthy}`);
    expect([status, body.error.message]).toEqual([409, expect.stringContaining(failed.error!)]);
  });

  test("a side that is left out, and a resource that neither has", async () => {
    expect(await api.call("GET", `/compare?a=${healthy}`)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining("id of an archive") } },
    });
    expect((await api.call("GET", `/compare/resource?a=${healthy}&b=${broken}&resource=x`)).status).toBe(404);
  });
});

test("the report holds the rows, evidence, both timelines, logs and configuration, with names as text", async () => {
  const report = (format: string) => api.get<string>(`/compare/report?a=${healthy}&b=${broken}&format=${format}`);
  const markdown = await report("markdown");
  for (const part of ["Operator kube-apiserver", "no route to host", "## Logs", "## Configuration"])
    expect(markdown).toContain(part);
  const html = await report("html");
  expect(html.match(/<svg/g)).toHaveLength(2);
  expect(html).not.toContain("<script");
});

test("no view of a comparison shows a secret", { timeout: 60_000 }, async () => {
  const canary = "CANARY0000SECRET0000VALUE";
  const cluster = new Scenario();
  cluster.object("v1", "Secret", "shop", "keys").set({ stringData: { key: canary } });
  cluster
    .object("config.openshift.io/v1", "Proxy", null, "cluster")
    .set({ spec: { httpProxy: `http://me:${canary}@proxy.example.com` } });
  cluster
    .pod("shop", "cart-bcdfg", { node: "worker-0" })
    .container("cart")
    .log.error(5, `Login refused: password=${canary}`);
  const sides = `a=${healthy}&b=${(await api.upload(cluster.mustGather())).id}`;
  const resources = ["/Secret/shop/keys", "config.openshift.io/Proxy//cluster"].flatMap((id) =>
    [true, false].map((raw) => `/resource?resource=${id}&raw=${raw}&`),
  );
  const views = await Promise.all(
    ["?", "/logs?", "/resources?", "/report?", ...resources].map((view) => api.get(`/compare${view}${sides}`)),
  );
  expect(JSON.stringify(views)).toContain("Login refused");
  expect(JSON.stringify(views)).toContain("proxy.example.com");
  expect(JSON.stringify(views)).not.toContain(canary);
});
