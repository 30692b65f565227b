// What the browser and the server exchange about archives, uploads, notes, links and sign-in.
import type { Archive, Evidence } from "./contract";
import type { LogSource } from "./logs";
import type { Manifest, ZoneCorrection } from "./manifest";

export const API_ROOT = "/api/v1";

const archivePath = (id: string): string => `${API_ROOT}/archives/${encodeURIComponent(id)}`;

export const apiPaths = {
  /** GET: Session. DELETE: signs out; then go to `signInPath`. */
  session: `${API_ROOT}/session`,
  /** GET `?q&limit&cursor`: ArchiveList, newest first. POST `?name&caseNumber`, the file as the body: ArchiveDetails. */
  archives: `${API_ROOT}/archives`,
  /** The tus endpoint. Send UploadMetadata; every answer names the archive in ARCHIVE_ID_HEADER. */
  uploads: `${API_ROOT}/uploads`,
  /** POST: ExampleArchives. They are made once, and returned again afterwards. */
  examples: `${API_ROOT}/examples`,
  /** POST NewShortLink: ShortLink. */
  links: `${API_ROOT}/links`,
  /** GET `?limit&cursor`: AccessLog of all archives, for admins. */
  accessLog: `${API_ROOT}/access-log`,
  openApi: `${API_ROOT}/openapi.json`,
  /** GET: ArchiveDetails. PATCH ArchiveChanges: ArchiveDetails. DELETE: 204. */
  archive: archivePath,
  /** POST: 204. Stops uploading or indexing. An unfinished first upload is removed; a finished one can be retried. */
  cancel: (id: string): string => `${archivePath(id)}/cancel`,
  /** POST: ArchiveDetails. Indexes the stored upload again. */
  retry: (id: string): string => `${archivePath(id)}/retry`,
  /** GET: Coverage. */
  coverage: (id: string): string => `${archivePath(id)}/coverage`,
  /** GET: the unmasked bytes of one of ArchiveDetails.uploads. */
  original: (id: string, uploadId: string): string =>
    `${archivePath(id)}/original?upload=${encodeURIComponent(uploadId)}`,
  /** GET: {notes: Note[]}, oldest first. POST NewNote: Note. */
  notes: (id: string): string => `${archivePath(id)}/notes`,
  /** PATCH {text}: Note. DELETE: 204. */
  note: (id: string, noteId: string): string => `${archivePath(id)}/notes/${encodeURIComponent(noteId)}`,
  /** GET: {verdicts: Verdict[]}. */
  verdicts: (id: string): string => `${archivePath(id)}/verdicts`,
  /** PUT {verdict}: Verdict. DELETE: 204. */
  verdict: (id: string, findingId: string): string => `${archivePath(id)}/verdicts/${encodeURIComponent(findingId)}`,
  /** GET: {links: ShortLink[]}, the titled links into this archive. */
  archiveLinks: (id: string): string => `${archivePath(id)}/links`,
  /** GET `?limit&cursor`: AccessLog, for the uploader and admins. */
  archiveAccessLog: (id: string): string => `${archivePath(id)}/access-log`,
} as const;

/** Where to send the browser after a 401. It comes back to `view`, a path with its query. */
export function signInPath(view: string): string {
  return `/signin?next=${encodeURIComponent(view)}`;
}

export interface User {
  id: string;
  /** What others type to name this user in an archive's access list. */
  login: string;
  name: string;
  groups: string[];
  admin: boolean;
}

export interface Session {
  user: User;
  /** Archives can be restricted only with "oidc": the others cannot tell people apart. */
  signIn: "none" | "token" | "oidc";
  /** New archives are deleted after this many days; null keeps them. */
  retentionDays: number | null;
  maxUploadBytes: number;
  version: string;
}

export interface ArchiveAccess {
  visibility: "team" | "restricted";
  /** Logins and groups who may open a restricted archive, besides its uploader and admins. */
  users: string[];
  groups: string[];
}

