// Each server and worker is a process with a data folder of its own: they share PostgreSQL and the bucket alone.
import { expect, test } from "@playwright/test";
import { hasSharedBackEnd, SHARED_SKIPPED, sharedSettings } from "../lib/server/testing/back-ends";
import { paddedGather, smallGather } from "../lib/server/testing/gathers";
import { freezeNextJob, storedFiles } from "../lib/server/testing/stored";
import { beginUpload } from "../lib/server/testing/tus";
import { cleanUp, eventually, startServer, startWorker, type TestServer, tarOf } from "./support";
import { relayTo } from "./support/relay";

test.skip(!hasSharedBackEnd, SHARED_SKIPPED);
test.afterEach(cleanUp);

const SERVES_ONLY = { GATHERLINE_JOBS: "0" };
const QUICK_TAKEOVER = { GATHERLINE_JOB_LEASE_SECONDS: "5", GATHERLINE_LOG_LEVEL: "debug" };

const greetings = async (server: TestServer, id: string) =>
  (await server.get(`/archives/${id}/logs?q=hello`)).total as number;
const readiness = async (server: TestServer) => (await server.fetchRoot("/readyz")).status;

/** A worker whose next job gets nowhere, and the archive that it has begun. */
async function stuckWorker(shared: Record<string, string>, server: TestServer) {
  const worker = await startWorker({ ...shared, ...QUICK_TAKEOVER });
  await eventually(() => worker.output().includes("job process waiting"));
  const jobPid = freezeNextJob(worker.output());
  const { id } = await server.post(smallGather());
  await eventually(async () => (await storedFiles(worker.env)).some((file) => file.startsWith("work/")));
  return { worker, jobPid, id };
}

test("an upload to one server is indexed by a worker, and opens from another server", async ({ page }) => {
  const shared = { ...(await sharedSettings()), GATHERLINE_TOKEN: "for the team" };
  // All at once, as a rollout starts them on an empty database.
  const [first, second] = await Promise.all([
    startServer({ ...shared, ...SERVES_ONLY }),
    startServer({ ...shared, ...SERVES_ONLY }),
    startWorker(shared),
  ]);
  const tar = await tarOf(paddedGather(300_000));
  const upload = await beginUpload(first, tar.length);
  await upload.send(0, tar.subarray(0, 100_000), first);
  expect(await upload.offset(second)).toBe(100_000);
  await upload.send(100_000, tar.subarray(100_000), second);
  const { id, state } = await first.settled(upload.archiveId);
  expect(state).toBe("ready");
  const link = await first.json("POST", "/links", { view: `/a/${id}/logs?q=hello` });

  // Cookies ignore ports, so the second server is shown the session that the first began.
  await page.goto(first.url);
  await page.getByLabel("Token").fill(shared.GATHERLINE_TOKEN);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL(`${first.url}/`);
  await page.goto(second.url + link.path);
  await expect(page.getByText("from maple").first()).toBeVisible();
  await page.close();
  const original = await second.fetch(`/archives/${id}/original`);
  expect(Buffer.from(await original.arrayBuffer()).equals(tar)).toBe(true);

  await first.json("DELETE", `/archives/${id}`);
  expect((await second.call("GET", `/archives/${id}/logs`)).status).toBe(404);
  await expect(async () => expect(await storedFiles(second.env)).toEqual([])).toPass();
});

test("a killed worker's job is finished by another", async () => {
  const shared = await sharedSettings();
  const server = await startServer({ ...shared, ...SERVES_ONLY });
  const { worker, jobPid, id } = await stuckWorker(shared, server);
  await worker.stop("SIGKILL");
  process.kill(jobPid, "SIGKILL");

  const other = await startWorker(shared);
  expect(await server.settled(id)).toMatchObject({ state: "ready", counts: { nodes: 1 } });
  expect(await greetings(server, id)).toBe(1);
  await expect.poll(other.output).toContain('"outcome":"indexed"');
  expect(await other.stop()).toBe(0);
});

test("an outage of the database gives a clear error, and loses nothing that was acknowledged", async () => {
  const direct = await sharedSettings();
  const database = await relayTo(direct.GATHERLINE_DATABASE_URL!);
  const shared = { ...direct, GATHERLINE_DATABASE_URL: database.url };
  const server = await startServer({ ...shared, ...SERVES_ONLY });
  const { worker, jobPid, id } = await stuckWorker(shared, server);
  const tar = await tarOf(paddedGather(200_000, "birch"));
  const upload = await beginUpload(server, tar.length);
  await upload.send(0, tar.subarray(0, 50_000));

  database.cut();
  expect(await server.call("GET", `/archives/${id}`)).toMatchObject({
    status: 503,
    body: { error: { code: "database_unavailable", message: expect.stringContaining("GATHERLINE_DATABASE_URL") } },
  });
  expect((await upload.send(50_000, tar.subarray(50_000))).status).toBe(503);
  await expect(server.post(smallGather("elm"))).rejects.toThrow(/503.*database is unavailable/);
  expect([await readiness(server), (await server.fetchRoot("/healthz")).status]).toEqual([503, 200]);
  // The job ends while there is nowhere to record it.
  process.kill(jobPid, "SIGCONT");
  await eventually(() => worker.output().includes("job not recorded"));

  database.mend();
  await expect.poll(() => readiness(server)).toBe(200);
  expect(await upload.offset()).toBe(50_000);
  expect((await upload.send(50_000, tar.subarray(50_000))).status).toBe(204);
  for (const archiveId of [id, upload.archiveId]) {
    expect((await server.settled(archiveId)).state).toBe("ready");
    expect(await greetings(server, archiveId)).toBe(1);
  }
  expect((await server.get("/archives")).archives).toHaveLength(2);
});

test("an outage of the bucket gives a clear error, and loses nothing that was acknowledged", async () => {
  const direct = await sharedSettings();
  const bucket = await relayTo(direct.GATHERLINE_S3_ENDPOINT!);
  const shared = { ...direct, GATHERLINE_S3_ENDPOINT: bucket.url };
  const [server, worker] = await Promise.all([startServer({ ...shared, ...SERVES_ONLY }), startWorker(shared)]);
  const { id } = await server.upload(smallGather());
  const doomed = await server.upload(smallGather("oak"));
  const tar = await tarOf(paddedGather(200_000, "birch"));
  const upload = await beginUpload(server, tar.length);
  await upload.send(0, tar.subarray(0, 50_000));

  bucket.cut();
  expect(await server.call("GET", `/archives/${id}/logs`)).toMatchObject({
    status: 503,
    body: { error: { code: "bucket_unavailable", message: expect.stringContaining("GATHERLINE_S3_") } },
  });
  expect((await upload.send(50_000, tar.subarray(50_000))).status).toBe(503);
  await expect(server.post(smallGather("elm"))).rejects.toThrow(/503.*bucket is unavailable/);
  expect(await readiness(server)).toBe(503);
  await server.json("DELETE", `/archives/${doomed.id}`);
  await server.json("POST", `/archives/${id}/retry`);
  await eventually(() => worker.output().includes('"outcome":"interrupted"'));

  bucket.mend();
  expect(await upload.offset()).toBe(50_000);
  expect((await upload.send(50_000, tar.subarray(50_000))).status).toBe(204);
  for (const archiveId of [id, upload.archiveId]) {
    expect(await server.settled(archiveId)).toMatchObject({ state: "ready", reindexError: null });
    expect(await greetings(server, archiveId)).toBe(1);
  }
  expect((await server.get("/archives")).archives).toHaveLength(2);
  await expect(async () => expect((await storedFiles(server.env)).join()).not.toContain(doomed.id)).toPass();
});
