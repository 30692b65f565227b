import type { ClusterEvent, Resource } from "../../../model/resources";
import type { IngestProblem, Placement } from "../../../model/upload";
import { type DocumentFile, DocumentReader, type DocumentSizes } from "../document-reader";

export interface ReadOptions {
  path?: string;
  format?: DocumentFile["format"];
  placement?: Partial<Placement>;
  chunkBytes?: number;
  sizes?: DocumentSizes;
}

/** Runs a DocumentReader over one file, and gathers all that it reports. */
export function readDocument(content: string | Buffer, options: ReadOptions = {}) {
  const segments: { segment: number; line: number; endLine: number; text: string }[] = [];
  const resources: Resource[] = [];
  const events: ClusterEvent[] = [];
  const problems: IngestProblem[] = [];
  const secrets: { kind: string; line: number }[] = [];
  const placement: Placement = { layout: "loose", root: "", role: "unknown", ...options.placement };
  const reader = new DocumentReader(
    { path: options.path ?? "file.yaml", placement, format: options.format ?? "yaml" },
    {
      segment: (segment, line, endLine, text) => segments.push({ segment, line, endLine, text }),
      resource: (resource) => resources.push(resource),
      event: (event) => events.push(event),
      printed: () => {},
      listing: () => {},
      logLines: () => {},
      problem: (problem) => problems.push(problem),
      secret: (kind, line) => secrets.push({ kind, line }),
    },
    options.sizes,
  );
  const bytes = Buffer.from(content);
  const step = options.chunkBytes ?? bytes.length;
  for (let at = 0; at < bytes.length; at += step) reader.write(bytes.subarray(at, at + step));
  reader.end();
  return { segments, resources, events, problems, secrets, text: segments.map(({ text }) => text).join("") };
}