export interface Progress {
  phase: "uploading" | "queued" | "reading" | "storing" | "analysing";
  /** Bytes that the server has stored, of `totalBytes` (null while unknown). */
  receivedBytes: number;
  totalBytes: number | null;
  /** Bytes of the upload that indexing has consumed; it starts while they still arrive. */
  readBytes: number;
  unpackedBytes: number;
  files: number;
  secondsLeft: number | null;
}

export interface UploadedFile {
  id: string;
  name: string;
  /** Null for a local path that is read in place. */
  bytes: number | null;
  sha256: string | null;
  complete: boolean;
}

export interface ArchiveDetails extends Archive {
  caseNumber: string | null;
  createdAt: string;
  uploadedBy: string;
  /** When retention deletes it. */
  expiresAt: string | null;
  /** Made by the scenario builder, not by a real cluster. */
  synthetic: boolean;
  /** Something that was collected is absent: see `problems`. */
  incomplete: boolean;
  /** Set while the state is "indexing". */
  progress: Progress | null;
  /** Changes whenever a new index is served, so cached answers are then stale. Null before the first. */
  revision: string | null;
  /** Why the last re-index failed; the index from before it is still served. */
  reindexError: string | null;
  /** An earlier archive with the very same bytes, which the viewer may open instead. */
  duplicateOf: string | null;
  uploads: UploadedFile[];
  zones: ZoneCorrection[];
  access: ArchiveAccess;
  /** The viewer is the uploader or an admin: may delete it, cancel, restrict it and download the original. */
  canManage: boolean;
  /** It failed, and its upload is still stored. */
  canRetry: boolean;
}

export interface ArchiveList {
  archives: ArchiveDetails[];
  next: string | null;
}

export interface ArchiveChanges {
  name?: string;
  caseNumber?: string | null;
  access?: ArchiveAccess;
  /** Replaces all corrections, and indexes the archive again. */
  zones?: ZoneCorrection[];
  /** Starts the retention time anew from now. */
  renew?: true;
}

export const ARCHIVE_ID_HEADER = "Gatherline-Archive-Id";

/** A tus upload's metadata. Several files or a folder go as one upload: see `bundleFiles`. */
export interface UploadMetadata {
  filename: string;
  /** The archive's name, if not the file's. */
  name?: string;
  caseNumber?: string;
  visibility?: ArchiveAccess["visibility"];
  /** Adds the file to this archive, which keeps its id, links and notes. */
  archive?: string;
}

export interface ExampleArchives {
  broken: ArchiveDetails;
  healthy: ArchiveDetails;
}

export type NoteAnchor =
  | { type: "moment"; time: string }
  | { type: "range"; from: string; to: string }
  | ({ type: "line"; time: string | null } & Evidence)
  | { type: "finding"; findingId: string; time: string | null };

export interface NewNote {
  text: string;
  anchor: NoteAnchor;
  /** The view in which it was written: a path with its query. */
  view?: string | null;
}

export interface Note {
  id: string;
  text: string;
  anchor: NoteAnchor;
  view: string | null;
  author: string;
  createdAt: string;
  updatedAt: string;
  /** The viewer wrote it, or is an admin. */
  canEdit: boolean;
}

export interface Verdict {
  findingId: string;
  verdict: "confirmed" | "dismissed";
  author: string;
  updatedAt: string;
}

export interface NewShortLink {
  /** A path with its query, under /a/{id} or /compare. */
  view: string;
  title?: string | null;
}

export interface ShortLink {
  code: string;
  /** "/s/{code}", which the server redirects to `view`. */
  path: string;
  view: string;
  title: string | null;
  author: string;
  createdAt: string;
}

export const ACCESS_ACTIONS = ["upload", "open", "export", "download", "change", "delete", "expire"] as const;
export type AccessAction = (typeof ACCESS_ACTIONS)[number];

export interface AccessEntry {
  time: string;
  user: string;
  action: AccessAction;
  archiveId: string;
  archiveName: string;
  detail: string | null;
}

export interface AccessLog {
  entries: AccessEntry[];
  next: string | null;
}

/** What was read, salvaged or skipped, and the time that each source covers. Source times are epoch microseconds. */
export interface Coverage {
  manifest: Manifest;
  sources: Omit<LogSource, "parts">[];
}
