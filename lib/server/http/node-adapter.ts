import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { errorCode } from "../log";
import { SettingsError } from "../settings";

const IDLE_MS = 10 * 60_000;

/** Null for a request whose Host, target or method cannot be a Request's. Its body is read only if `withBody`. */
export function toRequest(incoming: IncomingMessage, withBody: boolean): Request | null {
  const { method = "GET", url = "", headers } = incoming;
  if (!url.startsWith("/") || !/^[\w.:[\]-]+$/.test(headers.host ?? "")) return null;
  try {
    return new Request(`http://${headers.host}${url}`, {
      method,
      headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
      ...(withBody ? { body: Readable.toWeb(incoming) as ReadableStream, duplex: "half" } : {}),
    });
  } catch {
    return null;
  }
}

/** For small answers. */
export async function send(response: Response, outgoing: ServerResponse): Promise<void> {
  for (const [name, value] of response.headers) outgoing.setHeader(name, value);
  outgoing.setHeader("Set-Cookie", response.headers.getSetCookie());
  outgoing.setHeader("Cache-Control", "no-store");
  outgoing.statusCode = response.status;
  outgoing.end(Buffer.from(await response.arrayBuffer()));
}

export interface Listener {
  server: Server;
  port: number;
  url: string;
  /** Takes no new requests, and gives those under way `graceMs` to end. */
  close(graceMs: number): Promise<void>;
}

export async function listen(
  host: string,
  port: number,
  handle: (incoming: IncomingMessage, outgoing: ServerResponse) => void,
): Promise<Listener> {
  // A large upload on a slow line outlasts any limit on a whole request, so only silence ends one. Idle connections
  // are kept longer than a proxy in front keeps them, and views with many filters make long URLs.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 70_000, keepAliveTimeout: 65_000, maxHeaderSize: 65_536 },
    handle,
  );
  server.timeout = IDLE_MS;
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, host, resolve)).catch(
    (error: unknown) => {
      const cause = errorCode(error) === "EADDRINUSE" ? "another program is using it" : errorCode(error);
      throw new SettingsError(`Cannot listen on ${host}, port ${port}: ${cause}. Choose another --port or --host.`);
    },
  );
  const bound = (server.address() as AddressInfo).port;
  return {
    server,
    port: bound,
    url: `http://${host.includes(":") ? `[${host}]` : host}:${bound}`,
    async close(graceMs: number): Promise<void> {
      const deadline = Date.now() + graceMs;
      const sweep = setInterval(
        () => (Date.now() < deadline ? server.closeIdleConnections() : server.closeAllConnections()),
        50,
      );
      await Promise.race([
        new Promise((resolve) => server.close(resolve)),
        // An upgraded connection, such as the development server's, is beyond the reach of both.
        new Promise((resolve) => setTimeout(resolve, graceMs + 200).unref()),
      ]);
      clearInterval(sweep);
    },
  };
}
