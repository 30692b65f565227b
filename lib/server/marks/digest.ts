// The catalogue's copy of what an index concluded: for lists, searches, and the ids of earlier analyses.
import { assess } from "../../analysis/overview/assessment";
import type { DetailedFinding } from "../../model/findings";
import type { Overview } from "../../model/overview";
import { parseTime } from "../../model/time";
import type { Catalogue, DigestRow } from "../catalogue/schema";
import { recordFindings } from "./finding-history";
import { outlineBareVerdicts, verdictsOf } from "./verdicts";

/** Enough for the first hundred findings or so, and little enough to search thousands of archives at once. */
const MOST_WORDS = 1500;

export interface Conclusions {
  archiveId: string;
  revision: string;
  overview: Overview;
  findings: DetailedFinding[];
}

export async function conclusionsOf(
  archiveId: string,
  revision: string,
  index: { json<Value>(name: string): Promise<Value> },
): Promise<Conclusions> {
  const [overview, findings] = [
    await index.json<Overview>("overview"),
    await index.json<DetailedFinding[]>("findings"),
  ];
  return { archiveId, revision, overview, findings };
}

/** PostgreSQL stores no NUL. */
function storable(text: string): string {
  return text.replaceAll("\0", "");
}

function wordsOf(findings: readonly DetailedFinding[]): string {
  const titles = findings.map(({ title }) => title);
  const links = findings.flatMap(({ chain }) => chain.map(({ label, summary }) => `${label} ${summary}`));
  const text = [...titles, ...findings.map(({ explanation }) => explanation), ...links].join(" ");
  const words = storable(text).toLowerCase().split(/\s+/);
  return [...new Set(words.map((word) => word.slice(0, 100)))].slice(0, MOST_WORDS).join(" ");
}

async function healthOf(
  transaction: Catalogue,
  { archiveId, overview, findings }: Conclusions,
): Promise<Pick<DigestRow, "verdict" | "headline">> {
  const { health, headline } = assess(overview, findings, (await verdictsOf(transaction, archiveId)).verdicts);
  return { verdict: health, headline: storable(headline) };
}

async function isDigested(catalogue: Catalogue, archiveId: string, revision: string): Promise<boolean> {
  const digest = catalogue.selectFrom("digests").select("revision").where("archive_id", "=", archiveId);
  return (await digest.executeTakeFirst())?.revision === revision;
}

/** The caller holds the archive's row. */
export async function writeDigest(transaction: Catalogue, conclusions: Conclusions): Promise<void> {
  const { archiveId, revision, overview, findings } = conclusions;
  if (await isDigested(transaction, archiveId, revision)) return;
  await outlineBareVerdicts(transaction, archiveId);
  await recordFindings(transaction, archiveId, findings);
  await outlineBareVerdicts(transaction, archiveId);
  const known = (text: string | null): string | null => text && storable(text).slice(0, 200);
  const columns = {
    revision,
    cluster_id: known(overview.cluster.id),
    cluster_name: known(overview.setup.infrastructureName),
    version: known(overview.cluster.version),
    platform: known(overview.cluster.platform),
    collected_at: parseTime(overview.collectedAt),
    words: wordsOf(findings),
    ...(await healthOf(transaction, conclusions)),
  };
  await transaction
    .insertInto("digests")
    .values({ archive_id: archiveId, ...columns })
    .onConflict((conflict) => conflict.column("archive_id").doUpdateSet(columns))
    .execute();
}

/** Runs `change` while no job can replace the index, and states the verdict anew. False if one already has. */
export function changeMarks(
  catalogue: Catalogue,
  conclusions: Conclusions,
  change?: (transaction: Catalogue) => Promise<void>,
): Promise<boolean> {
  const { archiveId, revision } = conclusions;
  return catalogue.transaction().execute(async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable("archives")
      .set({ revision })
      .where("id", "=", archiveId)
      .where("revision", "=", revision)
      .executeTakeFirst();
    if (numUpdatedRows === 0n) return false;
    await writeDigest(transaction, conclusions);
    await change?.(transaction);
    const health = await healthOf(transaction, conclusions);
    await transaction.updateTable("digests").set(health).where("archive_id", "=", archiveId).execute();
    return true;
  });
}

/** For an index that the first release put into service. */
export async function ensureDigest(
  catalogue: Catalogue,
  ...[archiveId, revision, index]: Parameters<typeof conclusionsOf>
): Promise<void> {
  if (await isDigested(catalogue, archiveId, revision)) return;
  await changeMarks(catalogue, await conclusionsOf(archiveId, revision, index));
}
