/** A refusal that reaches the client as `{error: {code, message}}`. The message says what to do. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function notFound(message: string): ApiError {
  return new ApiError(404, "not_found", message);
}

export function forbidden(message: string): ApiError {
  return new ApiError(403, "forbidden", message);
}

export function badRequest(message: string): ApiError {
  return new ApiError(400, "bad_request", message);
}

export function conflict(message: string): ApiError {
  return new ApiError(409, "conflict", message);
}

/** A service that the operator configured does not answer. Whatever failed can simply be tried again. */
export function unavailable(service: "database" | "bucket", cause: unknown): ApiError {
  const setting = service === "database" ? "GATHERLINE_DATABASE_URL" : "the GATHERLINE_S3_ settings";
  const message =
    `The ${service} is unavailable. Nothing that was stored is lost: try again shortly. ` +
    `If this lasts, the operator should check the ${service} and ${setting}.`;
  return new ApiError(503, `${service}_unavailable`, message, { cause });
}

export function isUnavailable(error: unknown): boolean {
  return error instanceof ApiError && error.status === 503;
}

/** Null in place of a refusal with this status. */
export function unlessRefused<Value>(status: number, attempt: Promise<Value>): Promise<Value | null> {
  return attempt.catch((error: unknown) => {
    if (error instanceof ApiError && error.status === status) return null;
    throw error;
  });
}
