import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ANALYSIS_VERSION } from "../../indexer/analysis-version";
import { isUnavailable } from "../api-error";
import type { Lease } from "../catalogue/leases";
import type { Catalogue } from "../catalogue/schema";
import { indexKey } from "../storage/archive-store";
import type { Stores } from "../stores";
import { type Conclusions, conclusionsOf, writeDigest } from "./digest";
import { findMoves, type MovedIds, recordMoves } from "./moved-ids";

/** Runs in the transaction that puts the new index into service. */
export type HandOver = (transaction: Catalogue) => Promise<void>;

function conclusionsIn(dir: string, archiveId: string, revision: string): Promise<Conclusions> {
  return conclusionsOf(archiveId, revision, {
    json: async (name) => JSON.parse(await readFile(join(dir, `${name}.json`), "utf8")),
  });
}

/** Reads both indexes while both exist, so that what people attached to the served one leads into the one in `dir`. */
export async function prepareHandOver(
  { store, log, workDir }: Stores,
  { id: revision, archive }: Lease,
  dir: string,
): Promise<HandOver> {
  const next = await conclusionsIn(dir, archive.id, revision);
  let [previous, moves]: [Conclusions | null, MovedIds | null] = [null, null];
  try {
    if (archive.revision) {
      const served = await store.holdIndex(indexKey(archive.id, archive.revision));
      try {
        previous = await conclusionsIn(served.dir, archive.id, archive.revision);
        // The operator's rules change findings alone.
        const sameIds = archive.renewal === "analysis" && archive.analysis_version === ANALYSIS_VERSION;
        if (!sameIds) moves = await findMoves(served.dir, dir, join(workDir, revision, "spill"));
      } finally {
        served.release();
      }
    }
  } catch (error) {
    if (isUnavailable(error)) throw error;
    // Indexing again is the cure for a damaged index, so that must not stop it.
    log.warn({ archive: archive.id, error }, "ids of the earlier index not followed");
  }
  return async (transaction) => {
    if (previous) await writeDigest(transaction, previous);
    await writeDigest(transaction, next);
    if (moves) await recordMoves(transaction, archive.id, moves);
  };
}
