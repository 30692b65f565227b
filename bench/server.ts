import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Archive } from "../lib/model/contract";

export type Query = Record<string, string | number | readonly string[]>;

/** The built product, served as a user would start it, with a data folder of its own. */
export class Server {
  /** The sum of each process's own peak, so never less than the true peak. Zero where there is no /proc. */
  peakBytes = 0;

  private constructor(
    readonly url: string,
    readonly dataDir: string,
    private readonly child: ChildProcess,
  ) {}

  static async start(dataDir: string): Promise<Server> {
    rmSync(dataDir, { recursive: true, force: true });
    return Server.startOn(dataDir);
  }

  /** Stops, lets `change` at the data folder, and gives a new server on it. */
  async restart(change: () => Promise<void>): Promise<Server> {
    if (this.child.kill()) await once(this.child, "exit");
    await change();
    return Server.startOn(this.dataDir);
  }

  private static async startOn(dataDir: string): Promise<Server> {
    const cli = join(import.meta.dirname, "..", "gatherline.js");
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GATHERLINE_")));
    const child = spawn(process.execPath, [cli, "serve", "--port", "0", "--data", dataDir], {
      env: env as NodeJS.ProcessEnv,
    });
    let output = "";
    const url = await new Promise<string>((resolve, reject) => {
      const listen = (text: Buffer): void => {
        if (output.length < 10_000) output += text;
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];
        if (address) resolve(address);
      };
      child.stdout.on("data", listen);
      child.stderr.on("data", listen);
      child.on("exit", () => reject(new Error(`The server did not start:\n${output}`)));
    });
    const server = new Server(url, dataDir, child);
    // A user opens the home page before dropping a file on it.
    await (await fetch(url)).text();
    await server.get("/archives");
    await sleep(1500);
    return server;
  }

  async get<Body>(path: string, query: Query = {}, signal?: AbortSignal): Promise<Body> {
    const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((item) => [name, String(item)]));
    const response = await fetch(`${this.url}/api/v1${path}?${new URLSearchParams(pairs)}`, { signal });
    return bodyOf<Body>(response);
  }

  async post<Body>(path: string, body?: unknown): Promise<Body> {
    return bodyOf<Body>(await fetch(`${this.url}/api/v1${path}`, { method: "POST", body: JSON.stringify(body) }));
  }

  /** From the first uploaded byte until the findings have been fetched. */
  async index(file: string): Promise<Archive> {
    const watch = setInterval(() => this.watchMemory(), 200);
    try {
      const upload = request(`${this.url}/api/v1/archives?name=${encodeURIComponent(basename(file))}`, {
        method: "POST",
        headers: { "content-length": statSync(file).size },
      });
      const [[response]] = await Promise.all([
        once(upload, "response"),
        pipeline(createReadStream(file, { highWaterMark: 1 << 20 }), upload),
      ]);
      let archive = (await json(response as IncomingMessage)) as Archive;
      while (archive.state === "indexing") {
        await sleep(100);
        archive = await this.get<Archive>(`/archives/${archive.id}`);
      }
      if (archive.state !== "ready") throw new Error(`${file} was not indexed: ${JSON.stringify(archive.error)}`);
      await this.get(`/archives/${archive.id}/findings`);
      return archive;
    } finally {
      clearInterval(watch);
    }
  }

  /** The server process's own, on all its threads. It needs /proc, which counts in steps of 10 ms. */
  cpuMs(): number {
    const fields = readFileSync(`/proc/${this.child.pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
    return (Number(fields[11]) + Number(fields[12])) * 10;
  }

  /** Without its jobs. Zero where there is no /proc. */
  ownPeakBytes(): number {
    return existsSync("/proc") ? peakOf(String(this.child.pid)) : 0;
  }

  async stop(): Promise<void> {
    if (this.child.exitCode === null && this.child.kill()) await once(this.child, "exit");
    rmSync(this.dataDir, { recursive: true, force: true });
  }

  private watchMemory(): void {
    this.peakBytes = Math.max(this.peakBytes, peakOfTree(String(this.child.pid)));
  }
}

export async function withServer<Result>(dir: string, use: (server: Server) => Promise<Result>): Promise<Result> {
  const server = await Server.start(join(dir, "data"));
  try {
    return await use(server);
  } finally {
    await server.stop();
  }
}

async function bodyOf<Body>(response: Response): Promise<Body> {
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${await response.text()}`);
  return (await response.json()) as Body;
}

function peakOf(pid: string): number {
  return 1024 * Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
}

function peakOfTree(pid: string): number {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + peakOfTree(child), peakOf(pid));
  } catch {
    // The process has just ended.
    return 0;
  }
}

export function folderBytes(dir: string): number {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0);
}
