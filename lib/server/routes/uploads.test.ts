import { createHash } from "node:crypto";
import { beforeAll, describe, expect, test } from "vitest";
import { Housekeeper } from "../housekeeping";
import { eventually, jobScript, smallGather, startApi, type TestApi, tarOf } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";
import { storedFiles } from "../testing/stored";
import { beginUpload, requestUpload, unfinishedBody } from "../testing/tus";

const bytes = await tarOf(smallGather());
const sha256 = createHash("sha256").update(bytes).digest("hex");
const WHOLE = { state: "ready", counts: { nodes: 1, pods: 1 }, problems: [], uploads: [{ sha256, complete: true }] };

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    beforeAll(async () => {
      api = await startApi(await backEnd.settings());
    });
    const isStored = async (path: string) =>
      (await storedFiles(api.environment)).some((file) => file.includes(path.split("/").at(-1)!));

    test("chunks make one archive, which shows how far it has come", async () => {
      const upload = await beginUpload(api, bytes.length, { name: "Köln prod", caseNumber: "77" });
      expect((await upload.send(0, bytes.subarray(0, 1000))).headers.get("upload-offset")).toBe("1000");
      expect(await api.get(`/archives/${upload.archiveId}`)).toMatchObject({
        name: "Köln prod",
        caseNumber: "77",
        state: "indexing",
        progress: { phase: "uploading", receivedBytes: 1000, totalBytes: bytes.length },
      });
      expect((await api.call("GET", `/archives/${upload.archiveId}/coverage`)).body.error.code).toBe(
        "archive_indexing",
      );
      expect((await upload.send(999, bytes.subarray(999))).status).toBe(409);
      expect((await upload.send(1000, bytes.subarray(1000))).status).toBe(204);
      expect(await api.settled(upload.archiveId)).toMatchObject(WHOLE);
      expect(await upload.offset()).toBe(bytes.length);
    });

    test("answers carry the headers that tus requires, and a POST may stand for another method", async () => {
      const { path, offset } = await beginUpload(api, bytes.length);
      const tus = { "Tus-Resumable": "1.0.0" };
      const outdated = await api.fetch(path, { method: "HEAD", headers: { "Tus-Resumable": "0.2.2" } });
      expect([outdated.status, outdated.headers.get("tus-version")]).toEqual([412, "1.0.0"]);
      const known = await api.fetch(path, { method: "HEAD", headers: tus });
      expect(known.headers.get("upload-metadata")).toBe(`filename ${btoa("gather.tar")}`);
      const post = (method: string, body?: Uint8Array<ArrayBuffer>) => {
        const chunk = { "Upload-Offset": "0", "Content-Type": "application/offset+octet-stream" };
        return api.fetch(path, {
          method: "POST",
          body,
          headers: { ...tus, ...chunk, "X-HTTP-Method-Override": method },
        });
      };
      expect((await post("PATCH", new Uint8Array(bytes.subarray(0, 700)))).status).toBe(204);
      expect(await offset()).toBe(700);
      expect((await post("DELETE")).status).toBe(204);
      const gone = await post("DELETE");
      expect([gone.status, gone.headers.get("tus-resumable")]).toEqual([404, "1.0.0"]);
    });

    test.each(["breaks", "hangs"] as const)("after a connection that %s it continues where it stopped", async (how) => {
      const upload = await beginUpload(api, bytes.length);
      const { body, taken } = unfinishedBody(bytes.subarray(0, 3000), how);
      const dropped = upload.send(0, body);
      await taken;
      expect(await upload.offset()).toBe(3000);
      expect((await dropped).ok).toBe(false);
      await upload.send(3000, bytes.subarray(3000));
      expect(await api.settled(upload.archiveId)).toMatchObject(WHOLE);
    });

    test("after a restart it continues where it stopped", async () => {
      const before = await startApi(await backEnd.settings());
      const upload = await beginUpload(before, bytes.length);
      await upload.send(0, bytes.subarray(0, 2000));
      await before.stop();
      const after = await startApi(before.environment);
      expect(await upload.offset(after)).toBe(2000);
      await upload.send(2000, bytes.subarray(2000), after);
      expect(await after.settled(upload.archiveId)).toMatchObject(WHOLE);
      await after.stop();
    });

    test("an upload that stalls holds no other up", async () => {
      const stalled = await beginUpload(api, bytes.length);
      await stalled.send(0, bytes.subarray(0, 600));
      expect(await api.upload(bytes)).toMatchObject(WHOLE);
      await stalled.terminate();
    });

    test.each(["terminate", "cancel", "expire"])("%s removes an unfinished upload with its archive", async (how) => {
      const upload = await beginUpload(api, bytes.length);
      await upload.send(0, bytes.subarray(0, 1000));
      expect(await isStored(upload.path)).toBe(true);
      if (how === "terminate") await upload.terminate();
      if (how === "cancel") await api.json("POST", `/archives/${upload.archiveId}/cancel`);
      if (how === "expire") {
        await api.services.catalogue
          .updateTable("uploads")
          .set({ updated_at: Date.now() - 25 * 3_600_000 })
          .execute();
        await new Housekeeper(api.services).tidy();
      }
      expect((await upload.send(1000, bytes.subarray(1000))).status).toBe(404);
      expect((await api.call("GET", `/archives/${upload.archiveId}`)).status).toBe(404);
      expect(await isStored(upload.path)).toBe(false);
    });

    test("an archive stays in service while a file is added, and when that is given up", async () => {
      const archive = await api.upload(smallGather("extended"));
      const upload = await beginUpload(api, 2000, { archive: archive.id, filename: "more.log" });
      await upload.send(0, Buffer.alloc(1000, "line\n"));
      expect(await api.get(`/archives/${archive.id}`)).toMatchObject({ state: "ready", revision: archive.revision });
      await api.json("POST", `/archives/${archive.id}/cancel`);
      expect(await api.get(`/archives/${archive.id}`)).toEqual(archive);
    });

    test("a plain upload that breaks off leaves nothing", async () => {
      const { body } = unfinishedBody(bytes.subarray(0, 3000), "breaks");
      expect((await api.fetch("/archives?name=broken-off", { method: "POST", body })).ok).toBe(false);
      expect((await api.get("/archives?q=broken-off")).archives).toEqual([]);
    });

    test("malformed requests are told what to send", async () => {
      expect((await requestUpload(api, 21e9)).status).toBe(413);
      expect((await requestUpload(api, -1)).status).toBe(400);
      expect((await requestUpload(api, 10, { archive: "none" })).status).toBe(404);
      expect((await api.fetch("/uploads", { method: "POST" })).status).toBe(412);
      expect((await api.fetch("/archives", { method: "POST", body: new FormData() })).status).toBe(415);
      const upload = await beginUpload(api, 10);
      expect((await upload.send(0, Buffer.alloc(11))).status).toBe(400);
      await upload.terminate();
    });
  });
}

