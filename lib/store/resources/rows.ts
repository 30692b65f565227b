import type { ResourceRow } from "../../model/api/explore";
import { formatTimeOrNull } from "../../model/time";

export interface StoredResource extends Omit<ResourceRow, "created" | "labels" | "columns"> {
  created: number | null;
  labels: string | null;
  owners: string | null;
  columns: string | null;
  segment: number;
}

export const STORED_SQL = `"group", kind, namespace, name, uid, created, node, labels, owners, "columns", path, segment, line`;

/** Both event APIs show the same objects. */
export const IS_EVENT = `(kind = 'Event' AND "group" IN ('', 'events.k8s.io'))`;

export function toResourceRow(stored: StoredResource): ResourceRow {
  const { group, kind, namespace, name, uid, node, path, line } = stored;
  return {
    ...{ group, kind, namespace, name, uid, node, path, line },
    created: formatTimeOrNull(stored.created),
    labels: JSON.parse(stored.labels ?? "{}") as Record<string, string>,
    columns: JSON.parse(stored.columns ?? "{}") as Record<string, string>,
  };
}
