import type { Duplex } from "node:stream";
import type { JsonObject } from "../../model/json";
import { ApiError } from "../api-error";

const REASONS: Readonly<Record<number, string>> = {
  400: "BadRequest",
  401: "Unauthorized",
  403: "Forbidden",
  404: "NotFound",
  405: "MethodNotAllowed",
  409: "Conflict",
  413: "RequestEntityTooLarge",
  503: "ServiceUnavailable",
};

export function readOnly(what = "Nothing can be created, changed, deleted or run in it"): ApiError {
  return new ApiError(405, "read_only", `This is a read-only archive of a cluster, served by Gatherline. ${what}.`);
}

export function refuseUpgrade(socket: Duplex): void {
  const body = JSON.stringify(statusOf(readOnly()));
  const headers = `Content-Type: application/json\r\nContent-Length: ${body.length}\r\nConnection: close`;
  socket.on("error", () => socket.destroy()).end(`HTTP/1.1 405 Method Not Allowed\r\n${headers}\r\n\r\n${body}`);
}

/** A refusal in the form that Kubernetes clients print. */
export function statusOf({ status, message }: ApiError): JsonObject {
  return {
    kind: "Status",
    apiVersion: "v1",
    metadata: {},
    status: "Failure",
    message: status === 401 ? `${message} oc and kubectl send a token only over HTTPS.` : message,
    reason: REASONS[status] ?? "InternalError",
    code: status,
  };
}

/** Clients print a warning on stderr. Only ASCII is safe in a header. */
export function kubeJson(body: JsonObject, warnings: readonly string[] = [], type = "application/json"): Response {
  const headers = new Headers({ "Content-Type": type });
  for (const warning of warnings) headers.append("Warning", `299 - "${warning.replace(/[^ -~]|["\\]/g, "?")}"`);
  return new Response(JSON.stringify(body), { headers });
}
