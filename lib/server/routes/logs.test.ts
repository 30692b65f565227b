import { beforeAll, expect, test } from "vitest";
import { busyCluster } from "../../store/logs/testing/busy-cluster";
import { startApi, type TestApi } from "../testing";

let api: TestApi;
let archive: string;
beforeAll(async () => {
  api = await startApi();
  archive = `/archives/${(await api.upload(busyCluster())).id}`;
});

test("a script pages through a search, and reads a match in its file", async () => {
  const query = `${archive}/logs?q=netplugin&level=ERROR&node=master-1.example.com&from=2025-03-04T10:00:31Z&limit=10`;
  const first = await api.get(query);
  const second = await api.get(`${query}&cursor=${first.next}`);
  expect([first.total, first.lines.length, second.lines.length, second.next]).toEqual([11, 10, 1, null]);
  const { time, level, node, path, line, text } = first.lines[0];
  expect([time, level, node]).toEqual(["2025-03-04T10:00:31Z", "error", "master-1.example.com"]);
  expect(await api.get(`${archive}/file?path=${path}&line=${line}&count=1`)).toMatchObject({
    path,
    totalLines: 43,
    lines: [{ line, text }],
  });
});

test.each([
  ["logs?q=(&regex=true", 400, "not a valid regular expression"],
  ["patterns?exclude=[&regex=true", 400, "not a valid regular expression"],
  ["logs.txt?q=(&regex=true", 400, "not a valid regular expression"],
  ["resources?unhealthy=true", 400, "Give a kind"],
  ["logs?cursor=nonsense", 400, "cursor is malformed"],
  ["logs?level=loud", 400, "level"],
  ["logs?startLine=3", 400, "together"],
  ["file?path=absent.log", 404, 'no file "absent.log"'],
  ["file?path=notes.txt&line=0", 400, "line"],
  ["resources.csv?kind=Pod&labels=a%20b", 400, "not a label selector"],
  ["resource?kind=Pod&namespace=shop&name=gone", 404, 'no Pod "gone"'],
])("%s is refused with a reason", async (request, status, words) => {
  expect(await api.call("GET", `${archive}/${request}`)).toMatchObject({
    status,
    body: { error: { message: expect.stringContaining(words) } },
  });
});

test("a line past the end of a file gives no lines", async () => {
  expect(await api.get(`${archive}/file?path=notes.txt&line=3&count=5000`)).toMatchObject({ totalLines: 2, lines: [] });
});

test("a table downloads as CSV", async () => {
  const response = await api.fetch(`${archive}/resources.csv?kind=Pod`);
  expect(response.headers.get("content-disposition")).toContain("Pod.csv");
  expect(await response.text()).toMatch(/^Kind,Namespace,Name,READY,.*\r\nPod,shop,cart-1,1\/1,/);
});

test("matching lines and whole files download as text", async () => {
  const { lines } = await api.get(`${archive}/logs?q=netplugin`);
  const saved = await (await api.fetch(`${archive}/logs.txt?q=netplugin`)).text();
  expect(lines).toHaveLength(13);
  expect(saved).toBe(lines.map(({ path, line, text }: any) => `${path}:${line}:${text}\n`).join(""));
  expect(await (await api.fetch(`${archive}/file.txt?path=notes.txt`)).text()).toBe(busyCluster()["notes.txt"]);
});
