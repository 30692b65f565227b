import { messageOf } from "../model/errors";

/** Node, SQLite and DuckDB each say it in their own way, and an error loses its code between threads. */
export function isDiskFull(error: unknown): boolean {
  const full = /\b(?:ENOSPC|EDQUOT)\b|no space left on device|disk quota exceeded|database or disk is full/i;
  return full.test(messageOf(error)) || (error instanceof Error && !!error.cause && isDiskFull(error.cause));
}

export const DISK_FULL_MESSAGE =
  "The server's disk is full. Delete archives that are no longer needed or give GATHERLINE_DATA more space, then retry.";
