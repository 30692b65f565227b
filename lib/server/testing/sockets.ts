import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { send } from "../http/node-adapter";
import type { ApiClient } from "./client";

/** A server on loopback. Given a folder it speaks HTTPS, with a certificate that it leaves there as `ca.pem`. */
export async function listenOnLoopback(handle: RequestListener, certificateFolder?: string) {
  const server = certificateFolder
    ? createSecureServer(await selfSigned(certificateFolder), handle)
    : createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => server.close().closeAllConnections();
  return { host, url: `${certificateFolder ? "https" : "http"}://${host}`, close };
}

/** Lets other programs reach an API that runs in this process. */
export function relayTo(api: ApiClient): RequestListener {
  return async (incoming, outgoing) => {
    const [body, { method, url, headers }] = [await buffer(incoming), incoming];
    const init = { method, headers, body: body.length > 0 ? body : undefined } as RequestInit;
    await send(await api.fetchRoot(url!, init), outgoing);
  };
}

async function selfSigned(folder: string) {
  const [key, cert] = [join(folder, "key.pem"), join(folder, "ca.pem")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  await promisify(execFile)("openssl", [...request.split(" "), "-keyout", key, "-out", cert]);
  return { key: await readFile(key), cert: await readFile(cert) };
}
