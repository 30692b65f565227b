// A program that was written against the first release keeps working. Add to the API; never change it.
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { describeApi } from "./http/openapi";
import { ROUTES } from "./routes";
import { smallGather, startApi, tarOf } from "./testing";
import { apiBreaks, operationsOf } from "./testing/api-breaks";
import { KNOWN, RELEASED_API, releasedStores } from "./testing/released";
import { beginUpload } from "./testing/tus";

const today = () => JSON.parse(JSON.stringify(describeApi(ROUTES, "0")));
const answerOf = (description: any, path: string, method = "get") =>
  Object.values<any>(description.paths[path][method].responses)[0].content?.["application/json"]?.schema;
const mismatch = (schema: any, body: unknown) => schema && z.fromJSONSchema(schema).safeParse(body).error?.issues;

test("today's description promises all that the released one did", () => {
  expect(apiBreaks(RELEASED_API, today())).toEqual([]);
});

describe("the comparison of descriptions notices", () => {
  const NOTES = "/archives/{id}/notes";
  const note = (api: any) => answerOf(api, NOTES).properties.notes.items;
  const limit = (api: any) => api.paths["/archives"].get.parameters.find(({ name }: any) => name === "limit");
  const newNote = (api: any) => api.paths[NOTES].post.requestBody.content["application/json"].schema;

  test.each<[string, (api: any) => unknown]>([
    ["DELETE /session is gone", (api) => delete api.paths["/session"].delete],
    ["answer.notes[].author is gone", (api) => delete note(api).properties.author],
    [
      "answer.notes[].text may now be null",
      (api) => Object.assign(note(api).properties.text, { type: ["string", "null"] }),
    ],
    ["answer.notes[].id may now be absent", (api) => note(api).required.shift()],
    ["parameters.limit is gone", (api) => Object.assign(limit(api), { name: "size" })],
    ["parameters.limit has a lower maximum", (api) => Object.assign(limit(api).schema, { maximum: 100 })],
    ["body.view is now required", (api) => newNote(api).required.push("view")],
    [
      'answer.state may no longer be "indexing"',
      (api) => answerOf(api, "/archives/{id}").properties.state.enum.shift(),
    ],
  ])("that %s", (words, change) => {
    const changed = structuredClone(RELEASED_API);
    change(changed);
    expect(apiBreaks(RELEASED_API, changed)).toEqual([expect.stringContaining(words)]);
  });
});

test("every released route answers as the released description says", async () => {
  const api = await startApi(await releasedStores());
  const { broken: id, healthy, shop } = KNOWN.archives;
  for (const archive of [id, healthy, shop]) await api.settled(archive);
  const operations = operationsOf(RELEASED_API);
  const untried = new Set(operations.map(({ method, path }) => `${method} ${path}`));
  const [item] = (await api.get(`/archives/${id}/timeline?severity=critical&kind=Pod`)).items;
  const [finding] = (await api.get(`/archives/${id}/findings`)).findings;
  const values: Record<string, string> = {
    ...{ id, a: id, b: healthy, itemId: item.id, findingId: finding.id, code: KNOWN.links[0]!.path.slice(3) },
    ...{ path: KNOWN.patterns[0]!.path, line: "2", q: "installer", kind: "Node", name: "harbor-master-1" },
    ...{ from: "2025-03-04T08:00:00Z", to: "2025-03-04T10:00:00Z", at: item.start, row: item.lane },
    resource: "config.openshift.io/ClusterOperator//authentication",
  };

  async function check(method: string, path: string, response: Response) {
    const name = `${method} ${path}`;
    const [status, { content = {} }] = Object.entries<any>(
      RELEASED_API.paths[path][method.toLowerCase()].responses,
    )[0]!;
    const [text, type = ""] = [await response.text(), response.headers.get("content-type")?.split(";")[0]];
    expect(response.status, `${name}: ${text.slice(0, 200)}`).toBe(Number(status));
    if (Object.keys(content).length > 0) expect(Object.keys(content), name).toContain(type);
    const body = content[type]?.schema && JSON.parse(text);
    expect(mismatch(content[type]?.schema, body), name).toBeUndefined();
    untried.delete(name);
    return body;
  }

  async function call(method: string, path: string, body?: object, query: string[] = []) {
    const { parameters } = RELEASED_API.paths[path][method.toLowerCase()];
    const names = parameters.filter((one: any) => one.in === "query" && (one.required || query.includes(one.name)));
    const search = new URLSearchParams(names.map(({ name }: any) => [name, values[name]]));
    const url = `${path.replace(/\{(\w+)\}/g, (_, name) => values[name]!)}?${search}`;
    const sent = Buffer.isBuffer(body) ? (body as BodyInit) : JSON.stringify(body);
    return check(method, path, await api.fetch(url, { method, body: sent }));
  }

  for (const { method, path } of operations) {
    if (method === "GET") await call(method, path, undefined, path.includes("/resources") ? ["kind"] : []);
  }
  const anchor = { type: "finding", findingId: finding.id };
  values.noteId = (await call("POST", "/archives/{id}/notes", { text: "one", anchor })).id;
  await call("PATCH", "/archives/{id}/notes/{noteId}", { text: "two" });
  await call("DELETE", "/archives/{id}/notes/{noteId}");
  await call("PUT", "/archives/{id}/verdicts/{findingId}", { verdict: "confirmed" });
  await call("DELETE", "/archives/{id}/verdicts/{findingId}");
  await call("POST", "/links", { view: `/a/${id}` });
  const archive = await call("PATCH", "/archives/{id}", { caseNumber: "7" });
  expect(mismatch(answerOf(RELEASED_API, "/archives/{id}"), { ...archive, caseNumber: 7 })).toHaveLength(1);

  values.id = (await call("POST", "/archives", await tarOf(smallGather()))).id;
  await call("POST", "/archives/{id}/uploads", Buffer.from("2025-03-04T10:00:00Z more\n"));
  await call("POST", "/archives/{id}/cancel");
  await call("POST", "/archives/{id}/retry");
  await call("DELETE", "/archives/{id}");
  await call("OPTIONS", "/uploads");
  const tus = { "Tus-Resumable": "1.0.0" };
  const created = await api.fetch("/uploads", { method: "POST", headers: { ...tus, "Upload-Length": "9" } });
  await check("POST", "/uploads", created);
  const [upload, UPLOAD] = [await beginUpload(api, 9), "/archives/{id}/uploads/{uploadId}"];
  await check("HEAD", UPLOAD, await api.fetch(upload.path, { method: "HEAD", headers: tus }));
  await check("PATCH", UPLOAD, await upload.send(0, Buffer.from("part")));
  await check("DELETE", UPLOAD, await upload.terminate());
  await call("POST", "/examples");
  await call("DELETE", "/session");
  expect([...untried]).toEqual([]);
});
