import type { Problem } from "./contract";
import type { SourceIdentity } from "./logs";

/** One file or folder of an upload. */
export type UploadPart = {
  /** Its path within the upload. */
  name: string;
  /** An archive's members keep their bare paths, as when it is the only part: so adding files changes no link. */
  atTop?: boolean;
} & (
  | { /** Complete, on disk. */ file: string }
  | { /** Possibly still arriving. Each call reads from the first byte. */ open(): AsyncIterable<Uint8Array> }
);

/** A file in the upload. Its content is decompressed, and UTF-8 without a BOM if it is text. */
export interface Entry {
  /** Full path in the upload; a nested archive is one more segment. Never used as a path on disk. */
  path: string;
  /** Read it, or leave it, before asking for the next entry. The reader may keep the buffers. */
  content: AsyncIterable<Buffer>;
}

/** A problem, with what became of the file. */
export interface IngestProblem extends Problem {
  outcome: "skipped" | "salvaged" | "cut-short" | "searchable";
}

export type LayoutKind =
  | "must-gather"
  | "installer-bundle"
  | "agent-gather"
  | "insights"
  | "ci-gather"
  | "sosreport"
  | "cluster-info-dump"
  | "troubleshoot"
  | "loose";

/** Small files that are no Kubernetes objects, and that ingest or analysis reads whole. */
export type DataKind =
  | "timestamp"
  | "cluster-id"
  | "alerts"
  | "etcd-info"
  | "bootstrap-service"
  | "failed-units"
  | "container-inspect"
  | "hostname"
  | "host-date"
  | "insights-gathers"
  | "ci-intervals"
  | "cluster-version"
  | "listing";

/** What an entry's path says about it. Content has the last word. */
export interface Placement {
  layout: LayoutKind;
  /** The folder at which the layout starts; "" at the top of the upload. */
  root: string;
  /** "plain" is kept for the file browser alone; "unknown" leaves it to the content. */
  role: "resources" | "log" | "plain" | "unknown";
  /** Set when the file is also kept whole as a DataFile. */
  data?: DataKind;
  /** For objects that do not state these themselves. */
  resource?: { group?: string; plural?: string; namespace?: string };
  /** For logs. `node` may be a folder's name for the host, such as its address. */
  source?: Partial<SourceIdentity>;
  /** Times without a zone are known to be UTC here, as in what `oc adm node-logs` writes. */
  utc?: boolean;
  /** Each line starts with its node's name. */
  hostPrefix?: boolean;
  /** The two names with a dash between them, which only the pod's object can part for certain. */
  podAndContainer?: string;
}
