import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../../archive/testing/read-all";
import { Bucket } from "./bucket";

/** Stores a file in a bucket that answers with these statuses, and gives the bodies that reached it. */
async function store(statuses: number[]) {
  const bodies: string[] = [];
  const server = createServer(async (request, response) => {
    bodies.push(await text(request));
    response.writeHead(statuses.shift() ?? 200).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const bucket = new Bucket({
    ...{ bucket: "b", prefix: "", region: "us-east-1", cacheBytes: 0 },
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    credentials: { accessKeyId: "a", secretAccessKey: "b" },
  });
  onTestFinished(() => {
    bucket.close();
    server.close();
  });
  const file = join(await temporaryFolder(), "part");
  await writeFile(file, "rows");
  return { bodies, error: await bucket.putFile("part", file).catch((error) => error) };
}

test("a file is sent again, whole, when the bucket is busy, and nothing goes to the console", async () => {
  const warn = vi.spyOn(console, "warn");
  onTestFinished(() => warn.mockRestore());
  expect(await store([503])).toEqual({ bodies: ["rows", "rows"], error: undefined });
  expect(warn).not.toHaveBeenCalled();
});

test("a refusal is not tried again", async () => {
  expect(await store([403])).toMatchObject({ bodies: ["rows"], error: { status: 503 } });
});
