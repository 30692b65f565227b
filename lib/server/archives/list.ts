import type { User } from "../../model/api";
import { canView } from "../auth/access";
import type { IndexSummary } from "../catalogue/archives";
import type { ArchiveRow, Catalogue } from "../catalogue/schema";

const SMALLEST_BATCH = 200;

/** Filtered here rather than in SQL, so that the list obeys the very check that the routes do. */
export async function listArchives(
  catalogue: Catalogue,
  viewer: User,
  { q, limit, cursor }: { q?: string; limit: number; cursor?: string },
): Promise<{ rows: ArchiveRow[]; next: string | null }> {
  const rows: ArchiveRow[] = [];
  const batchSize = Math.max(limit + 1, SMALLEST_BATCH);
  for (let after = cursor; rows.length <= limit; ) {
    const batch = await batchAfter(catalogue, after, batchSize);
    rows.push(...batch.filter((row) => canView(viewer, row) && (q === undefined || mentions(row, q))));
    if (batch.length < batchSize) break;
    after = cursorOf(batch.at(-1) as ArchiveRow);
  }
  return { rows: rows.slice(0, limit), next: rows.length > limit ? cursorOf(rows[limit - 1] as ArchiveRow) : null };
}

function cursorOf(row: ArchiveRow): string {
  return `${row.created_at}.${row.id}`;
}

function batchAfter(catalogue: Catalogue, cursor: string | undefined, size: number): Promise<ArchiveRow[]> {
  const newestFirst = catalogue.selectFrom("archives").selectAll().orderBy("created_at", "desc").orderBy("id", "desc");
  if (cursor === undefined) return newestFirst.limit(size).execute();
  const [createdAt, id = ""] = cursor.split(".");
  return newestFirst
    .where((sql) => sql(sql.refTuple("created_at", "id"), "<", sql.tuple(Number(createdAt), id)))
    .limit(size)
    .execute();
}

function mentions(row: ArchiveRow, words: string): boolean {
  const cluster = row.summary ? Object.values((JSON.parse(row.summary) as IndexSummary).cluster) : [];
  const texts = [row.name, row.case_number, row.owner_name, ...cluster];
  return texts.some((text) => text?.toLowerCase().includes(words.toLowerCase()));
}
