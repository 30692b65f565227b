import { beforeAll, describe, expect, test } from "vitest";
import { type ApiClient, smallGather, startApi, type TestApi, WITH_USERS } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    const create = (user: ApiClient, name = "laptop") => user.json("POST", "/tokens", { name, days: 7 });
    const bearing = ({ secret }: { secret: string }) => api.withHeaders({ Authorization: `Bearer ${secret}` });
    const statusOf = async (user: ApiClient, path = "/session") => (await user.call("GET", path)).status;

    beforeAll(async () => {
      const roles = { GATHERLINE_ADMINS: "root", GATHERLINE_TOKEN: "for-scripts" };
      api = await startApi({ ...(await backEnd.settings()), ...WITH_USERS, ...roles });
    });

    test("a token has its user's access and no more, and loses a group with them", async () => {
      const owner = await api.signIn("owner");
      const { id } = await owner.upload(smallGather());
      await owner.json("PATCH", `/archives/${id}`, { access: { visibility: "restricted", groups: ["cleared"] } });
      const member = bearing(await create(await api.signIn("member", ["cleared"])));
      const stranger = bearing(await create(await api.signIn("stranger")));
      const pods = `/archives/${id}/k8s/api/v1/pods`;
      expect((await member.get("/session")).user).toMatchObject({ login: "member", admin: false });
      expect([await statusOf(member, pods), await statusOf(stranger, pods)]).toEqual([200, 404]);
      expect((await member.call("DELETE", `/archives/${id}`)).status).toBe(403);
      await api.signIn("member", []);
      expect(await statusOf(member, pods)).toBe(404);
    });

    test("its secret is shown once, and neither stored nor logged", async () => {
      const user = await api.signIn("careful");
      const { secret, ...token } = await create(user);
      expect(Math.round((Date.parse(token.expiresAt) - Date.parse(token.createdAt)) / 86_400_000)).toBe(7);
      await bearing({ secret }).get("/session");
      expect((await user.get("/tokens")).tokens).toEqual([{ ...token, lastUsedAt: expect.any(String) }]);
      const rows = await api.services.catalogue.selectFrom("tokens").selectAll().execute();
      expect(JSON.stringify([rows, api.logged])).not.toContain(secret.slice(-20));
    });

    test("it ends when it expires, or when its owner or an admin revokes it", async () => {
      const [user, other, admin] = [await api.signIn("leaver"), await api.signIn("other"), await api.signIn("root")];
      const [own, taken, old] = [await create(user), await create(user), await create(user)];
      expect((await other.call("DELETE", `/tokens/${own.id}`)).status).toBe(404);
      expect([(await other.get("/tokens")).tokens, await statusOf(other, "/tokens?all=true")]).toEqual([[], 403]);
      expect((await admin.get("/tokens?all=true")).tokens).toContainEqual(expect.objectContaining({ id: taken.id }));
      for (const token of [own, taken, old]) expect(await statusOf(bearing(token))).toBe(200);
      await user.json("DELETE", `/tokens/${own.id}`);
      await admin.json("DELETE", `/tokens/${taken.id}`);
      await api.services.catalogue.updateTable("tokens").set({ expires_at: 1 }).where("id", "=", old.id).execute();
      for (const token of [own, taken, old]) expect(await statusOf(bearing(token))).toBe(401);
      expect((await user.get("/tokens")).tokens).toEqual([]);
    });

    test("no token makes another, and none lasts for ever", async () => {
      const user = await api.signIn("eager");
      for (const script of [bearing(await create(user)), bearing({ secret: "for-scripts" })]) {
        expect((await script.call("POST", "/tokens", { name: "more" })).status).toBe(403);
      }
      for (const body of [{ name: "long", days: 91 }, { name: "" }]) {
        expect((await user.call("POST", "/tokens", body)).status).toBe(400);
      }
    });
  });
}
