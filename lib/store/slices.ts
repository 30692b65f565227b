import { QueryError } from "../model/errors";

/** A page of a list that never changes, so that its cursor can be a plain offset. */
export interface Slice {
  offset: number;
  limit: number;
}

export function sliceOf({ cursor, limit }: { cursor?: string; limit: number }): Slice {
  if (cursor && !/^\d{1,12}$/.test(cursor)) {
    throw new QueryError("The cursor is malformed. Pass the `next` of an earlier page unchanged.");
  }
  return { offset: Number(cursor || 0), limit };
}

export function nextOffset({ offset, limit }: Slice, total: number): string | null {
  return offset + limit < total ? String(offset + limit) : null;
}
