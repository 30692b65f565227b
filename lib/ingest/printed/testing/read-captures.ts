import type { SourceIdentity } from "../../../model/logs";
import type { ClusterEvent } from "../../../model/resources";
import { sniffContent } from "../../../parse/sniff";
import { DocumentReader, type DocumentSizes } from "../../documents/document-reader";
import type { EventSpool } from "../../read/event-spool";
import { nothingParsed } from "../../read/parsed";
import { settlePrinted } from "../settle-printed";

/** Reads and settles loose files as an upload does, without building an index. */
export function readCaptures(given: string | Record<string, string>, sizes?: DocumentSizes) {
  const parsed = nothingParsed();
  const logs: { line: number; text: string; source?: Partial<SourceIdentity> }[] = [];
  const formats: string[] = [];
  let stored = "";
  for (const [path, text] of Object.entries(typeof given === "string" ? { "pasted.txt": given } : given)) {
    const placement = { layout: "loose", root: "", role: "unknown" } as const;
    const format = sniffContent(Buffer.from(text).subarray(0, 8192), path, placement);
    formats.push(format);
    if (format === "log" || format === "binary") continue;
    const reader = new DocumentReader(
      { path, placement, format },
      {
        segment: (_segment, _line, _endLine, part) => {
          stored += part;
        },
        resource: (resource) => parsed.resources.push(resource),
        event: (event) => parsed.events.push(event),
        printed: (object) => parsed.printed.push(object),
        listing: (listing) => parsed.dataFiles.push(listing),
        logLines: (line, lines, source) => logs.push({ line, text: lines, source }),
        problem: (problem) => parsed.problems.push(problem),
        secret: () => {},
      },
      sizes,
    );
    reader.write(Buffer.from(text));
    reader.end();
  }
  const { events } = parsed;
  const spool = { files: new Map(), add: (settled: readonly ClusterEvent[]) => events.push(...settled) };
  const upload = { ...parsed, events: spool as unknown as EventSpool };
  const now = settlePrinted(upload);
  return { ...upload, events, logs, formats, stored, now };
}
