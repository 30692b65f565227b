import type { Columns } from "./table-writer";

// The tables that ingest writes. Those of events and audit entries are in events/table and logs/audit.

/** The time of a line that has none. It sorts last, and keeps the column free of nulls. */
export const NO_TIME = Number.MAX_SAFE_INTEGER;

/** Bits of a log row's `flags`. */
export const LineFlag = {
  /** The line states no level: it was inferred from the wording. */
  inferredLevel: 1,
  /** The line belongs to the entry before it: a stack frame, the rest of a multi-line value. */
  continuation: 2,
  /** Shown in its file alone: a journal's marker, or a partial chunk that was joined to an earlier line. */
  fileOnly: 4,
} as const;

/** `logs/<part>.parquet`: every line of every log, in file order. */
export const LOG_COLUMNS = {
  source: "BIGINT",
  line: "INTEGER",
  time: "BIGINT",
  /** A position in LOG_LEVELS. */
  level: "UTINYINT",
  flags: "UTINYINT",
  /** A hash of the message's constant words; equal across archives. */
  template: "UINTEGER",
  /** How many characters of the text precede the message. */
  head: "INTEGER",
  /** Shared by lines of one file that differ in digits alone. */
  shape: "BIGINT",
  /** The text is in `firstText` for one line of each shape, and in `laterText` for the others. Queries see `text`. */
  firstText: "VARCHAR",
  laterText: "VARCHAR",
} as const satisfies Columns;

/** `duplicates.parquet`: lines that repeat another source's. Present when the manifest counts any. */
export const DUPLICATE_COLUMNS = { source: "BIGINT", line: "INTEGER" } as const satisfies Columns;

/**
 * `documents/<part>.parquet`: text files other than logs, in segments that give the file when joined in order.
 * Each object is one segment.
 */
export const DOCUMENT_COLUMNS = {
  file: "BIGINT",
  segment: "INTEGER",
  /** The line in which the segment starts, and the one in which it ends. */
  line: "INTEGER",
  endLine: "INTEGER",
  text: "VARCHAR",
} as const satisfies Columns;

/** `files.parquet`: every entry of the upload, by path. */
export const FILE_COLUMNS = {
  /** A hash of the path. */
  id: "BIGINT",
  path: "VARCHAR",
  /** "log", "document", "binary" or "empty". */
  content: "VARCHAR",
  bytes: "BIGINT",
  lines: "INTEGER",
  /** JSON list of the log or document parts that hold it. */
  parts: "VARCHAR",
} as const satisfies Columns;

/** `resources.parquet`: the final state, events too, by kind, group, namespace and name. */
export const RESOURCE_COLUMNS = {
  group: "VARCHAR",
  kind: "VARCHAR",
  namespace: "VARCHAR",
  name: "VARCHAR",
  uid: "VARCHAR",
  created: "BIGINT",
  node: "VARCHAR",
  /** JSON object. */
  labels: "VARCHAR",
  /** JSON list of {kind, name, uid}; for an event, its involved object as {kind, namespace, name}. */
  owners: "VARCHAR",
  /** JSON object: the cells that `oc get` prints, by heading. */
  columns: "VARCHAR",
  path: "VARCHAR",
  segment: "INTEGER",
  line: "INTEGER",
  /** For an event, when it last occurred. */
  lastSeen: "BIGINT",
} as const satisfies Columns;
