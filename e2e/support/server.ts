import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LATER_OPTIMISING } from "../../lib/indexer/tune-engine";
import { ApiClient } from "../../lib/server/testing/client";

export const ROOT = join(import.meta.dirname, "..", "..");
export const CLI = join(ROOT, "dist", "gatherline.js");
/** GATHERLINE_E2E_DEV=1 runs the specs against the development server, which needs no build. */
const SERVE = process.env.GATHERLINE_E2E_DEV ? [join(ROOT, "scripts", "dev.js")] : [CLI, "serve"];

export type Environment = Record<string, string>;

const processes = new Set<{ stop(): Promise<unknown> }>();
const folders: string[] = [];

/** It is removed by `cleanUp`. */
export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "gatherline-e2e-")));
  return folders.at(-1)!;
}

/** Stops every server and worker that is still running, and removes their folders. */
export async function cleanUp() {
  await Promise.all([...processes].map((running) => running.stop()));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** The developer's own settings and cloud credentials must not reach a test. */
export function testEnvironment(settings: Environment = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:GATHERLINE_|AWS_|FORCE_COLOR)/.test(name));
  return { ...Object.fromEntries(inherited), AWS_EC2_METADATA_DISABLED: "true", ...settings } as NodeJS.ProcessEnv;
}

async function launch(args: string[], settings: Environment, ready: RegExp) {
  const env = { ...settings, GATHERLINE_DATA: settings.GATHERLINE_DATA ?? temporaryFolder() };
  const child = spawn(process.execPath, [...LATER_OPTIMISING, ...args], {
    env: testEnvironment(env),
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "close");
  let output = "";
  const running = {
    env,
    dataDir: env.GATHERLINE_DATA,
    /** All that it has printed and logged. */
    output: () => output,
    stopReadingLog: () => child.stderr.destroy(),
    /** Gives the exit status. */
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
      processes.delete(running);
      child.kill(signal);
      return (await exited)[0];
    },
  };
  processes.add(running);
  child.once("close", () => {
    if (processes.has(running)) console.error(`gatherline ended by itself:\n${output}`);
  });
  const match = await new Promise<RegExpExecArray>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const found = ready.exec(output);
        if (found) resolve(found);
      });
    }
    exited.then(() => reject(new Error(`gatherline ended before it was ready:\n${output}`)), reject);
  });
  return { running, match };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** `gatherline serve` on a free port, with a data folder of its own unless `env` names one. */
export async function startServer(env: Environment = {}, args: string[] = []) {
  const { running, match } = await launch(
    [...SERVE, ...args],
    { GATHERLINE_PORT: "0", ...env },
    /Gatherline is at (\S+) /,
  );
  const url = match[1]!;
  const headers: Environment = env.GATHERLINE_TOKEN ? { Authorization: `Bearer ${env.GATHERLINE_TOKEN}` } : {};
  // With the port fixed, starting `env` again is a restart.
  return Object.assign(new ApiClient(url, headers), running, {
    env: { ...running.env, GATHERLINE_PORT: new URL(url).port },
  });
}

export async function startWorker(env: Environment) {
  return (await launch([CLI, "worker"], env, /Gatherline is waiting/)).running;
}
