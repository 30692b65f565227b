// The answers that scripts are written against, spelt out apart from the routes' own schemas. Add; never change.
import { beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { exampleFiles } from "../../scenario";
import { startApi, type TestApi } from "../testing";
import { ROUTES } from ".";

const [text, whole] = [z.string(), z.int().nonnegative()];
const maybe = text.nullable();
const time = text.regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?Z$/);
const object = z.object({ kind: text, namespace: maybe, name: text });
const evidence = z.object({ path: text, line: whole.positive(), text });
const archive = z.object({
  id: text,
  name: text,
  state: z.enum(["indexing", "ready", "failed"]),
  error: maybe,
  collectedAt: time.nullable(),
  cluster: z.object({ id: maybe, version: maybe, platform: maybe, networkType: maybe }),
  counts: z.object({ nodes: whole, pods: whole, operators: whole, events: whole, logLines: whole }),
  problems: z.array(z.object({ path: text, reason: text })),
  siblings: z.array(text),
});
const placed = { end: time.nullable(), node: maybe, summary: text, evidence: z.array(evidence) };
const item = z.object({ ...placed, start: time, severity: text, object });
const link = z.object({ ...placed, start: time.nullable(), object: object.nullable(), causedBy: whole.nullable() });
const finding = z.object({
  id: text,
  title: text,
  severity: z.enum(["critical", "warning", "info"]),
  status: z.enum(["active", "resolved"]),
  confidence: z.enum(["high", "medium", "low"]),
  explanation: text,
  nextSteps: z.array(text),
  chain: z.array(link).nonempty(),
  context: z.array(evidence),
});
const logLine = evidence.extend({ time: time.nullable(), level: text, node: maybe });
const difference = z.object({ area: text, subject: text, summary: text, a: maybe, b: maybe });

let api: TestApi;
let id: string;
let other: string;

beforeAll(async () => {
  api = await startApi();
  archive.parse(await api.post(exampleFiles("healthy")));
  id = (await api.upload(exampleFiles("broken"))).id;
  other = (await api.get("/archives")).archives[1].id;
});

const read = (path: string) => api.get(path.replace("{id}", id).replace("{other}", other));

test.each([
  ["/archives?limit=5000", z.object({ archives: z.array(archive).nonempty(), next: maybe })],
  ["/archives/{id}", archive],
  ["/archives/{id}/timeline?limit=5000", z.object({ total: whole, items: z.array(item).nonempty(), next: maybe })],
  ["/archives/{id}/findings", z.object({ findings: z.array(finding).nonempty() })],
  ["/archives/{id}/logs?limit=5000", z.object({ total: whole, lines: z.array(logLine).nonempty(), next: maybe })],
  ["/compare?a={id}&b={other}", z.object({ differences: z.array(difference).nonempty() })],
])("GET %s has the promised fields", async (path, schema) => {
  expect(schema.safeParse(await read(path)).error).toBeUndefined();
});

test.each([
  ["timeline", "items"],
  ["logs", "lines"],
])("following `next` through the %s gives each of the %s once", async (route, field) => {
  const all = await read(`/archives/{id}/${route}?limit=5000`);
  expect([all[field].length, all.next]).toEqual([all.total, null]);
  const paged = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page = await read(`/archives/{id}/${route}?limit=${Math.ceil(all.total / 4)}&cursor=${cursor}`);
    paged.push(...page[field]);
    cursor = page.next;
  }
  expect(paged).toEqual(all[field]);
});

test("chains put causes first, and their evidence is a line of a file", async () => {
  for (const { chain } of z.array(finding).parse((await read("/archives/{id}/findings")).findings)) {
    expect(chain[0]!.causedBy).toBeNull();
    for (const [position, { causedBy }] of chain.entries()) expect(causedBy ?? -1).toBeLessThan(position);
    for (const { path, line, text } of chain.flatMap((step) => step.evidence)) {
      const file = await read(`/archives/{id}/file?${new URLSearchParams({ path, line: `${line}`, count: "5000" })}`);
      expect(file).toMatchObject({ path, totalLines: line + file.lines.length - 1 });
      expect(file.lines[0]).toMatchObject({ line, text: expect.stringContaining(text) });
    }
  }
});

test("every answer that needs no further parameter is what OpenAPI says of it", async () => {
  const refused = [];
  for (const { method, path, response } of ROUTES) {
    if (method !== "GET" || !response || /\{(?!id\})/.test(path)) continue;
    const { status, body } = await api.call("GET", `${path.replace("{id}", id)}?a=${id}&b=${other}`);
    if (status === 200) expect(response.safeParse(body).error, path).toBeUndefined();
    else refused.push(status);
  }
  expect(new Set(refused)).toEqual(new Set([400]));
});

test("OpenAPI says what each route answers", () => {
  const silent = ROUTES.filter(({ response, produces, status }) => !response && !produces && status !== 204);
  // These answer in headers alone.
  expect(silent.filter(({ summary }) => !summary.startsWith("tus:"))).toEqual([]);
});
