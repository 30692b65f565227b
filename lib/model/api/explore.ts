import { z } from "zod";
import { LOG_LEVELS, SEVERITIES } from "./choices";
import { count, text } from "./fields";

// The answers of the log, pattern, file, resource and look-up routes.

const optionalText = text.nullable();
const level = z.enum(LOG_LEVELS);
const range = z.tuple([count, count]);

export const sourceKindSchema = z.enum([
  "container",
  "journal",
  "static-pod",
  "audit",
  "ansible",
  "installer",
  "console",
  "log",
  "text",
]);

const sourceIdentity = {
  node: optionalText,
  namespace: optionalText,
  pod: optionalText,
  container: optionalText,
  unit: optionalText,
  path: text,
  excerpt: z.boolean().describe("Only chosen lines of this log were collected"),
};

const lineText = {
  line: count,
  text,
  length: count.describe("Characters in the whole line; more than `text` has when `maxLength` cut it"),
  offset: count.describe("Where `text` starts within the whole line"),
  matches: z.array(range).optional().describe("With `highlight`: the [start, end) ranges of `text` that match"),
};

export const logLineSchema = z.object({
  time: optionalText,
  level,
  levelInferred: z.boolean().describe("The line states no level: it was inferred from the wording"),
  ...sourceIdentity,
  ...lineText,
  messageStart: count.describe("Where the message starts in `text`, after the line's prefixes"),
  continuation: z.boolean().describe("The line belongs to the entry before it in the same source"),
  source: count,
  pattern: count.describe("The id of the line's message template"),
  audit: z
    .object({ user: optionalText, verb: optionalText, resource: optionalText, status: optionalText, uri: optionalText })
    .optional(),
});
export type DetailedLogLine = z.infer<typeof logLineSchema>;
export type AuditFields = NonNullable<DetailedLogLine["audit"]>;

export const logPageSchema = z.object({
  total: count,
  lines: z.array(logLineSchema),
  next: optionalText,
  previous: optionalText.describe("The cursor of the page before this one"),
});
export type LogPage = z.infer<typeof logPageSchema>;

export const logEntrySchema = z.object({
  line: logLineSchema,
  entry: z.array(logLineSchema).describe("All lines of the multi-line entry that holds it"),
});
export type LogEntry = z.infer<typeof logEntrySchema>;

const facetCount = z.object({
  value: optionalText,
  count,
  searched: count.describe("Lines that these sources hold; 0 means that a count of 0 proves nothing"),
});
export type FacetCount = z.infer<typeof facetCount>;

const buckets = z.object({ from: text, to: text, bucketMicros: count, buckets: count });
export type Buckets = z.infer<typeof buckets>;

const facet = z.array(facetCount);
export const logSummarySchema = z.object({
  total: count,
  untimed: count,
  histogram: buckets.extend({ counts: z.array(count), warnings: z.array(count), errors: z.array(count) }).nullable(),
  counts: z.object({ node: facet, namespace: facet, pod: facet, container: facet, unit: facet, level: facet }),
  audit: z.object({ user: facet, verb: facet, resource: facet, status: facet }).nullable(),
});
export type LogSummary = z.infer<typeof logSummarySchema>;

export const sourceListSchema = z.object({
  total: count,
  kinds: z.array(z.object({ kind: sourceKindSchema, sources: count })),
  sources: z.array(
    z.object({
      id: count,
      kind: sourceKindSchema,
      ...sourceIdentity,
      run: optionalText,
      first: optionalText,
      last: optionalText,
      lines: count,
      errors: count,
    }),
  ),
});
export type SourceList = z.infer<typeof sourceListSchema>;
export type SourceSummary = SourceList["sources"][number];

export const patternPageSchema = z.object({
  total: count,
  lines: count.describe("Lines in all patterns together"),
  range: buckets.nullable(),
  patterns: z.array(
    z.object({
      id: count,
      template: text,
      count,
      level: level.describe("The commonest among its lines"),
      first: optionalText,
      last: optionalText,
      nodes: z.array(z.object({ node: text, count })),
      sources: count,
      sparkline: z.array(count),
      sample: logLineSchema.describe("Its earliest line"),
    }),
  ),
  next: optionalText,
});
export type PatternPage = z.infer<typeof patternPageSchema>;
export type LogPattern = PatternPage["patterns"][number];

const fileContent = z.enum(["log", "document", "binary", "empty"]);
export type FileContent = z.infer<typeof fileContent>;

export const filePageSchema = z.object({
  path: text,
  totalLines: count,
  lines: z.array(
    z.object({
      ...lineText,
      time: optionalText.optional(),
      level: level.optional(),
      depth: count.optional().describe("With `formatted`: how far the row is indented"),
    }),
  ),
  content: fileContent,
  bytes: count,
  notice: optionalText.describe("Why the file shows no lines, or not all of them"),
});
export type FilePage = z.infer<typeof filePageSchema>;
export type FileLine = FilePage["lines"][number];

