import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { archiveDetailsSchema } from "../../model/api";
import { openLocalPath } from "../archives/local-paths";
import { filesUnder } from "../storage/files";
import { eventually, smallGather, startApi, type TestApi, tarOf, temporaryFolder } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";
import { storedFiles } from "../testing/stored";

const JOURNAL = Buffer.from("Mar 04 09:00:00 maple-worker-0 kubelet[900]: late addition\n");

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    beforeAll(async () => {
      api = await startApi(await backEnd.settings());
    });
    const lineWith = async (id: string, words: string) => (await api.get(`/archives/${id}/logs?q=${words}`)).lines[0];

    test("an upload is indexed, can be renamed, and survives a restart", async () => {
      const first = await startApi(await backEnd.settings());
      const bytes = gzipSync(await tarOf(smallGather()));
      const archive = await first.upload(bytes, "case 1.tar.gz");
      expect(archiveDetailsSchema.parse(archive)).toEqual(archive);
      expect(archive).toMatchObject({
        name: "case 1.tar.gz",
        error: null,
        counts: { nodes: 1, pods: 1 },
        progress: null,
      });
      await first.json("PATCH", `/archives/${archive.id}`, { name: "<b>prod</b>", caseNumber: "0421" });
      await first.stop();

      const second = await startApi(first.environment);
      expect(await second.get("/archives")).toEqual({
        archives: [{ ...archive, name: "<b>prod</b>", caseNumber: "0421" }],
        next: null,
      });
      const original = await second.fetch(`/archives/${archive.id}/original`);
      expect(Buffer.from(await original.arrayBuffer())).toEqual(bytes);
      expect((await second.get(`/archives/${archive.id}/coverage`)).manifest.counts).toEqual(archive.counts);
      await second.stop();
    });

    test("the list is paged newest first, and can be searched", async () => {
      const posted = [];
      for (const name of ["paged-a", "paged-b", "paged-c"]) posted.push(await api.post(JOURNAL, name));
      const first = await api.get("/archives?q=PAGED&limit=2");
      const second = await api.get(`/archives?q=PAGED&limit=2&cursor=${first.next}`);
      expect([...first.archives, ...second.archives].map(({ name }) => name)).toEqual([
        "paged-c",
        "paged-b",
        "paged-a",
      ]);
      expect(second.next).toBeNull();
      for (const { id } of posted) await api.json("DELETE", `/archives/${id}`);
    });

    test("a file that is no archive fails with the reason, and its bytes are not kept", async () => {
      const posted = await api.post(Buffer.from("%PDF-1.7\n\0\0\0binary"), "report.pdf");
      const { id, ...archive } = await api.settled(posted.id);
      expect(archive).toMatchObject({
        state: "failed",
        error: expect.stringContaining("PDF"),
        canRetry: false,
        uploads: [],
      });
      expect(await api.call("GET", `/archives/${id}/coverage`)).toMatchObject({
        status: 409,
        body: { error: { code: "archive_failed", message: expect.stringContaining("PDF") } },
      });
      expect((await api.call("POST", `/archives/${id}/retry`)).status).toBe(409);
    });

    test("the same bytes again are a new archive that names the first", async () => {
      const first = await api.upload(smallGather("twice"));
      const second = await api.post(smallGather("twice"));
      expect([first.duplicateOf, second.duplicateOf]).toEqual([null, first.id]);
      await api.json("DELETE", `/archives/${first.id}`);
      expect(await api.settled(second.id)).toMatchObject({ state: "ready", duplicateOf: null });
    });

    test("added files and zone corrections keep the id, the paths, the notes and the links", async () => {
      const { id, revision } = await api.upload(smallGather());
      const line = await lineWith(id, "hello");
      const note = await api.json("POST", `/archives/${id}/notes`, { text: "see", anchor: { type: "line", ...line } });
      const link = await api.json("POST", "/links", { view: `/a/${id}/logs?q=hello` });

      expect((await api.post(JOURNAL, "journal.log", `/archives/${id}/uploads`)).id).toBe(id);
      const extended = await api.settled(id);
      expect(extended.revision).not.toBe(revision);
      expect(extended.uploads.map(({ name }) => name)).toEqual(["gather.tar", "journal.log"]);
      expect(await lineWith(id, "hello")).toEqual(line);
      const assumed = Date.parse((await lineWith(id, "addition")).time);

      await api.json("PATCH", `/archives/${id}`, { zones: [{ path: "journal.log", offsetMinutes: 120 }] });
      await api.settled(id);
      expect(Date.parse((await lineWith(id, "addition")).time)).toBe(assumed - 2 * 3_600_000);
      expect(await api.get(`/archives/${id}/notes`)).toEqual({ next: null, notes: [note] });
      expect((await api.fetchRoot(link.path)).headers.get("location")).toBe(link.view);
    });

    test("each cluster of an upload becomes an archive, and the original stays until the last is deleted", async () => {
      const { id, siblings, uploads } = await api.upload({ ...smallGather("maple"), ...smallGather("birch") });
      expect(siblings).toHaveLength(1);
      const [first, second] = [await api.settled(id), await api.settled(siblings[0]!)];
      expect(second).toMatchObject({ state: "ready", siblings: [id], counts: { nodes: 1 } });
      expect(second.cluster.id).not.toBe(first.cluster.id);

      const isStored = async () => (await storedFiles(api.environment)).some((file) => file.includes(uploads[0]!.id));
      await api.json("DELETE", `/archives/${second.id}`);
      await api.json("POST", `/archives/${id}/retry`);
      expect(await api.settled(id)).toMatchObject({ state: "ready", siblings: [], cluster: first.cluster });
      expect(await isStored()).toBe(true);
      await api.json("DELETE", `/archives/${id}`);
      expect(await isStored()).toBe(false);
    });

    test("deleting removes every byte, of older indexes and of notes too", async () => {
      const own = await startApi(await backEnd.settings());
      const { id } = await own.upload(smallGather());
      const anchor = { type: "moment", time: "2025-03-04T08:00:00Z" };
      await own.json("POST", `/archives/${id}/notes`, { text: "the customer's secret plan", anchor });
      await own.json("POST", `/archives/${id}/retry`);
      await own.settled(id);
      await own.get(`/archives/${id}/coverage`);
      expect(await storedFiles(own.environment)).not.toEqual([]);

      expect((await own.call("DELETE", `/archives/${id}`)).status).toBe(204);
      expect(await storedFiles(own.environment)).toEqual([]);
      expect((await own.call("GET", `/archives/${id}`)).status).toBe(404);
      for (const file of await filesUnder(own.dataDir)) {
        expect(await readFile(join(own.dataDir, file), "latin1")).not.toContain("secret plan");
      }
      await own.stop();
    });

    test("limits refuse by the name of their setting, and leave nothing", async () => {
      const limits = { GATHERLINE_MAX_UPLOAD_BYTES: "100kB", GATHERLINE_MAX_UNPACKED_BYTES: "1MB" };
      const own = await startApi({ ...(await backEnd.settings()), ...limits });
      await expect(own.post(Buffer.alloc(100_001))).rejects.toThrow(/413.*GATHERLINE_MAX_UPLOAD_BYTES/);
      await expect(own.post(Buffer.alloc(0))).rejects.toThrow(/400.*empty/);
      expect((await own.get("/archives")).archives).toEqual([]);

      const bomb = await own.post(gzipSync(await tarOf({ "a.log": "x\n".repeat(2e6) })));
      expect((await own.settled(bomb.id)).error).toContain("GATHERLINE_MAX_UNPACKED_BYTES");
      await eventually(async () => (await storedFiles(own.environment)).length === 0);
      await own.stop();
    });
  });
}

