import { beforeAll, describe, expect, test } from "vitest";
import { exampleFiles } from "../../scenario";
import { type ApiClient, startApi, WITH_USERS } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";

const MOMENT = { type: "moment", time: "2025-03-04T09:00:00.000123Z" };

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let ana: ApiClient;
    let ben: ApiClient;
    let id: string;
    beforeAll(async () => {
      const api = await startApi({ ...(await backEnd.settings()), ...WITH_USERS });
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
      [{ text: " ", anchor: MOMENT }, "text"],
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

    test.each(["https://example.com/a/x", "//example.com/a/x", "/\\example.com", "/.//example.com", "/signin"])(
      "no link leads to %s",
      async (view) => expect((await ana.call("POST", "/links", { view })).status).toBe(400),
    );
  });
}