export const fileLayoutSchema = z.object({
  formatted: z
    .object({
      rows: count,
      firstRows: z.array(count).describe("For each of the file's lines, the row at which it starts"),
    })
    .nullable()
    .describe("Null unless the file is JSON with long lines"),
  quotedRow: count.nullable().describe("The row at which `quote` begins in `line`"),
});
export type FileLayout = z.infer<typeof fileLayoutSchema>;

export const fileMatchesSchema = z.object({ total: count, lines: z.array(count) });
export type FileMatches = z.infer<typeof fileMatchesSchema>;

export const folderSchema = z.object({
  path: text,
  total: count,
  entries: z.array(
    z.object({
      name: text,
      path: text,
      content: z.enum([...fileContent.options, "folder"]),
      files: count,
      bytes: count,
      lines: count,
    }),
  ),
  next: optionalText,
});
export type Folder = z.infer<typeof folderSchema>;
export type FolderEntry = Folder["entries"][number];

export const resourceKindsSchema = z.object({
  kinds: z.array(z.object({ group: text, kind: text, count, namespaced: z.boolean() })),
});
export type ResourceKind = z.infer<typeof resourceKindsSchema>["kinds"][number];

const severity = z.enum(SEVERITIES);
export const rowHealthSchema = z.object({ level: severity, state: text, message: text });
export type RowHealth = z.infer<typeof rowHealthSchema>;

const resourceRow = z.object({
  group: text,
  kind: text,
  namespace: optionalText,
  name: text,
  uid: optionalText,
  created: optionalText,
  node: optionalText,
  labels: z.record(text, text),
  columns: z.record(text, text).describe("The cells that `oc get` prints, by heading"),
  health: rowHealthSchema.nullable().optional().describe("Null when it has no ailment; info is no fault"),
  path: text,
  line: count,
});
export type ResourceRow = z.infer<typeof resourceRow>;

export const resourcePageSchema = z.object({
  total: count,
  headings: z.array(text),
  resources: z.array(resourceRow),
  next: optionalText,
});
export type ResourcePage = z.infer<typeof resourcePageSchema>;

export const relativeSchema = z.object({
  group: optionalText,
  kind: text,
  namespace: optionalText,
  name: text,
  collected: z.boolean().describe("Whether the archive holds this object"),
});
export type Relative = z.infer<typeof relativeSchema>;

const containerState = z.object({
  phase: z.enum(["running", "waiting", "terminated"]),
  reason: optionalText,
  message: optionalText,
  messageLine: count.nullable(),
  exitCode: count.nullable(),
  startedAt: optionalText,
  finishedAt: optionalText,
});
export type ContainerStateDetail = z.infer<typeof containerState>;

export const resourceDetailSchema = z.object({
  resource: resourceRow,
  yaml: text.describe("The whole object, secrets masked"),
  yamlLine: count
    .nullable()
    .describe("The line of its file at which `yaml` starts; null if it was converted from JSON"),
  notice: optionalText,
  partial: z
    .enum(["described", "listed"])
    .nullable()
    .describe(
      "Set when only `oc describe`, or a table's row or a fragment, shows the object. `yaml` is then that text",
    ),
  ailments: z.array(z.object({ level: severity, state: text, message: text, since: optionalText, line: count })),
  conditions: z.array(
    z.object({
      type: text,
      status: optionalText,
      reason: optionalText,
      message: optionalText,
      since: optionalText,
      line: count,
      level: severity.nullable().describe("Null when it is no bad news"),
      mentions: z.array(relativeSchema).describe("Collected objects that the message names"),
    }),
  ),
  containers: z.array(
    z.object({
      name: text,
      init: z.boolean(),
      image: optionalText,
      ready: z.boolean(),
      level: severity.nullable().describe("How unwell it is now"),
      restarts: count,
      state: containerState.nullable(),
      lastState: containerState.nullable(),
    }),
  ),
  sections: z
    .array(z.object({ title: text, facts: z.array(z.object({ label: text, value: text })), more: count }))
    .describe("What `oc describe` prints; `more` counts the facts that are left out"),
  owners: z.array(relativeSchema).describe("Nearest first, up to the top-most"),
  related: z.array(relativeSchema).describe("An operator's relatedObjects, or an event's object"),
  node: relativeSchema.nullable(),
  children: z.object({ total: count, resources: z.array(resourceRow) }),
  events: z.object({ total: count, resources: z.array(resourceRow) }),
  logs: sourceListSchema,
});
export type ResourceDetail = z.infer<typeof resourceDetailSchema>;

export const objectNameSchema = resourceRow.pick({ group: true, kind: true, namespace: true, name: true });

export const fileObjectSchema = z.object({ object: objectNameSchema.nullable() });
export type FileObject = z.infer<typeof fileObjectSchema>;

export const lookupSchema = z.object({
  resources: z.array(objectNameSchema),
  holders: z
    .array(objectNameSchema.extend({ past: z.boolean(), since: optionalText }))
    .describe("For an address or a host name: what is reached there, and then the pods that had it"),
  files: z.array(z.object({ path: text })),
  findings: z.array(z.object({ id: text, title: text })),
});
export type Lookup = z.infer<typeof lookupSchema>;