describe("while an upload is still arriving", () => {
  test("indexing has begun", async () => {
    const api = await startApi();
    const upload = await beginUpload(api, bytes.length + 1);
    await upload.send(0, bytes);
    const read = async () => (await api.get(`/archives/${upload.archiveId}`)).progress?.readBytes > 0;
    await eventually(read);
    expect((await api.get(`/archives/${upload.archiveId}`)).state).toBe("indexing");
    await upload.send(bytes.length, Buffer.alloc(1));
    expect(await api.settled(upload.archiveId)).toMatchObject({ state: "ready", counts: { nodes: 1 } });
    expect(api.logged.filter((line) => line.includes("job started"))).toHaveLength(1);
  });

  test("a process that has indexed one upload takes the next, and waits for the rest of it", async () => {
    const api = await startApi({ GATHERLINE_LOG_LEVEL: "debug" }, await jobScript());
    const pids = () => api.logged.filter((line) => line.includes("job started")).map((line) => JSON.parse(line).jobPid);
    await api.upload(bytes);
    await eventually(() => /job ended.*job process waiting/s.test(api.logged.join("")));
    const upload = await beginUpload(api, bytes.length);
    await upload.send(0, bytes.subarray(0, 1024));
    await eventually(() => pids().length > 1);
    await upload.send(1024, bytes.subarray(1024));
    expect(await api.settled(upload.archiveId)).toMatchObject({ state: "ready", counts: { nodes: 1, pods: 1 } });
    expect(pids()).toEqual([pids()[0], pids()[0]]);
  });

  test("a limit already refuses it", async () => {
    const api = await startApi({ GATHERLINE_MAX_UNPACKED_BYTES: "100kB" });
    const large = await tarOf({ "a.log": "line\n".repeat(1e6) });
    const upload = await beginUpload(api, large.length);
    await upload.send(0, large.subarray(0, 3e6));
    expect((await api.settled(upload.archiveId)).state).toBe("failed");
    const refusal = await upload.send(3e6, large.subarray(3e6));
    expect([refusal.status, await refusal.text()]).toEqual([
      422,
      expect.stringContaining("GATHERLINE_MAX_UNPACKED_BYTES"),
    ]);
    await eventually(async () => (await storedFiles(api.environment)).length === 0);
  });
});
