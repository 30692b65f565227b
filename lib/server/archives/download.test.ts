import { afterAll, beforeAll, expect, test } from "vitest";
import { smallGather, startApi, type TestApi, tarOf } from "../testing";
import { runCommand } from "../testing/command";
import { listenOnLoopback } from "../testing/sockets";
import { isListed } from "./download";

type Host = Awaited<ReturnType<typeof listenOnLoopback>>;

let api: TestApi;
let listed: Host;
let mirror: Host;
let unlisted: Host;
const asked: { host: string; authorization?: string }[] = [];

beforeAll(async () => {
  const tar = await tarOf(smallGather());
  const start = () =>
    listenOnLoopback(({ url, headers }, response) => {
      asked.push({ host: headers.host!, authorization: headers.authorization });
      const { pathname, searchParams } = new URL(url!, "http://127.0.0.1");
      const location = pathname === "/loop" ? "/loop" : searchParams.get("to");
      if (location) response.writeHead(302, { location }).end();
      else if (pathname === "/page") response.writeHead(200, { "content-type": "text/html" }).end("<html>");
      else if (pathname === "/cut")
        response.writeHead(200, { "content-length": tar.length }).write(tar.subarray(0, 600), () => response.destroy());
      else response.writeHead(pathname.endsWith(".tar") ? 200 : 404).end(tar);
    });
  [listed, mirror, unlisted] = [await start(), await start(), await start()];
  api = await startApi({ GATHERLINE_IMPORT_HOSTS: `${listed.host}, ${mirror.host}` });
});
afterAll(() => {
  for (const host of [listed, mirror, unlisted]) host.close();
});

const importFrom = (url: string) => api.call("POST", "/imports", { url });

test("a listed host's file becomes an archive, and the link's password goes to no other host", async () => {
  const { status, body } = await importFrom(`http://me:p%40ss@${listed.host}/case%201.tar?to=${mirror.url}/x.tar`);
  expect(status).toBe(202);
  expect(await api.settled(body.id)).toMatchObject({ name: "case 1.tar", state: "ready", counts: { pods: 1 } });
  expect(asked.splice(0)).toEqual([
    { host: listed.host, authorization: `Basic ${btoa("me:p@ss")}` },
    { host: mirror.host },
  ]);
});

test("a host that is not listed is never asked, after a redirect either", async () => {
  for (const url of [
    `${unlisted.url}/a.tar`,
    `${listed.url}/a.tar?to=${unlisted.url}/a.tar`,
    `http://${listed.host}@${unlisted.host}/a.tar`,
  ]) {
    expect(await importFrom(url)).toMatchObject({ status: 403, body: { error: { code: "host_not_listed" } } });
  }
  expect(asked.map(({ host }) => host)).not.toContain(unlisted.host);
});

test.each([
  ["/absent?signature=hush", "status 404"],
  ["/page", "web page"],
  ["/loop", "redirects more than"],
  ["/a.tar?to=data:,text", "to data:"],
  ["/cut", "could not be downloaded"],
])("%s fails with its cause, and leaves no archive", async (path, cause) => {
  const before = (await api.get("/archives")).archives.length;
  const { status, body } = await importFrom(listed.url + path);
  expect([status, body.error.message]).toEqual([502, expect.stringContaining(cause)]);
  expect(body.error.message + api.logged.join("")).not.toContain("hush");
  expect((await api.get("/archives")).archives).toHaveLength(before);
});

test.each([
  ["https://files.example.com/a", true],
  ["https://FILES.example.com:443/a", true],
  ["https://files.example.com:8443/a", false],
  ["https://a.b.cdn.example/a", true],
  ["https://evilcdn.example/a", false],
  ["https://files.example.com.other.example/a", false],
])("%s is listed: %s", (url, expected) => {
  expect(isListed(new URL(url), ["files.example.com", "*.cdn.example"])).toBe(expected);
});

test("the command line takes a URL as it does a path", async () => {
  const { stdout } = await runCommand("analyze", "--json", `${unlisted.url}/gather.tar?to=${mirror.url}/x.tar`);
  expect(JSON.parse(stdout).archive).toMatchObject({ name: "gather.tar", counts: { pods: 1 } });
});
