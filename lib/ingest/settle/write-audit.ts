import { join } from "node:path";
import type { ArchiveIndex } from "../../store/archive-index";
import { auditEntriesSql } from "../../store/logs/audit";
import { copyToParquet } from "../../store/table-writer";

/** Parses each audit line once, so that no later question has to. Call when times and duplicates are settled. */
export function writeAuditTable(index: ArchiveIndex): Promise<void> {
  const lines = index.logRows(index.sources.filter(({ kind }) => kind === "audit"));
  const file = join(index.dir, "audit.parquet");
  return index.database.run(copyToParquet(auditEntriesSql(lines), file, 122_880, { inOrder: false }));
}
