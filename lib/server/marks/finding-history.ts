import { causeOf } from "../../analysis/identity/cause";
import { type Outline, outlineOf } from "../../analysis/identity/outline";
import { successorOf } from "../../analysis/identity/succession";
import type { FoundFinding } from "../../model/api/findings";
import type { DetailedFinding } from "../../model/findings";
import type { ArchiveIndex } from "../../store/archive-index";
import { ApiError, notFound } from "../api-error";
import type { Catalogue, FindingRow } from "../catalogue/schema";

const ROWS_PER_INSERT = 200;

export interface PastFinding {
  /** As it was last served. */
  outline: Outline;
  /** Today's finding that holds its problem: itself, another, or none. */
  successor: string | null;
}

/** Every finding that an archive has or had, by id. */
export type FindingHistory = ReadonlyMap<string, PastFinding>;

export async function historyOf(catalogue: Catalogue, archiveId: string): Promise<FindingHistory> {
  const rows = await catalogue
    .selectFrom("findings")
    .select(["finding_id", "successor", "outline"])
    .where("archive_id", "=", archiveId)
    .orderBy("position")
    .execute();
  return new Map(
    rows.map(({ finding_id, successor, outline }) => [finding_id, { outline: JSON.parse(outline), successor }]),
  );
}

export async function findingWithId(
  catalogue: Catalogue,
  archiveId: string,
  index: ArchiveIndex,
  findingId: string,
): Promise<FoundFinding> {
  const findings = await index.json<DetailedFinding[]>("findings");
  const own = findings.find(({ id }) => id === findingId);
  if (own) return { ...own, formerly: null };
  const past = (await historyOf(catalogue, archiveId)).get(findingId);
  if (!past) throw notFound("This archive has no such finding. The link may be cut short, or from another archive.");
  const { title } = past.outline;
  const successor = findings.find(({ id }) => id === past.successor);
  if (successor) return { ...successor, formerly: { id: findingId, title } };
  const message = `The diagnosis has changed, and no finding took the place of “${title}”. See today's findings.`;
  throw new ApiError(404, "finding_gone", message);
}

/** Makes `findings` today's, and leads every earlier id on to one of them. */
export async function recordFindings(
  transaction: Catalogue,
  archive_id: string,
  findings: readonly DetailedFinding[],
): Promise<void> {
  const history = await historyOf(transaction, archive_id);
  const previous = [...history].flatMap(([id, { outline, successor }]) => (successor === id ? outline : []));
  const next = findings.map(outlineOf);
  const ids = new Set(next.map(({ id }) => id));
  const lead = (old: Outline): string | null =>
    ids.has(old.id) ? old.id : (successorOf(old, previous, next)?.id ?? null);

  const rows = new Map<string, FindingRow>();
  for (const [finding_id, { outline, successor }] of history) {
    // Its own problem first: what it was merged into may have come apart again.
    const between = history.get(successor ?? finding_id)?.outline ?? outline;
    const row = { archive_id, finding_id, position: null, cause: null, wording: "", outline: JSON.stringify(outline) };
    rows.set(finding_id, { ...row, successor: lead(outline) ?? lead(between) });
  }
  for (const [position, finding] of findings.entries()) {
    const { key: cause = null, wording = "" } = causeOf(finding) ?? {};
    const outline = JSON.stringify(next[position]);
    rows.set(finding.id, {
      archive_id,
      finding_id: finding.id,
      position,
      successor: finding.id,
      cause,
      wording,
      outline,
    });
  }
  await transaction.deleteFrom("findings").where("archive_id", "=", archive_id).execute();
  for (const all = [...rows.values()]; all.length > 0; ) {
    await transaction.insertInto("findings").values(all.splice(0, ROWS_PER_INSERT)).execute();
  }
}
