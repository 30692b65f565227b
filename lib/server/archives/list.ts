import type { ArchiveFacets, User } from "../../model/api";
import { groupBy } from "../../model/collections";
import type { ClusterIdentity } from "../../model/contract";
import { canView } from "../auth/access";
import { type IndexSummary, uploadsOf } from "../catalogue/archives";
import type { ArchiveRow, Catalogue, DigestRow } from "../catalogue/schema";

const SMALLEST_BATCH = 200;

export interface ArchiveQuery {
  q?: string;
  verdict?: readonly string[];
  /** "4.18" stands for all its patch releases. */
  version?: readonly string[];
  platform?: readonly string[];
  cluster?: string;
  limit: number;
  cursor?: string;
}

type Listed = ArchiveRow & { [Column in "verdict" | "headline" | "cluster_name"]: DigestRow[Column] | null } & {
  words?: string | null;
};

/** Filtered here rather than in SQL, so that the list obeys the very check that the routes do. */
export async function listArchives(
  catalogue: Catalogue,
  viewer: User,
  query: ArchiveQuery,
): Promise<{ rows: ArchiveRow[]; next: string | null }> {
  const { limit } = query;
  const words = searchWords(query.q ?? "");
  const rows: ArchiveRow[] = [];
  const batchSize = Math.max(limit + 1, SMALLEST_BATCH);
  for (let after = query.cursor; rows.length <= limit; ) {
    const batch = await batchAfter(catalogue, after, batchSize, words.length > 0);
    const passing = batch.filter((row) => canView(viewer, row) && passesFilters(row, query));
    rows.push(...(words.length > 0 ? await mentioning(catalogue, passing, words) : passing));
    if (batch.length < batchSize) break;
    after = cursorOf(batch.at(-1) as ArchiveRow);
  }
  return { rows: rows.slice(0, limit), next: rows.length > limit ? cursorOf(rows[limit - 1] as ArchiveRow) : null };
}

/** What the list's filters can name, among the archives that the viewer may see. */
export async function archiveFacets(catalogue: Catalogue, viewer: User): Promise<ArchiveFacets> {
  const rows = await catalogue
    .selectFrom("archives")
    .innerJoin("digests", "archive_id", "id")
    .select(["owner_id", "access", "version", "platform"])
    .distinct()
    .execute();
  const visible = rows.filter((row) => canView(viewer, row));
  const choices = (values: string[]): string[] =>
    [...new Set(values)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return {
    versions: choices(visible.flatMap(({ version }) => version?.split(".", 2).join(".") ?? [])).reverse(),
    platforms: choices(visible.flatMap(({ platform }) => platform ?? [])),
  };
}

function cursorOf(row: ArchiveRow): string {
  return `${row.created_at}.${row.id}`;
}

function batchAfter(catalogue: Catalogue, cursor: string | undefined, size: number, words: boolean): Promise<Listed[]> {
  const newestFirst = catalogue
    .selectFrom("archives")
    .leftJoin("digests", "archive_id", "id")
    .selectAll("archives")
    .select(["verdict", "headline", "cluster_name"])
    .$if(words, (query) => query.select("words"))
    .orderBy("created_at", "desc")
    .orderBy("id", "desc");
  if (cursor === undefined) return newestFirst.limit(size).execute();
  const [createdAt, id = ""] = cursor.split(".");
  return newestFirst
    .where((sql) => sql(sql.refTuple("created_at", "id"), "<", sql.tuple(Number(createdAt), id)))
    .limit(size)
    .execute();
}

function clusterOf({ summary }: ArchiveRow): Partial<ClusterIdentity> {
  return summary ? (JSON.parse(summary) as IndexSummary).cluster : {};
}

function passesFilters(row: Listed, { verdict, version, platform, cluster }: ArchiveQuery): boolean {
  if (verdict && !verdict.includes(row.verdict ?? "")) return false;
  if (!version && !platform && !cluster) return true;
  const own = clusterOf(row);
  return (
    (version?.some((wanted) => `${own.version}.`.replace(/[-+]/, ".").startsWith(`${wanted.replace(/[-+]/, ".")}.`)) ??
      true) &&
    (platform?.some((wanted) => wanted.toLowerCase() === own.platform?.toLowerCase()) ?? true) &&
    (cluster === undefined || cluster === own.id)
  );
}

/** Text is pasted from tickets and chats, with their punctuation around it: "Case #04199999,". */
function searchWords(text: string): string[] {
  const words = text.toLowerCase().split(/\s+/);
  const bare = words.map((word) => word.replace(/^[#"'“‘([]+|["'”’)\],:;.]+$/g, "")).filter(Boolean);
  return bare.length > 0 ? bare : words.filter(Boolean);
}

async function mentioning(catalogue: Catalogue, rows: Listed[], words: readonly string[]): Promise<Listed[]> {
  const files = groupBy(await uploadsOf(catalogue, ...rows.map(({ id }) => id)), ({ archive_id }) => archive_id);
  return rows.filter((row) => {
    const texts = [
      row.name,
      row.case_number && `case ${row.case_number}`,
      row.owner_name,
      ...(files.get(row.id) ?? []).map(({ name }) => name),
      row.cluster_name,
      ...Object.values(clusterOf(row)),
      row.headline,
    ];
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word) || row.words?.includes(word));
  });
}
