import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEveryFile, programs } from "../../testing/run";
import { oidcUserId } from "../auth/users";
import { Gateway } from "../http/gateway";
import type { JobProcess } from "../jobs/job-process";
import { createLog } from "../log";
import { openServices } from "../open-services";
import { type Environment, readSettings } from "../settings";
import { ApiClient } from "./client";

export { ApiClient, eventually, tarOf } from "./client";
export { smallGather } from "./gathers";

/** Settings under which users can be told apart. The provider is never asked: `signIn` makes sessions itself. */
export const WITH_USERS = { GATHERLINE_OIDC_ISSUER: "http://127.0.0.1/issuer", GATHERLINE_OIDC_CLIENT_ID: "test" };

const folders: string[] = [];
const running = new Set<() => Promise<void>>();
/** Job processes that stopped servers left waiting, for the next ones. They end with this worker. */
const spares: JobProcess[] = [];

afterEveryFile(async () => {
  for (const stop of running) await stop();
  for (const folder of folders.splice(0)) await rm(folder, { recursive: true, force: true });
});

/** It is removed after the test file. */
export async function temporaryFolder(parent = tmpdir()) {
  await mkdir(parent, { recursive: true });
  folders.push(await mkdtemp(join(parent, "gatherline-test-")));
  return folders.at(-1)!;
}

export async function jobScript() {
  return join(await programs(), "index-job.js");
}

export type TestApi = Awaited<ReturnType<typeof startApi>>;

/**
 * The whole API in this process, without Next or a socket; jobs run in real child processes. It stops after the test
 * file at the latest. Pass an earlier one's `environment` to restart it.
 */
export async function startApi(given: Environment = {}, script?: string) {
  const environment = { ...given, GATHERLINE_DATA: given.GATHERLINE_DATA ?? (await temporaryFolder()) };
  const logged: string[] = [];
  const log = createLog(given.GATHERLINE_LOG_LEVEL ?? "info", { write: (line) => void logged.push(line) });
  const services = await openServices(readSettings(environment), {
    log,
    jobScript: script ?? (await jobScript()),
    role: "server",
  });
  const spare = script ? undefined : spares.pop();
  if (spare) services.runner.offerSpare(spare);
  const gateway = new Gateway(services);
  const client = new ApiClient("http://127.0.0.1", {}, async (request) => {
    const user = await gateway.admit(request);
    return user instanceof Response ? user : gateway.api.dispatch(request, user, request.signal);
  });
  const stop = async () => {
    running.delete(stop);
    const waiting = script ? null : services.runner.takeSpare();
    if (waiting) spares.push(waiting);
    await services.close();
  };
  running.add(stop);
  const signIn = async (login: string, groups: string[] = []) => {
    const cookie = await services.sessions.begin({ id: oidcUserId(login), login, name: login, groups });
    return client.withHeaders({ Cookie: cookie.split(";")[0]! });
  };
  return Object.assign(client, { services, environment, dataDir: environment.GATHERLINE_DATA, logged, stop, signIn });
}
