import type { LogSource } from "../../model/logs";
import type { Manifest, UnreadFiles } from "../../model/manifest";
import type { IngestProblem } from "../../model/upload";
import type { ParsedFile } from "../read/parsed";

const REASONS = {
  output: "It looks like a command's output or like objects, but none could be read from it. It can only be searched.",
  stray: "It holds no objects and no log in a known format. It can only be searched.",
  unknown: "A collector's file in a form that no analysis reads. It can only be searched.",
  dump: "A collector's dump or a copy of a host's file, which no analysis reads. It can only be searched.",
  binary: "It is binary, so it is in the list of files alone.",
} as const satisfies Record<UnreadFiles["kind"], string>;

const MOST_EXAMPLES = 20;
/** A folder of somebody's documents must not swell every answer that lists problems. */
const MOST_PROBLEMS = 50;

export interface Unread {
  groups: UnreadFiles[];
  /** For the files that no collector wrote, since the person who added one expects it to count. */
  problems: IngestProblem[];
}

/** Every file that gave analysis nothing, and that has no problem of its own to say why. */
export function findUnreadFiles(
  files: readonly ParsedFile[],
  sources: readonly LogSource[],
  { layouts, problems: known }: Pick<Manifest, "layouts" | "problems">,
): Unread {
  const accounted = new Set([...sources.filter(({ kind }) => kind !== "text"), ...known].map(({ path }) => path));
  const collectorRoots = new Set(layouts.filter(({ kind }) => kind !== "loose").map(({ root }) => root));
  const groups = new Map<UnreadFiles["kind"], UnreadFiles>();
  const problems: IngestProblem[] = [];
  for (const file of files) {
    const kind = accounted.has(file.path) ? null : whyUnread(file, collectorRoots);
    if (kind === null) continue;
    const group = groups.get(kind) ?? { kind, reason: REASONS[kind], files: 0, bytes: 0, examples: [] };
    groups.set(kind, group);
    group.bytes += file.bytes;
    if (++group.files <= MOST_EXAMPLES) group.examples.push(file.path);
    if ((kind === "output" || kind === "stray") && group.files <= MOST_PROBLEMS)
      problems.push({ path: file.path, outcome: "searchable", reason: group.reason });
  }
  const order = Object.keys(REASONS);
  return { groups: [...groups.values()].sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind)), problems };
}

function whyUnread(file: ParsedFile, collectorRoots: ReadonlySet<string>): UnreadFiles["kind"] | null {
  const { content, placement, objects, log } = file;
  if (content === "binary") return "binary";
  // With no problem to its name, a file for objects that gave none is an empty list.
  if (content === "empty" || objects > 0 || placement.data || file.isListing || placement.role === "resources")
    return null;
  if (placement.role === "plain") return "dump";
  if (placement.role === "log" || log?.sources.every(({ lines }) => lines === 0)) return null;
  if (placement.layout !== "loose" || liesBelow(placement.root, collectorRoots)) return "unknown";
  return log?.toolOutput ? "output" : "stray";
}

function liesBelow(folder: string, roots: ReadonlySet<string>): boolean {
  const segments = folder === "" ? [] : folder.split("/");
  return segments.some((_, depth) => roots.has(segments.slice(0, depth).join("/")));
}
