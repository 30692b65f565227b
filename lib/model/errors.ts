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

/** The upload is sound, and needs more memory than this process may use. */
export class OutOfMemoryError extends Error {
  override readonly name = "OutOfMemoryError";
}

export class QueryTimeoutError extends Error {
  override readonly name = "QueryTimeoutError";

  constructor(seconds: number) {
    super(
      `The query was stopped after ${seconds} s. Narrow the time range or the sources, or simplify the pattern. ` +
        "If the server is just busy, try again; its operator can raise GATHERLINE_QUERY_SECONDS.",
    );
  }
}

/** An index lacks what was asked of it, since an earlier version wrote it. */
export class OutdatedIndexError extends Error {
  override readonly name = "OutdatedIndexError";

  constructor() {
    super(
      "This archive is being upgraded, and its earlier index does not hold this. Try again when that has ended. " +
        "If it fails, the archive's page and its reindexError say why.",
    );
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
