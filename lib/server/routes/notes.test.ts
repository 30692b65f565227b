import { beforeAll, describe, expect, test } from "vitest";
import { exampleFiles } from "../../scenario";
import { tokenIdentity } from "../auth/users";
import { type ApiClient, smallGather, startApi, type TestApi, WITH_USERS } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";

const MOMENT = { type: "moment", time: "2025-03-04T09:00:00.000123Z" };

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    let ana: ApiClient;
    let ben: ApiClient;
    let id: string;
    beforeAll(async () => {
      api = await startApi({ ...(await backEnd.settings()), ...WITH_USERS, GATHERLINE_ADMINS: "root" });
      [ana, ben] = [await api.signIn("ana"), await api.signIn("ben")];
      id = (await ana.upload(exampleFiles("broken"))).id;
    });

    test.each([
      MOMENT,
      { type: "range", from: "2025-03-04T09:00:00Z", to: "2025-03-04T09:00:00.500Z" },
      { type: "line", path: "a/b.log", line: 7, text: "nul \0 and '; DROP TABLE notes", time: null },
      { type: "finding", findingId: "f1", time: null },
    ])("a note on a $type reaches colleagues with its author", async (anchor) => {
      const note = await ana.json("POST", `/archives/${id}/notes`, {
        text: "<b>why</b>\n?",
        anchor,
        view: `/a/${id}?q=1`,
      });
      expect(note).toMatchObject({ text: "<b>why</b>\n?", anchor, author: "ana", canEdit: true });
      expect((await ben.get(`/archives/${id}/notes`)).notes).toContainEqual({
        ...note,
        canEdit: false,
        canDelete: false,
      });
    });

    test("only its author changes or deletes a note", async () => {
      const note = await ben.json("POST", `/archives/${id}/notes`, { text: "first", anchor: MOMENT });
      const path = `/archives/${id}/notes/${note.id}`;
      expect((await ana.call("PATCH", path, { text: "mine" })).status).toBe(403);
      expect((await ana.call("DELETE", path)).status).toBe(403);
      expect(await ben.json("PATCH", path, { text: "second" })).toMatchObject({ text: "second", author: "ben" });
      expect((await ben.call("DELETE", path)).status).toBe(204);
      expect((await ben.call("DELETE", path)).status).toBe(404);
    });

    test.each([
      [{ text: " ", anchor: MOMENT }, "text: a note cannot be blank"],
      [{ text: "x", anchor: { type: "moment", time: "noon" } }, "RFC 3339"],
      [{ text: "x", anchor: { type: "range", from: "2025-03-05T00:00:00Z", to: "2025-03-04T00:00:00Z" } }, "after"],
      [{ text: "x", anchor: MOMENT, view: "javascript:alert(1)" }, "view"],
    ])("a malformed note is refused with the field at fault", async (note, words) => {
      const { status, body } = await ana.call("POST", `/archives/${id}/notes`, note);
      expect([status, body.error.message]).toEqual([400, expect.stringContaining(words)]);
    });

    test("a finding has one verdict, the latest", async () => {
      const [finding] = (await ana.get(`/archives/${id}/findings`)).findings;
      const path = `/archives/${id}/verdicts/${encodeURIComponent(finding.id)}`;
      await ana.json("PUT", path, { verdict: "confirmed" });
      await ben.json("PUT", path, { verdict: "dismissed" });
      expect((await ana.get(`/archives/${id}/verdicts`)).verdicts).toMatchObject([
        { findingId: finding.id, verdict: "dismissed", author: "ben" },
      ]);
      await ana.json("DELETE", path);
      expect((await ana.get(`/archives/${id}/verdicts`)).verdicts).toEqual([]);
      expect((await ana.call("PUT", `/archives/${id}/verdicts/none`, { verdict: "confirmed" })).status).toBe(404);
    });

    test("a short link leads a colleague to the exact view, and the same view gets the same link", async () => {
      const view = `/a/${id}/logs?q=no+route%20to&node=a&node=b&line=12`;
      const link = await ana.json("POST", "/links", { view });
      expect((await ben.fetchRoot(link.path)).headers.get("location")).toBe(view);
      expect(await ana.json("POST", "/links", { view })).toEqual(link);
      const titled = await ana.json("POST", "/links", { view, title: "First error" });
      expect(await ben.get(`/archives/${id}/links`)).toEqual({ links: [{ ...titled, canEdit: false }] });
    });

    test("a titled link is renamed and taken off the list by its author, and still works", async () => {
      const link = await ben.json("POST", "/links", { view: `/a/${id}/files`, title: "Frist" });
      const retitle = (user: ApiClient, title: string | null) => user.call("PATCH", `/links/${link.code}`, { title });
      const titles = async () => (await ana.get(`/archives/${id}/links`)).links.map(({ title }: any) => title);
      expect((await retitle(await api.signIn("cleo"), "Mine")).status).toBe(403);
      await retitle(ben, "First");
      expect(await titles()).toContain("First");
      await retitle(ben, null);
      expect(await titles()).not.toContain("First");
      expect((await ana.fetchRoot(link.path)).headers.get("location")).toBe(link.view);
    });

    test.each(["markdown", "html"])(
      "a note in a %s report has its secrets masked and its indentation",
      async (format) => {
        const token = `sha256~${"aB3dE6gH9j".repeat(4)}xyz`;
        const anchor = { type: "line", path: "a.log", line: 1, text: `Authorization: Bearer ${token}` };
        const text = `  spec:\n    replicas: 3\noc login --token=${token}`;
        await ana.json("POST", `/archives/${id}/notes`, { text, anchor });
        const { body } = await ana.call("GET", `/archives/${id}/report?format=${format}`);
        expect(body).toContain(`${format === "html" ? "<pre>" : "```\n"}  spec:\n    replicas: 3\noc login`);
        expect(body).not.toContain(token.slice(8));
      },
    );

    test("an admin's change to a note is credited to the admin", async () => {
      const note = await ben.json("POST", `/archives/${id}/notes`, { text: "first", anchor: MOMENT });
      const changed = await (await api.signIn("root")).json("PATCH", `/archives/${id}/notes/${note.id}`, {
        text: "tidied",
      });
      expect(changed).toMatchObject({ author: "ben", editedBy: "root" });
    });

    test.each(["https://example.com/a/x", "//example.com/a/x", "/\\example.com", "/.//example.com", "/signin"])(
      "no link leads to %s",
      async (view) => expect((await ana.call("POST", "/links", { view })).status).toBe(400),
    );
  });
}

test("of those who share one token, nobody can rewrite another's note", async () => {
  const api = await startApi({ GATHERLINE_TOKEN: "for-the-whole-team" });
  const signIn = async (name: string) =>
    api.withHeaders({ Cookie: (await api.services.sessions.begin(tokenIdentity(name))).split(";")[0]! });
  const [ana, ben] = [await signIn("Ana"), await signIn("Ben")];
  const notes = `/archives/${(await ana.post(smallGather())).id}/notes`;
  const { id } = await ana.json("POST", notes, { text: "mine", anchor: MOMENT });
  expect((await ben.call("PATCH", `${notes}/${id}`, { text: "not mine" })).status).toBe(403);
  expect(await (await signIn("ana")).json("PATCH", `${notes}/${id}`, { text: "again" })).toMatchObject({
    editedBy: null,
  });
});
