import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { INDEX_FORMAT, OLDEST_SERVED_FORMAT } from "../../model/manifest";
import { updateArchive } from "../catalogue/archives";
import { Housekeeper } from "../housekeeping";
import { jobScript, smallGather, startApi, type TestApi, temporaryFolder } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";
import { storedFiles, withFrozenJob } from "../testing/stored";

const DAY_MS = 86_400_000;
const diskFull = () => Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });

/** The real job, on a disk that has no room for its last file for as long as `marker` exists. */
async function jobOnFullDisk(marker: string) {
  const script = join(dirname(await jobScript()), "full-disk-job.js");
  const source = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    const { writeFile } = fs.promises;
    const isFull = (path) => path.endsWith("manifest.json") && fs.existsSync(${JSON.stringify(marker)});
    fs.promises.writeFile = (path, ...rest) =>
      isFull(String(path)) ? Promise.reject(new Error("ENOSPC: no space left on device")) : writeFile(path, ...rest);
    syncBuiltinESMExports();
    await import("./index-job.js");`;
  await writeFile(script, source);
  return script;
}

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    const start = async (more = {}, script?: string) =>
      startApi({ ...(await backEnd.settings()), GATHERLINE_LOG_LEVEL: "debug", ...more }, script);
    const onlyUploads = async (api: TestApi) =>
      expect((await storedFiles(api.environment)).filter((file) => !file.startsWith("uploads/"))).toEqual([]);

    test("a crashed job fails its own archive alone, and a retry indexes it", async () => {
      const api = await start();
      const { pid, id } = await withFrozenJob(api, () => api.post(smallGather()));
      const queued = await api.post(smallGather("birch"));
      expect(queued.progress?.phase).toBe("queued");
      process.kill(pid, "SIGKILL");
      expect(await api.settled(id)).toMatchObject({
        state: "failed",
        error: expect.stringContaining("crashed"),
        canRetry: true,
      });
      expect((await api.settled(queued.id)).state).toBe("ready");

      await api.json("POST", `/archives/${id}/retry`);
      expect(await api.settled(id)).toMatchObject({ state: "ready", error: null, counts: { nodes: 1 } });
      await api.stop();
    });

    test("the older index answers during a re-index, and stays if that fails", async () => {
      const api = await start();
      const { id, revision } = await api.upload(smallGather());
      const { pid } = await withFrozenJob(api, () => api.json<object>("POST", `/archives/${id}/retry`));
      expect((await api.call("GET", `/archives/${id}/coverage`)).status).toBe(200);
      process.kill(pid, "SIGKILL");
      expect(await api.settled(id)).toMatchObject({
        state: "ready",
        revision,
        reindexError: expect.stringContaining("crashed"),
      });
      await api.stop();
    });

    test("cancelling ends the job and keeps the upload; deleting keeps nothing", async () => {
      const api = await start();
      const { pid, id } = await withFrozenJob(api, () => api.post(smallGather()));
      await api.json("POST", `/archives/${id}/cancel`);
      expect(() => process.kill(pid, 0)).toThrow("ESRCH");
      expect(await api.settled(id)).toMatchObject({
        state: "failed",
        error: expect.stringContaining("cancelled"),
        canRetry: true,
      });
      await onlyUploads(api);

      await withFrozenJob(api, () => api.json<object>("POST", `/archives/${id}/retry`));
      await api.json("DELETE", `/archives/${id}`);
      expect(await storedFiles(api.environment)).toEqual([]);
      await api.stop();
    });

    test("a job that is under way at shutdown is finished after the next start", async () => {
      const before = await start();
      const { id } = await withFrozenJob(before, () => before.post(smallGather()));
      await before.stop();
      await onlyUploads(before);
      const after = await startApi(before.environment);
      expect((await after.settled(id)).state).toBe("ready");
      await after.stop();
    });

    test("a full disk refuses an upload or fails a job, says so, and leaves nothing half-written", async () => {
      const marker = join(await temporaryFolder(), "full");
      await writeFile(marker, "");
      const api = await start({}, await jobOnFullDisk(marker));
      vi.spyOn(api.services.store, "append").mockRejectedValueOnce(diskFull());
      await expect(api.post(smallGather())).rejects.toThrow(/507.*disk is full/);
      expect((await api.get("/archives")).archives).toEqual([]);

      const { id } = await api.post(smallGather());
      expect(await api.settled(id)).toMatchObject({ error: expect.stringContaining("disk is full"), canRetry: true });
      await onlyUploads(api);
      await rm(marker);
      await api.json("POST", `/archives/${id}/retry`);
      expect((await api.settled(id)).state).toBe("ready");
      await api.stop();
    });

    test("an index too old to serve is rebuilt from the original; a newer one is left alone", async () => {
      const before = await start();
      const [old, newer] = [await before.upload(smallGather()), await before.upload(smallGather("birch"))];
      await updateArchive(before.services.catalogue, newer.id, { index_format: INDEX_FORMAT + 1 });
      await updateArchive(before.services.catalogue, old.id, { index_format: OLDEST_SERVED_FORMAT - 1 });
      expect((await before.call("GET", `/archives/${old.id}/coverage`)).status).toBe(409);
      await before.stop();

      const after = await startApi(before.environment);
      const rebuilt = await after.settled(old.id);
      expect(rebuilt).toEqual({ ...old, revision: expect.not.stringMatching(old.revision!) });
      expect((await after.call("GET", `/archives/${old.id}/coverage`)).status).toBe(200);
      expect((await after.call("GET", `/archives/${newer.id}/coverage`)).body.error.code).toBe("archive_too_new");
      await after.stop();
    });

    test("retention shows its date beforehand, counts from when it was set, and then deletes", async () => {
      const before = await start();
      const { id, expiresAt } = await before.upload(smallGather());
      expect(expiresAt).toBeNull();
      await updateArchive(before.services.catalogue, id, { created_at: Date.now() - 400 * DAY_MS });
      await before.stop();

      const api = await startApi({ ...before.environment, GATHERLINE_RETENTION_DAYS: "30" });
      const daysLeft = async () =>
        Math.round((Date.parse((await api.get(`/archives/${id}`)).expiresAt) - Date.now()) / DAY_MS);
      expect(await daysLeft()).toBe(30);
      await updateArchive(api.services.catalogue, id, { expires_at: Date.now() + DAY_MS });
      await api.json("PATCH", `/archives/${id}`, { renew: true });
      expect(await daysLeft()).toBe(30);

      await updateArchive(api.services.catalogue, id, { expires_at: Date.now() - 1 });
      await new Housekeeper(api.services).tidy();
      expect((await api.call("GET", `/archives/${id}`)).status).toBe(404);
      expect(await storedFiles(api.environment)).toEqual([]);
      expect((await api.get("/access-log")).entries[0]).toMatchObject({ action: "expire", archiveId: id });
      await api.stop();
    });
  });
}

test("on a disk with no room left, an archive can still be read and deleted", async () => {
  const api = await startApi();
  const { id } = await api.upload(smallGather());
  const { accessLog, spareRoom, workDir } = api.services;
  expect(existsSync(join(workDir, "..", "spare-room"))).toBe(true);
  const record = vi.spyOn(accessLog, "record").mockRejectedValue(diskFull());
  vi.spyOn(spareRoom!, "giveUp").mockImplementation(async () => void record.mockReset());
  expect((await api.call("PATCH", `/archives/${id}`, { name: "x" })).status).toBe(507);
  expect((await api.call("GET", `/archives/${id}/coverage`)).status).toBe(200);
  record.mockRejectedValue(diskFull());
  await api.json("DELETE", `/archives/${id}`);
  expect(await storedFiles(api.environment)).toEqual([]);
});

test("after a restart too, and when the spare room is used up", async () => {
  const before = await startApi();
  const { id } = await before.upload(smallGather());
  await before.stop();
  expect(existsSync(join(before.dataDir, "work", "spare-room"))).toBe(true);

  const api = await startApi(before.environment);
  const { accessLog, spareRoom } = api.services;
  await spareRoom!.giveUp();
  // Only what the archive itself gives up makes room.
  vi.spyOn(accessLog, "record").mockImplementation(async () => {
    if (existsSync(join(api.dataDir, "indexes", id))) throw diskFull();
  });
  expect((await api.call("GET", `/archives/${id}/coverage`)).status).toBe(200);
  expect(api.logged.join("")).toContain("too full for the access log");
  await api.json("DELETE", `/archives/${id}`);
  expect(await storedFiles(api.environment)).toEqual([]);
});

test("a second server on the same data folder is refused", async () => {
  const first = await startApi();
  await expect(startApi(first.environment)).rejects.toThrow("Another Gatherline is using");
});
