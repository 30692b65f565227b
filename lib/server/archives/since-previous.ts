import type { Outline, Part } from "../../analysis/identity/outline";
import { persistsIn } from "../../analysis/identity/succession";
import type { User } from "../../model/api";
import type { BriefFinding, SincePrevious } from "../../model/api/memory";
import type { Facets } from "../../model/overview";
import { formatTimeOrNull, parseTime } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { canView } from "../auth/access";
import type { Catalogue } from "../catalogue/schema";
import { historyOf } from "../marks/finding-history";
import { verdictsOf } from "../marks/verdicts";
import type { OpenArchive } from "../route";

/** Its active faults, most important first, and those of them that nobody dismissed. */
async function faultsOf(catalogue: Catalogue, archiveId: string): Promise<{ all: Outline[]; standing: Outline[] }> {
  const [history, { verdicts }] = await Promise.all([
    historyOf(catalogue, archiveId),
    verdictsOf(catalogue, archiveId),
  ]);
  const today = [...history].flatMap(([id, { outline, successor }]) => (successor === id ? outline : []));
  const all = today.filter(({ status, severity }) => status === "active" && severity !== "info");
  const isDismissed = ({ id }: Outline): boolean =>
    verdicts.some(({ findingId, verdict }) => findingId === id && verdict === "dismissed");
  return { all, standing: all.filter((finding) => !isDismissed(finding)) };
}

/** Whether the archive has the kind of source in which the earlier one showed this. */
function wouldShow({ subject, logged }: Part, { manifest, sources }: ArchiveIndex, facets: Facets): boolean {
  if (manifest.incomplete) return false;
  if (!subject) return manifest.layouts.some(({ kind }) => kind === "must-gather");
  const { kind, namespace, name } = subject;
  if (!logged) return facets.kinds.includes(kind) && (namespace === null || facets.namespaces.includes(namespace));
  return sources.some((source) =>
    namespace === null ? source.kind === "journal" && source.node === name : source.namespace === namespace,
  );
}

export async function sincePrevious(
  catalogue: Catalogue,
  viewer: User,
  { archive, index }: OpenArchive,
): Promise<SincePrevious> {
  const [clusterId, collectedAt] = [archive.cluster.id, parseTime(archive.collectedAt)];
  const earlier =
    clusterId === null || collectedAt === null
      ? []
      : await catalogue
          .selectFrom("digests")
          .innerJoin("archives", "id", "archive_id")
          .select(["id", "name", "case_number", "collected_at", "owner_id", "access"])
          .where("cluster_id", "=", clusterId)
          .where("collected_at", "<", collectedAt)
          .orderBy("collected_at", "desc")
          .orderBy("created_at")
          .execute();
  const previous = earlier.find((row) => canView(viewer, row));
  if (!previous) return { previous: null, new: [], stillThere: [], mended: [], notShown: [] };

  const [before, now] = [await faultsOf(catalogue, previous.id), await faultsOf(catalogue, archive.id)];
  const facets = await index.json<Facets>("facets");
  const isOld = (finding: Outline): boolean => before.all.some((old) => persistsIn(old, finding));
  const absent = before.standing.filter((old) => !now.all.some((finding) => persistsIn(old, finding)));
  const isMended = ({ parts: [root] }: Outline): boolean => root !== undefined && wouldShow(root, index, facets);
  const brief = (findings: Outline[]): BriefFinding[] =>
    findings.map(({ id, title, severity }) => ({ id, title, severity }));
  const { id, name, case_number, collected_at } = previous;
  return {
    previous: { id, name, caseNumber: case_number, collectedAt: formatTimeOrNull(collected_at) },
    new: brief(now.standing.filter((finding) => !isOld(finding))),
    stillThere: brief(now.standing.filter(isOld)),
    mended: brief(absent.filter(isMended)),
    notShown: brief(absent.filter((old) => !isMended(old))),
  };
}
