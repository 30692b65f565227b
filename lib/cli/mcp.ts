import { Console } from "node:console";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { LOCAL_USER } from "../server/auth/users";
import { Dispatcher } from "../server/http/dispatch";
import { startWebServer, type WebOptions } from "../server/http/web-server";
import { createLog } from "../server/log";
import { createMcpServer } from "../server/mcp/server";
import { openServices } from "../server/open-services";
import { ROUTES } from "../server/routes";
import type { Services } from "../server/services";
import { type Environment, readSettings } from "../server/settings";
import { temporaryFolder } from "./index-paths";
import { checkPathsExist, openPathOrUrl } from "./open-paths";

/** Clients give up on a call after a minute. */
const PATIENCE_MS = 45_000;

/** Serves these paths from a temporary folder or, with none, the data folder's archives; until stdin closes. */
export async function runMcp(paths: string[], environment: Environment, web: WebOptions): Promise<void> {
  // stdout belongs to the protocol, and Next prints there.
  globalThis.console = new Console(process.stderr);
  checkPathsExist(paths);
  const own = { ...readSettings(environment), host: "127.0.0.1", port: 0, publicUrl: null };
  const apart = paths.length > 0 && { dataDir: await temporaryFolder(), databaseUrl: null, bucket: null, jobs: 1 };
  const settings = { ...own, ...apart };
  const jobScript = fileURLToPath(new URL("index-job.js", import.meta.url));
  const services = await openServices(settings, { log: createLog(settings.logLevel), jobScript, role: "server" });
  try {
    const opening = (async (): Promise<void> => {
      for (const path of paths) await openPathOrUrl(services, path);
    })();
    const built = existsSync(join(web.appDir, ".next", "BUILD_ID"));
    const origin = built ? startWebServer(services, web).then(({ url }) => url) : Promise.resolve("");
    const api = new Dispatcher(services, ROUTES);
    const indexed = opening.then(() => (paths.length > 0 ? untilIndexed(services) : undefined));
    async function dispatch(request: Request): Promise<Response> {
      await Promise.race([indexed, sleep(PATIENCE_MS, null, { ref: false })]);
      return api.dispatch(request, LOCAL_USER, request.signal);
    }
    const closed = once(process.stdin, "end");
    await createMcpServer({ dispatch, origin }).connect(new StdioServerTransport());
    await Promise.race([closed, Promise.all([indexed, origin, closed])]);
  } finally {
    await services.close();
  }
}

async function untilIndexed({ catalogue }: Services): Promise<void> {
  while (await catalogue.selectFrom("archives").select("id").where("state", "=", "indexing").executeTakeFirst())
    await sleep(100);
}
