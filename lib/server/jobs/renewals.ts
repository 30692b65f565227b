// Brings archives up to this version by itself: a new format needs the original, new rules only the index.
import { sql } from "kysely";
import { analysisVersion } from "../../indexer/analysis-version";
import { InputError } from "../../model/errors";
import { INDEX_FORMAT, type RuleFile } from "../../model/manifest";
import { measure } from "../archives/local-paths";
import { type AttachedUpload, AWAITING_JOB } from "../catalogue/archives";
import { toRuleFiles } from "../rules/rule-folder";
import { teamRules } from "../rules/team-rules";
import type { Stores } from "../stores";

/** What made a renewal fail, such as a full disk or an unmounted original, may pass. */
const RETRY_AFTER_MS = 86_400_000;

/** The operator's own rules. Every process must see the same, since their digest is part of the analysis's version. */
export async function ownRules(stores: Stores): Promise<RuleFile[]> {
  return toRuleFiles(await teamRules(stores));
}

/** Only older versions are renewed: during a rolling upgrade, an old server must not undo a new one's work. */
export async function queueRenewals(stores: Stores): Promise<void> {
  const { version, ownRules: digest } = analysisVersion(await ownRules(stores));
  const due = stores.catalogue
    .updateTable("archives")
    .where("state", "=", "ready")
    .where("renew_after", "<", Date.now());
  const queued = { ...AWAITING_JOB, renew_after: Date.now() + RETRY_AFTER_MS };
  await due
    .set({ ...queued, renewal: "upgrade" })
    .where("index_format", "<", INDEX_FORMAT)
    .execute();
  await due
    // New rules do nothing for files that could not be added, so that error stands.
    .set({ ...queued, renewal: "analysis", error: sql`case when renewal is null then error end` })
    .where("index_format", "=", INDEX_FORMAT)
    .where("analysis_version", "<=", version)
    .where((row) => row.or([row("analysis_version", "<", version), row("analysis_rules", "!=", digest)]))
    .execute();
}

/** Nobody asked for an upgrade, so it must not replace a whole index by one of what is left of the original. */
export async function checkOriginal(upload: AttachedUpload, file: string): Promise<void> {
  const found = await measure(file).catch(() => null);
  if (found && (upload.local_path ? found.stamp === upload.local_stamp : found.size === upload.received)) return;
  const message = `The original ${upload.name} ${found ? "has changed" : "is gone"}, so the index cannot be upgraded. Restore it, or upload it as a new archive.`;
  throw new InputError("not_an_archive", message);
}
