// Only types that SQLite and PostgreSQL treat alike: times are epoch milliseconds, flags are 0 or 1, JSON is text.
import type { Generated, Kysely } from "kysely";
import type { AccessAction, Verdict } from "../../model/api";
import type { Archive } from "../../model/contract";
import type { Assessment } from "../../model/overview";

type Flag = 0 | 1;

export interface ArchiveRow {
  id: string;
  name: string;
  case_number: string | null;
  created_at: number;
  expires_at: number | null;
  owner_id: string;
  owner_name: string;
  /** ArchiveAccess. */
  access: string;
  example: "broken" | "healthy" | null;
  /** Shared by the archives that one upload's clusters became. */
  family: string;
  /** Which of the upload's clusters this is; null for the largest, until it is first indexed. */
  cluster_key: string | null;
  /** Keys of the clusters that were already given archives, which may since have been deleted. */
  known_clusters: string;
  /** SHA-256 of the upload, while there is only one. */
  digest: string | null;
  /** ZoneCorrection[]. */
  zones: string;
  /** The first upload is not complete yet. */
  arriving: Flag;
  state: Archive["state"];
  /** Why the last job failed. In the state "ready", the index from before it is still served. */
  error: string | null;
  /** The job that may index it now. Clearing this revokes the job. */
  lease_id: string | null;
  lease_until: number;
  /** Jobs that were started and never heard of again. */
  attempts: number;
  /** JobProgress. */
  progress: string | null;
  /** The index that is served: the id of the lease under which it was built. */
  revision: string | null;
  index_format: number | null;
  /** The served index's AnalysisVersion. */
  analysis_version: number;
  analysis_rules: string;
  /** Set when no person asked for the job that is due, or that last failed. "analysis" does not read the uploads. */
  renewal: "upgrade" | "analysis" | null;
  /** A renewal that failed or was cancelled is not queued again before this. */
  renew_after: number;
  /** IndexSummary. */
  summary: string | null;
}

export interface UploadRow {
  id: string;
  name: string;
  owner_id: string;
  size: number | null;
  /** Bytes that are safely stored. */
  received: number;
  bytes_per_second: number | null;
  complete: Flag;
  resumable: Flag;
  /** tus's Upload-Metadata, which must be given back as it came. */
  metadata: string | null;
  sha256: string | null;
  /** A file or folder that is read in place, and never written or removed. */
  local_path: string | null;
  /** Changes when what is at `local_path` does. */
  local_stamp: string | null;
  /** It began its archive, so its entries' paths do not start with its name, whatever is added or removed. */
  at_top: Flag;
  updated_at: number;
}

export interface NoteRow {
  id: string;
  archive_id: string;
  text: string;
  /** NoteAnchor. */
  anchor: string;
  view: string | null;
  author_id: string;
  author: string;
  /** Who last changed the text, if not its author. */
  edited_by: string | null;
  created_at: number;
  updated_at: number;
}

export interface VerdictRow {
  archive_id: string;
  /** The id that the finding had when it was reviewed. */
  finding_id: string;
  verdict: Verdict["verdict"];
  author: string;
  updated_at: number;
  /** The Outline that its author saw. The first release kept none. */
  reviewed: string | null;
}

/** What lists and searches need of the served index. */
export interface DigestRow {
  archive_id: string;
  /** The index that this row and the archive's `findings` describe. */
  revision: string;
  cluster_id: string | null;
  cluster_name: string | null;
  version: string | null;
  platform: string | null;
  /** Epoch microseconds. */
  collected_at: number | null;
  verdict: Assessment["health"];
  headline: string;
  /** Those of its findings, in lower case, each once. */
  words: string;
}

/** Every finding that an archive has or had. */
export interface FindingRow {
  archive_id: string;
  finding_id: string;
  /** Its place among today's findings; null for an earlier one. */
  position: number | null;
  /** Today's finding that holds its problem: itself, another, or none. */
  successor: string | null;
  /** With `wording`, its Cause; null for an earlier or a minor finding. */
  cause: string | null;
  wording: string;
  /** Outline. */
  outline: string;
}

export interface RuleRow {
  id: string;
  /** One rule's YAML, as it was written. */
  text: string;
  author_id: string;
  author: string;
  edited_by: string | null;
  created_at: number;
  updated_at: number;
}

export interface LinkRow {
  code: string;
  archive_id: string;
  /** A comparison's second archive. */
  other_archive_id: string | null;
  view: string;
  title: string | null;
  /** The first release kept none. */
  author_id: string | null;
  author: string;
  created_at: number;
}

export interface TokenRow {
  id: string;
  digest: string;
  name: string;
  owner_id: string;
  /** The owner's Identity, as of their last sign-in. */
  identity: string;
  created_at: number;
  expires_at: number;
  last_used_at: number | null;
}

export interface Tables {
  archives: ArchiveRow;
  uploads: UploadRow;
  archive_uploads: { archive_id: string; upload_id: string; added_at: number; indexed: Flag };
  /** Keys in the archive store that are to go. Written before bytes can be orphaned, so a crash leaves none behind. */
  garbage: { key: string; due_at: number };
  notes: NoteRow;
  verdicts: VerdictRow;
  digests: DigestRow;
  findings: FindingRow;
  /** `moves` is a MovedIds. */
  moved_ids: { archive_id: string; moves: string };
  rules: RuleRow;
  links: LinkRow;
  sessions: { digest: string; identity: string; expires_at: number };
  tokens: TokenRow;
  access_log: {
    id: Generated<number>;
    time: number;
    login: string;
    action: AccessAction;
    archive_id: string;
    archive_name: string;
    detail: string | null;
  };
}

export type Catalogue = Kysely<Tables>;

export function isoTime(epochMs: number): string {
  return new Date(epochMs).toISOString();
}
