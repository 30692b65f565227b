import { describe, expect, test } from "vitest";
import { smallGather, startApi } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    test("no list grows with an archive's problems or notes", async () => {
      const api = await startApi(await backEnd.settings());
      const damaged = Array.from({ length: 30 }, (_, n) => [
        `broken-${n}.yaml`,
        "apiVersion: v1\nkind: Pod\nmetadata: [\n",
      ]);
      const { id, problems } = await api.upload({ ...smallGather(), ...Object.fromEntries(damaged) });
      expect(problems).toHaveLength(30);
      expect((await api.get("/archives")).archives).toMatchObject([
        { problemCount: 30, problems: problems.slice(0, 20) },
      ]);

      const notes = `/archives/${id}/notes`;
      const anchor = { type: "moment", time: "2025-03-04T10:00:00Z" };
      const written: string[] = [];
      for (let n = 0; n < 60; n++)
        written.push((await api.json("POST", notes, { anchor, text: "x".repeat(20_000) })).id);
      const first = await api.get(notes);
      expect(first.notes).toHaveLength(50);
      // Deleting what was read moves nothing that follows.
      await api.json("DELETE", `${notes}/${first.notes[0].id}`);
      const second = await api.get(`${notes}?cursor=${first.next}&limit=9`);
      const third = await api.get(`${notes}?cursor=${second.next}`);
      expect([second.notes.length, third.next]).toEqual([9, null]);
      expect([first, second, third].flatMap((page) => page.notes.map((note: any) => note.id)).sort()).toEqual(
        written.sort(),
      );
      expect((await api.call("GET", `${notes}?cursor=next`)).status).toBe(400);
      await api.stop();
    });
  });
}
