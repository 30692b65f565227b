import { test } from "@playwright/test";
import { cleanUp, type Environment, startServer, type TestServer } from "./server";

export { eventually, tarOf } from "../../lib/server/testing/client";
export { cleanUp, startServer, startWorker, type TestServer, temporaryFolder } from "./server";

/**
 * One server for the spec file that calls this, usable from its tests and its later hooks:
 *
 *     const server = serverForFile();
 *     test("…", async ({ page }) => {
 *       const { id } = await server.upload(exampleFiles("broken"));
 *       await page.goto(`${server.url}/a/${id}`);
 *     });
 */
export function serverForFile(env: Environment = {}): TestServer {
  const server = {} as TestServer;
  test.beforeAll(async () => {
    Object.setPrototypeOf(server, await startServer(env));
  });
  test.afterAll(cleanUp);
  return server;
}
