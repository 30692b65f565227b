/** The upload cannot be used. The message names the cause and says what to send or set instead. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly code: "not_an_archive" | "unsupported_format" | "nothing_collected" | "limit_exceeded" | "unknown_cluster",
    message: string,
  ) {
    super(message);
  }
}

/** A request asks for something malformed, such as a bad pattern or cursor. */
export class QueryError extends Error {
  override readonly name = "QueryError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
