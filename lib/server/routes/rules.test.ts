import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readSettings } from "../settings";
import {
  type ApiClient,
  eventually,
  smallGather,
  startApi,
  type TestApi,
  temporaryFolder,
  WITH_USERS,
} from "../testing";
import { BACK_ENDS } from "../testing/back-ends";

const rule = (id: string, pattern: string) => `id: ${id}\ntitle: The ${id} fault\nmatch:\n  log: '${pattern}'\n`;

test("a rules folder that does not exist is refused", () => {
  expect(() => readSettings({ GATHERLINE_RULES: "no/such/folder" })).toThrow("GATHERLINE_RULES must be a folder");
});

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    let ana: ApiClient;
    let ben: ApiClient;
    let open: string;
    let secret: string;
    const titles = async (id: string) =>
      (await ana.get(`/archives/${id}/findings`)).findings.map(({ title }: any) => title).sort();

    beforeAll(async () => {
      const folder = await temporaryFolder();
      await mkdir(join(folder, "storage"));
      await writeFile(join(folder, "storage", "lock.yml"), `\uFEFF${rule("lock", "lock (?<file>\\S+) held")}`);
      await writeFile(join(folder, "bad.yaml"), `${rule("bad", "(")}---\n${rule("vast", "\\pL{1000}")}`);
      api = await startApi({ ...(await backEnd.settings()), ...WITH_USERS, GATHERLINE_RULES: folder });
      [ana, ben] = [await api.signIn("ana"), await api.signIn("ben")];
      open = (await ana.upload(smallGather("maple", "lock /a held, queue 7 is full"))).id;
      secret = (await ana.upload(smallGather("birch", "lock /b held, queue 9 is full"))).id;
      await ana.json("PATCH", `/archives/${secret}`, { access: { visibility: "restricted" } });
    });

    test("the folder's good rules are used, and its bad one is reported with its line", async () => {
      expect(await titles(open)).toEqual(["The lock fault"]);
      expect(await ben.get("/rules")).toMatchObject({
        rules: [{ id: "lock", file: "storage/lock.yml", canEdit: false }],
        problems: [
          { file: "bad.yaml", line: 4 },
          { line: 9, message: expect.stringContaining("too large") },
        ],
      });
      expect(api.logged.join("")).toContain("bad.yaml:4");
    });

    test("a line's draft is previewed on the archives that the user may see, and on no other", async () => {
      const [{ path, line }] = (await ben.get(`/archives/${open}/logs?q=queue`)).lines;
      const { text } = await ben.get(`/archives/${open}/rule-draft?${new URLSearchParams({ path, line })}`);
      const preview = (user: ApiClient) => user.json("POST", "/rule-preview", { text, archive: open });
      const here = { id: open, count: 1, matches: [{ evidence: { path, line } }] };
      expect(await preview(ben)).toMatchObject({ problems: [], archives: [here], next: null });
      expect((await preview(ana)).archives).toMatchObject([here, { id: secret, count: 1 }]);
    });

    test("a saved rule has its author, is applied to archives that are there, and is exported and imported", async () => {
      await ana.json("DELETE", `/archives/${secret}`);
      const text = `${rule("queue", "queue \\d+ is full")}---\n${rule("lock", "mine")}`;
      expect(await ben.json("POST", "/rules", { text })).toMatchObject({ saved: ["queue"], problems: [{ line: 6 }] });
      await eventually(async () => (await titles(open)).length === 2);
      expect(await titles(open)).toEqual(["The lock fault", "The queue fault"]);

      const other = { text: rule("queue", "other"), replace: true };
      expect((await ana.json("POST", "/rules", other)).problems[0].message).toContain("taken by a rule of ben");
      expect((await ana.call("DELETE", "/rules/queue")).status).toBe(403);
      expect(await ben.json("PUT", "/rules/queue", { text: rule("queue", "[") })).toMatchObject({
        saved: [],
        problems: [{ line: 4 }],
      });
      await ben.json("PUT", "/rules/queue", { text: rule("backlog", "queue \\d+ is full") });
      const { rules } = await ana.get("/rules");
      expect(rules).toMatchObject([{ id: "lock" }, { id: "backlog", author: "ben", canEdit: false }]);

      const exported = (await ana.call("GET", "/rules.yaml")).body;
      await ben.json("DELETE", "/rules/backlog");
      await eventually(async () => (await titles(open)).length === 1);
      expect(await ana.json("POST", "/rules", { text: exported })).toEqual({ saved: ["backlog"], problems: [] });
      expect((await ana.get("/rules")).rules[1].text).toBe(rules[1].text);
    });
  });
}