test("the example is made once, marked synthetic, and indexed like any upload", async () => {
  const api = await startApi();
  const [first, second] = await Promise.all([api.json("POST", "/examples"), api.json("POST", "/examples")]);
  expect([second.broken.id, second.healthy.id]).toEqual([first.broken.id, first.healthy.id]);
  for (const { id } of [first.broken, first.healthy]) {
    expect(await api.settled(id)).toMatchObject({ state: "ready", synthetic: true, counts: { nodes: 6 } });
  }
});

test("a local path is read in place, indexed again when it changes, and never deleted", async () => {
  const api = await startApi();
  const folder = await temporaryFolder();
  const pod = (name: string) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\n  namespace: shop\n`;
  await writeFile(join(folder, "a.yaml"), pod("a"));
  const id = await openLocalPath(api.services, folder);
  const { revision } = await api.settled(id);
  expect(await api.settled(await openLocalPath(api.services, folder))).toMatchObject({
    id,
    revision,
    counts: { pods: 1 },
  });

  await writeFile(join(folder, "b.yaml"), pod("b"));
  expect(await api.settled(await openLocalPath(api.services, folder))).toMatchObject({ id, counts: { pods: 2 } });
  await api.json("DELETE", `/archives/${id}`);
  expect(await filesUnder(folder)).toEqual(["a.yaml", "b.yaml"]);
});
