import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { User } from "../../model/api";
import { ApiError, badRequest } from "../api-error";
import { INERT_POLICY, pagePolicy, SECURITY_HEADERS } from "../auth/guards";
import { refuseUpgrade } from "../kube/status";
import type { Services } from "../services";
import type { Stores } from "../stores";
import { isKubePath, routedPath } from "./aliases";
import { registerApi } from "./bridge";
import { errorResponse, toApiError } from "./errors";
import { Gateway, isApiPath } from "./gateway";
import { type Listener, listen, send, toRequest } from "./node-adapter";
import { answerOperations } from "./operations";

/** Carries a request's admission through Next, to the API. Whatever a client sends in it is overwritten. */
const TICKET_HEADER = "x-gatherline-ticket";
/** How long a refused upload may go on arriving, so that its sender gets to read the refusal. */
const LINGER_MS = 30_000;

type NextHandler = (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void>;

export interface WebOptions {
  /** The folder that holds Next's build. */
  appDir: string;
  development: boolean;
}

/** Applies the gateway to every request, and hands those that pass to Next, in this process. */
export async function startWebServer(services: Services, { appDir, development }: WebOptions): Promise<Listener> {
  const { settings, log } = services;
  const gateway = new Gateway(services);
  const admitted = new Map<string, { user: User; signal: AbortSignal }>();
  registerApi(async (request) => {
    const admission = admitted.get(request.headers.get(TICKET_HEADER) ?? "");
    if (!admission) return errorResponse(new ApiError(401, "unauthenticated", "Send the request again."));
    return gateway.api.dispatch(request, admission.user, admission.signal);
  });

  async function handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) outgoing.setHeader(name, value);
    const nonce = randomBytes(16).toString("base64");
    const ticket = randomBytes(16).toString("hex");
    const left = new AbortController();
    outgoing.once("close", () => {
      admitted.delete(ticket);
      if (!outgoing.writableFinished) left.abort();
      else if (!incoming.complete) discardRest(incoming);
    });
    const request = toRequest(incoming, incoming.method === "POST" && /^\/signin(?:\?|$)/.test(incoming.url ?? ""));
    if (!request) return send(errorResponse(badRequest("The request's Host, path or method is malformed.")), outgoing);
    // Until Next is loaded not even /healthz answers, so whoever waits for it finds the API there.
    const handleInNext = await next;
    const user = await gateway.admit(request);
    if (user instanceof Response) return send(user, outgoing);
    if (left.signal.aborted) return;
    const { pathname, search } = new URL(request.url);
    // Next must route by the very path that was judged.
    incoming.url = routedPath(pathname) + search;
    const policy = isApiPath(pathname) ? INERT_POLICY : pagePolicy(nonce, development);
    outgoing.setHeader("Content-Security-Policy", policy);
    if (isApiPath(pathname)) outgoing.setHeader("Cache-Control", "no-store");
    // Next reads the nonce for its own scripts from the request's policy.
    Object.assign(incoming.headers, { "content-security-policy": policy, "x-nonce": nonce, [TICKET_HEADER]: ticket });
    admitted.set(ticket, { user, signal: left.signal });
    await handleInNext(incoming, outgoing);
  }

  const listener = await listen(settings.host, settings.port, (incoming, outgoing) => {
    handle(incoming, outgoing).catch((error: unknown) => {
      const refusal = toApiError(error, log);
      if (outgoing.headersSent) outgoing.destroy();
      else void send(errorResponse(refusal), outgoing);
    });
  });
  listener.server.on("upgrade", (incoming, socket) => {
    // `oc exec` and its like ask for a WebSocket, which Next would leave waiting.
    if (isKubePath(incoming.url ?? "")) refuseUpgrade(socket);
  });
  const next = loadNext(listener, settings.host, { appDir, development });
  await next;
  return listener;
}

async function loadNext(
  listener: Listener,
  hostname: string,
  { appDir, development }: WebOptions,
): Promise<NextHandler> {
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: development ? "development" : "production" });
  const { default: createNext } = await import("next");
  const app = createNext({ dir: appDir, dev: development, hostname, port: listener.port, httpServer: listener.server });
  await app.prepare();
  return app.getRequestHandler();
}

function discardRest(incoming: IncomingMessage): void {
  // Once the body has all arrived, the connection may be carrying other requests.
  setTimeout(() => incoming.complete || incoming.socket.destroy(), LINGER_MS).unref();
  incoming.removeAllListeners("readable").removeAllListeners("data").resume();
}

/** Probes and metrics without sign-in, on a port that is not exposed to users. They tell nothing of any archive. */
export function startOperationsServer(stores: Stores, port: number): Promise<Listener> {
  return listen(stores.settings.host, port, (incoming, outgoing) => {
    void answerOperations(stores, incoming.url?.split("?")[0] ?? "")
      .then(
        (answer) => answer ?? errorResponse(new ApiError(404, "not_found", "Ask for /healthz, /readyz or /metrics.")),
      )
      .catch((error: unknown) => errorResponse(toApiError(error, stores.log)))
      .then((response) => send(response, outgoing));
  });
}
