import type { SecretSighting } from "../../model/manifest";
import type { ClusterEvent, DataFile, Resource } from "../../model/resources";
import type { IngestProblem, Placement } from "../../model/upload";
import type { LogFacts } from "../logs/shares";
import type { PrintedObject } from "../printed/records";
import type { EventSpool } from "./event-spool";
import type { Part } from "./parts";

// What passes between the thread that reads the upload and those that parse it.

/** Consecutive pieces of files, packed into one buffer so that small files do not cost a message each. */
export interface ParseJob {
  buffer: ArrayBuffer;
  /** `path` starts a file; a piece without one continues the last. */
  pieces: { path: string | null; length: number; last: boolean }[];
}

export interface ParsedFile {
  path: string;
  placement: Placement;
  content: "log" | "document" | "binary" | "empty";
  bytes: number;
  lines: number;
  parts: number[];
  log: LogFacts | null;
  /** How many objects and events it holds. */
  objects: number;
  /** It lists the objects of a kind, which says something even if there are none. */
  isListing?: boolean;
}

/** What a thread made of one job. */
export interface Parsed {
  files: ParsedFile[];
  resources: Resource[];
  events: ClusterEvent[];
  /** Until they are settled, and join the two above. */
  printed: PrintedObject[];
  dataFiles: DataFile[];
  /** What had to be assumed, in sentences. */
  assumptions: string[];
  problems: IngestProblem[];
  secrets: SecretSighting[];
  parts: Part[];
}

/** The same of the whole upload. */
export type ParsedUpload = Omit<Parsed, "events"> & { events: EventSpool };

export function nothingParsed(): Parsed {
  return {
    files: [],
    resources: [],
    events: [],
    printed: [],
    dataFiles: [],
    assumptions: [],
    problems: [],
    secrets: [],
    parts: [],
  };
}
