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
