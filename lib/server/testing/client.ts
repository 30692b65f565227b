import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { API_ROOT, type ArchiveDetails } from "../../model/api";
import { bundleFiles } from "../../model/bundle-files";

export type Files = Record<string, string | Buffer>;
/** A file's path, its bytes, or files to pack into a tar. */
export type Uploadable = string | Buffer | Files;

export async function tarOf(files: Files) {
  const entries = Object.entries(files).map(([path, content]) => ({ path, content: new Blob([content as BlobPart]) }));
  return Buffer.from(await bundleFiles(entries).arrayBuffer());
}

/** Asks again until there is an answer. The test's own timeout ends a wait that never does. */
export async function eventually<Value>(
  ask: () => Promise<Value> | Value,
  everyMs = 50,
): Promise<NonNullable<Exclude<Value, false>>> {
  for (;;) {
    const value = await ask();
    if (value) return value as NonNullable<Exclude<Value, false>>;
    await setTimeout(everyMs);
  }
}

/** The API as one user calls it, in this process or over HTTP. Paths are under /api/v1 unless given in full. */
export class ApiClient {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
    private readonly send: (request: Request) => Promise<Response> = fetch,
  ) {}

  withHeaders(headers: Record<string, string>) {
    return new ApiClient(this.url, headers, this.send);
  }

  /** For any path of the server, such as /healthz. */
  fetchRoot(path: string, init: RequestInit = {}) {
    const options = { redirect: "manual", duplex: "half", ...init, headers: { ...this.headers, ...init.headers } };
    return this.send(new Request(this.url + path, options as RequestInit));
  }

  fetch(path: string, init?: RequestInit) {
    return this.fetchRoot(path.startsWith(API_ROOT) ? path : API_ROOT + path, init);
  }

  /** The status and the parsed body, whatever they are. */
  async call(method: string, path: string, json?: unknown): Promise<{ status: number; body: any }> {
    const response = await this.fetch(path, { method, body: json === undefined ? undefined : JSON.stringify(json) });
    const text = await response.text();
    const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
    return { status: response.status, body: isJson ? JSON.parse(text) : text };
  }

  /** The body of an answer that must be a success. */
  async json<Body = any>(method: string, path: string, json?: unknown): Promise<Body> {
    const { status, body } = await this.call(method, path, json);
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  get<Body = any>(path: string) {
    return this.json<Body>("GET", path);
  }

  /** Returns as soon as the upload is acknowledged. */
  async post(content: Uploadable, name?: string, path = "/archives"): Promise<ArchiveDetails> {
    const isPath = typeof content === "string";
    const bytes = isPath ? await readFile(content) : Buffer.isBuffer(content) ? content : await tarOf(content);
    const query = new URLSearchParams({ name: name ?? (isPath ? basename(content) : "gather.tar") });
    const response = await this.fetch(`${path}?${query}`, { method: "POST", body: bytes as BodyInit });
    if (!response.ok) throw new Error(`The upload answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  /** The archive, once it is ready or has failed. Asking more often would take the processor from its job. */
  settled(id: string) {
    return eventually(async () => {
      const archive = await this.get<ArchiveDetails>(`/archives/${id}`);
      return archive.state !== "indexing" && archive;
    }, 200);
  }

  /** Uploads, and waits until the archive is ready. */
  async upload(content: Uploadable, name?: string) {
    const archive = await this.settled((await this.post(content, name)).id);
    if (archive.state !== "ready") throw new Error(`Indexing failed: ${archive.error}`);
    return archive;
  }
}
