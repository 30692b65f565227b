import { beforeAll, describe, expect, test } from "vitest";
import { type ApiClient, eventually, smallGather, startApi, type TestApi, WITH_USERS } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";
import { storedFiles } from "../testing/stored";

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    let ana: ApiClient;
    beforeAll(async () => {
      api = await startApi({ ...(await backEnd.settings()), ...WITH_USERS });
      ana = await api.signIn("ana");
    });
    const isStored = async ({ id }: { id: string }) =>
      (await storedFiles(api.environment)).some((file) => file.includes(id));

    test("another cluster's file, added by mistake, moves to its own archive, and each original goes with its own", async () => {
      const {
        id,
        uploads: [original],
      } = await ana.upload(smallGather("maple"), "maple.tar");
      await ana.post(smallGather("birch"), "birch.tar", `/archives/${id}/uploads`);
      const first = await ana.settled(id);
      const second = await ana.settled(first.siblings[0]!);
      expect(first.uploads).toMatchObject([{ name: "maple.tar", sharedWith: [] }]);
      expect(second).toMatchObject({ state: "ready", uploads: [{ name: "birch.tar", sharedWith: [] }] });
      expect((await ana.get(`/archives/${second.id}/logs?q=hello`)).lines).toMatchObject([
        { path: expect.stringMatching(/^birch.tar\//) },
      ]);

      await ana.json("DELETE", `/archives/${second.id}`);
      expect([await isStored(original!), await isStored(second.uploads[0]!)]).toEqual([true, false]);
      await ana.post(smallGather("birch"), "birch.tar", `/archives/${id}/uploads`);
      const [again] = (await ana.settled(id)).siblings;
      await ana.json("DELETE", `/archives/${id}`);
      expect(await isStored(original!)).toBe(false);
      expect((await ana.call("GET", `/archives/${again}/original?upload=${original!.id}`)).status).toBe(404);
      expect(await ana.settled(again!)).toMatchObject({ state: "ready", counts: { nodes: 1 } });
    });

    test("a file with two clusters says who else keeps it, and goes when they are deleted together", async () => {
      const { id, siblings, uploads } = await ana.upload({ ...smallGather("oak"), ...smallGather("elm") });
      expect(uploads).toMatchObject([{ sharedWith: siblings }]);
      await ana.json("DELETE", `/archives/${id}?sharing=true`);
      expect((await ana.call("GET", `/archives/${siblings[0]}`)).status).toBe(404);
      expect(await isStored(uploads[0]!)).toBe(false);
    });

    test("a file is taken out by whoever may, and the others' lines keep their paths", async () => {
      const ben = await api.signIn("ben");
      const { id } = await ana.upload(smallGather("ash"));
      const log = { "logs/cart.log": "2025-03-04T10:00:00Z ERROR out of wheels\n" };
      await ben.post(log, "more.tar", `/archives/${id}/uploads`);
      const { uploads, revision } = await ben.settled(id);
      const remove = (user: ApiClient, at: number) =>
        user.call("DELETE", `/archives/${id}/original?upload=${uploads[at]!.id}`);
      expect(uploads.map(({ canRemove }) => canRemove)).toEqual([false, true]);
      expect([(await remove(ben, 0)).status, (await remove(ana, 0)).status]).toEqual([403, 204]);
      expect(await isStored(uploads[0]!)).toBe(false);
      await eventually(async () => (await ana.settled(id)).revision !== revision);
      expect((await ana.get(`/archives/${id}/logs`)).lines).toMatchObject([{ path: "more.tar/logs/cart.log" }]);
      expect((await remove(ben, 1)).body.error.message).toContain("only file");
      expect(await ana.get(`/archives/${id}`)).toMatchObject({ state: "ready", uploads: [{ name: "more.tar" }] });
    });
  });
}
