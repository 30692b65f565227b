import { z } from "zod";
import type { Evidence, ObjectRef } from "../../model/contract";
import { QueryError } from "../../model/errors";
import type { ArchiveLinks } from "../../model/view";

export const optionalText = (about: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(about);

export const PAGE = {
  limit: z.int().min(1).max(100).default(20).describe("How many to give"),
  cursor: optionalText("The previous answer's `next`"),
};

export const RANGE = {
  from: optionalText("RFC 3339, such as 2024-05-01T12:30:00Z"),
  to: optionalText("RFC 3339"),
};

export const OBJECT = {
  kind: z.string().describe("Such as Pod, Node or ClusterOperator"),
  name: z.string(),
  namespace: optionalText("Leave it out for a cluster-scoped object"),
  group: optionalText('The API group, or "core". Needed only where two groups share a kind'),
};

/** For a route that gives everything at once. */
export function pageOf<Item>(
  all: readonly Item[],
  { limit, cursor }: { limit: number; cursor?: string },
): { total: number; items: Item[]; next: string | null } {
  const start = offsetOf(cursor);
  return {
    total: all.length,
    items: all.slice(start, start + limit),
    next: start + limit < all.length ? String(start + limit) : null,
  };
}

export function offsetOf(cursor: string | undefined): number {
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw new QueryError("Pass the previous answer's `next` as the cursor.");
  return Number(cursor ?? 0);
}

export function named(object: ObjectRef | null): string | null {
  return object && [object.kind, object.namespace, object.name].filter(Boolean).join("/");
}

export function cited({ path, line, text }: Evidence, links: ArchiveLinks): object {
  return { path, line, text, link: links.evidence({ path, line, text }) };
}
