// A verdict is stored under the id that its author saw, with an outline of that finding, and read under today's.
import type { Outline } from "../../analysis/identity/outline";
import { isCoveredBy } from "../../analysis/identity/succession";
import type { LapsedDismissal, Verdict, VerdictList } from "../../model/api";
import { groupBy } from "../../model/collections";
import { type Catalogue, isoTime, type VerdictRow } from "../catalogue/schema";
import { type FindingHistory, historyOf } from "./finding-history";

function reviewedBy({ reviewed }: VerdictRow): Outline[] {
  return reviewed ? [JSON.parse(reviewed)] : [];
}

function describe(row: VerdictRow, finding: Outline | undefined): Verdict {
  const [seen] = reviewedBy(row);
  const unchanged = !seen || (finding?.title === seen.title && isCoveredBy(finding, [seen]));
  return {
    findingId: finding?.id ?? row.finding_id,
    verdict: row.verdict,
    author: row.author,
    updatedAt: isoTime(row.updated_at),
    reviewedAs: unchanged ? null : { id: seen.id, title: seen.title },
  };
}

/** Newest first. */
function storedVerdicts(catalogue: Catalogue, archiveId: string): Promise<VerdictRow[]> {
  return catalogue
    .selectFrom("verdicts")
    .selectAll()
    .where("archive_id", "=", archiveId)
    .orderBy("updated_at", "desc")
    .orderBy("finding_id")
    .execute();
}

function todaysId(history: FindingHistory, id: string): string {
  return history.get(id)?.successor ?? id;
}

/** Where findings merged, a confirmation of any stands; dismissals stand only if together they saw all of it. */
export async function verdictsOf(catalogue: Catalogue, archiveId: string): Promise<VerdictList> {
  const rows = await storedVerdicts(catalogue, archiveId);
  const history: FindingHistory = rows.length > 0 ? await historyOf(catalogue, archiveId) : new Map();
  const [verdicts, lapsed]: [Verdict[], LapsedDismissal[]] = [[], []];
  for (const [id, marks] of groupBy(rows, ({ finding_id }) => todaysId(history, finding_id))) {
    const finding = history.get(id)?.successor ? history.get(id)?.outline : undefined;
    const confirmation = marks.find(({ verdict }) => verdict === "confirmed");
    // A server of the first release, during a rolling upgrade, marks the finding as it is.
    const seen = marks.flatMap((mark) => (mark.reviewed ? reviewedBy(mark) : (finding ?? [])));
    const standing = confirmation ?? (!finding || isCoveredBy(finding, seen) ? marks[0] : undefined);
    if (standing) verdicts.push(describe(standing, finding));
    if (standing?.verdict === "dismissed") continue;
    for (const mark of marks.filter(({ verdict }) => verdict === "dismissed")) {
      const { findingId, author, updatedAt } = describe(mark, finding);
      const reviewedAs = { id: mark.finding_id, title: reviewedBy(mark)[0]?.title ?? "" };
      lapsed.push({ findingId, author, updatedAt, reviewedAs });
    }
  }
  return { verdicts: verdicts.sort((a, b) => (a.findingId < b.findingId ? -1 : 1)), lapsed };
}

/** Today's id stands for all the marks that lead to it; an earlier id for its own mark, if it has one. */
export async function removeVerdicts(catalogue: Catalogue, archiveId: string, findingId: string): Promise<void> {
  const history = await historyOf(catalogue, archiveId);
  const marked = (await storedVerdicts(catalogue, archiveId)).map(({ finding_id }) => finding_id);
  const today = todaysId(history, findingId);
  const ids =
    today !== findingId && marked.includes(findingId)
      ? [findingId]
      : marked.filter((id) => todaysId(history, id) === today);
  if (ids.length === 0) return;
  await catalogue.deleteFrom("verdicts").where("archive_id", "=", archiveId).where("finding_id", "in", ids).execute();
}

/** Gives the marks that have no outline the one that their finding has now, before it changes. */
export async function outlineBareVerdicts(transaction: Catalogue, archiveId: string): Promise<void> {
  await transaction
    .updateTable("verdicts")
    .set(({ selectFrom }) => ({
      reviewed: selectFrom("findings")
        .select("outline")
        .whereRef("findings.archive_id", "=", "verdicts.archive_id")
        .whereRef("findings.finding_id", "=", "verdicts.finding_id"),
    }))
    .where("archive_id", "=", archiveId)
    .where("reviewed", "is", null)
    .execute();
}
