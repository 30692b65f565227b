import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isUrl, shownUrl } from "../server/archives/download";
import type { Listener } from "../server/http/node-adapter";
import { startOperationsServer, startWebServer, type WebOptions } from "../server/http/web-server";
import { createLog } from "../server/log";
import { openServices, type ServiceOptions } from "../server/open-services";
import type { Services } from "../server/services";
import { checkServingSettings, type Environment, readSettings, type Settings, SettingsError } from "../server/settings";
import { VERSION } from "../server/version";
import { checkPathsExist, openPathOrUrl } from "./open-paths";
import { printable } from "./terminal";

/** For requests under way; well within the 30 s that Kubernetes allows a pod to end. */
const GRACE_MS = 15_000;

export async function runServe(paths: string[], environment: Environment, web: WebOptions): Promise<void> {
  const settings = readSettings(environment);
  checkServingSettings(settings);
  if (!paths.every(isUrl) && settings.databaseUrl) {
    throw new SettingsError("Workers on other machines cannot read this one's paths. Upload them instead.");
  }
  checkPathsExist(paths);
  if (!web.development && !existsSync(join(web.appDir, ".next", "BUILD_ID"))) {
    throw new Error("The dashboard is not built. Run `npm run build`.");
  }
  await runUntilSignal(settings, "server", async (services) => {
    const opened: string[][] = [];
    for (const path of paths) opened.push([isUrl(path) ? shownUrl(path) : path, await openPathOrUrl(services, path)]);
    const listener = await startWebServer(services, web);
    const lines = opened.map(([path, id]) => `${printable(path ?? "")}: ${listener.url}/a/${id}\n`);
    process.stdout.write(`Gatherline is at ${listener.url} (data in ${settings.dataDir})\n${lines.join("")}`);
    return [listener];
  });
}

export async function runWorker(environment: Environment): Promise<void> {
  const settings = readSettings(environment);
  if (!settings.databaseUrl) {
    throw new SettingsError(
      "A worker takes its jobs from PostgreSQL: set GATHERLINE_DATABASE_URL. `serve` needs none.",
    );
  }
  if (settings.jobs === 0) throw new SettingsError("A worker with GATHERLINE_JOBS=0 would do nothing. Set 1 or more.");
  await runUntilSignal(settings, "worker", async () => {
    process.stdout.write("Gatherline is waiting for archives to index\n");
    return [];
  });
}

async function runUntilSignal(
  settings: Settings,
  role: ServiceOptions["role"],
  start: (services: Services) => Promise<Listener[]>,
): Promise<void> {
  const log = createLog(settings.logLevel);
  const signalled = new Promise<string>((resolve) => {
    // Not `once`: npm passes on a Ctrl+C that the terminal has already sent us.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, resolve);
  });
  const jobScript = fileURLToPath(new URL("index-job.js", import.meta.url));
  const services = await openServices(settings, { log, jobScript, role });
  try {
    if (settings.databaseUrl && !settings.bucket) {
      log.warn("no bucket is set, so every server and worker must have the same data folder");
    }
    services.metrics.watchProcess();
    if (settings.jobs > 0) services.runner.keepWarm();
    const listeners = await start(services);
    const { operationsPort } = settings;
    const operations = operationsPort === null ? [] : [await startOperationsServer(services, operationsPort)];
    log.info({ role, version: VERSION, port: listeners[0]?.port, operationsPort: operations[0]?.port }, "started");
    log.info({ signal: await signalled }, "stopping");
    // Readiness fails first. Uploads still arriving at the end keep what they have sent, and can be resumed.
    await Promise.all([...operations, ...listeners].map((listener) => listener.close(GRACE_MS)));
  } finally {
    await services.close();
  }
  log.info("stopped");
}
