import { once } from "node:events";
import { readdirSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { paddedGather, smallGather } from "../lib/server/testing/gathers";
import { storedFiles } from "../lib/server/testing/stored";
import { beginUpload, unfinishedBody } from "../lib/server/testing/tus";
import { cleanUp, eventually, startServer, type TestServer, tarOf, temporaryFolder } from "./support";

test.afterEach(cleanUp);

const listed = async (server: TestServer) => (await server.get("/archives")).archives as any[];

test("over a real socket, a foreign Host or Origin is refused and the probes need no token", async () => {
  const server = await startServer({ GATHERLINE_TOKEN: "secret", GATHERLINE_OPERATIONS_PORT: "0" });
  for (const path of ["/", "/api/v1/archives"]) {
    const [answer] = await once(
      get(server.url + path, { headers: { ...server.headers, Host: "x.example" } }),
      "response",
    );
    expect(answer.resume().statusCode).toBe(403);
  }
  const foreign = server.withHeaders({ ...server.headers, Origin: "https://x.example" });
  await expect(foreign.post(smallGather())).rejects.toThrow(/403.*foreign_origin/);
  expect(await listed(server)).toEqual([]);

  const [, port] = await eventually(() => /"operationsPort":(\d+)/.exec(server.output()));
  const probe = (path: string) => fetch(`http://127.0.0.1:${port}${path}`);
  expect((await probe("/readyz")).status).toBe(200);
  expect(await (await probe("/metrics")).text()).toMatch(/^process_resident_memory_bytes \d+$/m);
  expect((await probe("/api/v1/archives")).status).toBe(404);
});

test("on SIGTERM it takes nothing new, finishes the upload under way and exits with 0", async () => {
  const server = await startServer();
  const tar = await tarOf(paddedGather(100_000));
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const answer = server.fetch("/archives?name=late.tar", { method: "POST", body: readable });
  await writer.write(tar.subarray(0, 50_000));
  const { id } = await eventually(async () => (await listed(server))[0]);

  const exited = server.stop();
  await eventually(() => server.fetchRoot("/healthz").then(() => false, Boolean));
  await writer.write(tar.subarray(50_000));
  await writer.close();
  expect((await answer).status).toBe(202);
  expect(await exited).toBe(0);
  expect(await (await startServer({ GATHERLINE_DATA: server.dataDir })).settled(id)).toMatchObject({ state: "ready" });
});

test("it goes on serving, and stops when told, after its log's reader has left", async () => {
  const server = await startServer();
  server.stopReadingLog();
  const { id } = await server.post(smallGather("unheard"));
  expect((await server.settled(id)).state).toBe("ready");
  expect(await server.stop()).toBe(0);
});

test("killed at any moment, it finishes what it acknowledged and leaves nothing half-written", async () => {
  const env = { GATHERLINE_DATA: temporaryFolder() };
  const acknowledged: string[] = [];
  const kill = async (when: (server: TestServer) => Promise<unknown>) => {
    const server = await startServer(env);
    await when(server);
    await server.stop("SIGKILL");
  };

  const tar = await tarOf(paddedGather(300_000));
  let resumable!: Awaited<ReturnType<typeof beginUpload>>;
  await kill(async (server) => {
    resumable = await beginUpload(server, tar.length);
    await resumable.send(0, tar.subarray(0, 100_000));
    resumable.send(100_000, unfinishedBody(tar.subarray(100_000, 200_000), "hangs").body).catch(() => {});
    const { body } = unfinishedBody(tar.subarray(0, 200_000), "hangs");
    server.fetch("/archives?name=cut.tar", { method: "POST", body }).catch(() => {});
    await eventually(() => readdirSync(join(env.GATHERLINE_DATA, "uploads")).length === 2);
  });
  // Which step each delay lands in varies with the machine. The outcome must not.
  for (const delay of [0, 150, 400, 900]) {
    await kill(async (server) => {
      acknowledged.push((await server.post(smallGather(`after-${delay}`))).id);
      await setTimeout(delay);
    });
  }

  const server = await startServer(env);
  const offset = await resumable.offset(server);
  expect(offset).toBeGreaterThanOrEqual(100_000);
  expect((await resumable.send(offset, tar.subarray(offset), server)).status).toBe(204);
  const kept: string[] = [];
  for (const id of [resumable.archiveId, ...acknowledged]) {
    const { state, problems, uploads, revision } = await server.settled(id);
    expect([state, problems.filter(({ path }) => !path.endsWith("core.bin"))]).toEqual(["ready", []]);
    expect((await server.get(`/archives/${id}/logs?q=hello`)).total).toBe(1);
    kept.push(`uploads/${uploads[0]!.id}`, `indexes/${id}/${revision}/`);
  }
  expect(await listed(server)).toHaveLength(acknowledged.length + 1);
  expect((await storedFiles(env)).filter((file) => !kept.some((start) => file.startsWith(start)))).toEqual([]);
});
