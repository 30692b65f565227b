import { isSameCause } from "../../analysis/identity/cause";
import type { Outline } from "../../analysis/identity/outline";
import type { User } from "../../model/api";
import type { SimilarArchive, SimilarArchives } from "../../model/api/memory";
import { groupBy, sumOf } from "../../model/collections";
import { formatTimeOrNull } from "../../model/time";
import { canView } from "../auth/access";
import type { Catalogue } from "../catalogue/schema";
import { historyOf } from "../marks/finding-history";
import { notesOf } from "../marks/notes";
import { verdictsOf } from "../marks/verdicts";

interface SimilarQuery {
  archiveId: string;
  clusterId: string | null;
  /** The findings to look for, most important first. */
  findingIds: readonly string[];
  limit: number;
}

function weightOf({ status, severity }: Outline): number {
  return status === "resolved" ? 1 : severity === "critical" ? 100 : 10;
}

/** Archives that are closed to the viewer are dropped before anything is counted or ranked. */
export async function similarArchives(
  catalogue: Catalogue,
  viewer: User,
  { archiveId, clusterId, findingIds, limit }: SimilarQuery,
): Promise<SimilarArchives> {
  const rows = await catalogue
    .selectFrom("findings")
    .selectAll()
    .where("archive_id", "=", archiveId)
    .orderBy("position")
    .execute();
  const own = rows.flatMap(({ finding_id, cause, wording, outline }) =>
    cause !== null && findingIds.includes(finding_id)
      ? { key: cause, wording, finding: JSON.parse(outline) as Outline }
      : [],
  );
  if (own.length === 0) return { archives: [], total: 0 };
  const candidates = await catalogue
    .selectFrom("findings")
    .innerJoin("archives", "archives.id", "findings.archive_id")
    .innerJoin("digests", "digests.archive_id", "archives.id")
    .select(["id", "name", "case_number", "example", "owner_id", "access", "cluster_id", "collected_at"])
    .select(["finding_id", "position", "cause", "wording"])
    .where("cause", "in", [...new Set(own.map(({ key }) => key))])
    .where("id", "!=", archiveId)
    .orderBy("archives.created_at", "desc")
    .orderBy("position")
    .execute();
  const matches = candidates
    .filter((candidate) => canView(viewer, candidate))
    .flatMap((theirs) =>
      own
        .filter((ours) => isSameCause(ours, { key: theirs.cause as string, wording: theirs.wording }))
        .map((ours) => ({ ours: ours.finding, theirs })),
    );
  const ranked = [...groupBy(matches, ({ theirs }) => theirs.id).values()]
    .map((pairs) => {
      const { theirs: archive } = pairs[0] as (typeof matches)[number];
      const shared = own.map(({ finding }) => finding).filter((finding) => pairs.some(({ ours }) => ours === finding));
      // Of two that share as much, the more alike is the one where that was the main thing.
      return { archive, pairs, shared, score: sumOf(shared, weightOf) + 0.5 / (1 + (archive.position ?? 0)) };
    })
    .sort((a, b) => b.score - a.score);

  const archives: SimilarArchive[] = [];
  for (const { archive, pairs, shared } of ranked.slice(0, limit)) {
    const [history, { verdicts }, notes] = await Promise.all([
      historyOf(catalogue, archive.id),
      verdictsOf(catalogue, archive.id),
      notesOf(catalogue, archive.id, viewer, async () => null),
    ]);
    const findings = pairs.flatMap(({ ours, theirs: { finding_id: id } }) => {
      const outline = history.get(id)?.outline;
      if (!outline) return [];
      return {
        id,
        title: outline.title,
        severity: outline.severity,
        sameAs: ours.id,
        verdict: verdicts.find(({ findingId }) => findingId === id) ?? null,
        notes: notes
          .filter(({ anchor }) => anchor.type === "finding" && anchor.findingId === id)
          .map(({ id, text, author, createdAt }) => ({ id, text, author, createdAt })),
      };
    });
    archives.push({
      id: archive.id,
      name: archive.name,
      caseNumber: archive.case_number,
      collectedAt: formatTimeOrNull(archive.collected_at),
      shared: shared.map(({ title }) => title),
      sameCluster: clusterId !== null && archive.cluster_id === clusterId,
      synthetic: archive.example !== null,
      findings,
    });
  }
  return { archives, total: ranked.length };
}
