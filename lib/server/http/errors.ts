import type { ApiErrorBody } from "../../model/contract";
import { InputError, messageOf, OutdatedIndexError, QueryError, QueryTimeoutError } from "../../model/errors";
import { ApiError, badRequest } from "../api-error";
import { DISK_FULL_MESSAGE, isDiskFull } from "../disk-full";
import { randomId } from "../ids";
import { statusOf } from "../kube/status";
import type { Log } from "../log";
import { isKubePath } from "./aliases";
import { tusErrorHeaders } from "./tus";

const TOO_LARGE =
  "The query needs more memory than the server has free for queries. Narrow the time range or the sources, " +
  "or try again; its operator can raise GATHERLINE_QUERY_MEMORY_BYTES.";

/** What the client is told of any error. Our own faults are logged, and their messages withheld. */
export function toApiError(error: unknown, log: Log): ApiError {
  if (error instanceof ApiError) {
    if (error.cause) log.warn({ error }, "request refused");
    return error;
  }
  if (error instanceof QueryError) return badRequest(error.message);
  if (error instanceof InputError) return new ApiError(422, error.code, error.message);
  if (error instanceof OutdatedIndexError) return new ApiError(409, "archive_upgrading", error.message);
  // No 5xx, which clients and proxies would try again by themselves.
  if (error instanceof QueryTimeoutError) return new ApiError(422, "query_timeout", error.message);
  if (messageOf(error).startsWith("Out of Memory Error")) return new ApiError(422, "query_too_large", TOO_LARGE);
  const reference = randomId(8);
  log.error({ error, reference }, "request failed");
  if (isDiskFull(error)) return new ApiError(507, "disk_full", DISK_FULL_MESSAGE);
  const message = `The server failed on this request. Try again; if it recurs, report it with the log entry ${reference}.`;
  return new ApiError(500, "internal_error", message);
}

/** In the form that the sender of `request` reads. */
export function errorResponse(error: ApiError, request?: Request): Response {
  const { status, code, message } = error;
  const headers: Record<string, string> =
    status === 401 ? { "WWW-Authenticate": 'Bearer realm="Gatherline"' } : status === 503 ? { "Retry-After": "5" } : {};
  if (request && isKubePath(new URL(request.url).pathname)) return Response.json(statusOf(error), { status, headers });
  Object.assign(headers, request && tusErrorHeaders(request, status));
  return Response.json({ error: { code, message } } satisfies ApiErrorBody, { status, headers });
}
