import v8 from "node:v8";
import { placeEntry } from "../../archive/layouts";
import { readEntries } from "../../archive/read-entries";
import { OutOfMemoryError } from "../../model/errors";
import { countOf } from "../../model/format";
import type { Limits } from "../../model/limits";
import type { IndexProgress } from "../../model/manifest";
import type { UploadPart } from "../../model/upload";
import { maskPath } from "../../parse/secrets";
import { EventSpool } from "./event-spool";
import { nothingParsed, type ParsedUpload } from "./parsed";
import { ParserPool } from "./parser-pool";
import type { PartPlace } from "./parts";

export interface ReadOptions {
  parts: UploadPart[];
  limits: Limits;
  threads: number;
  setup: PartPlace;
  /** The roots, and single loose files, that belong to other clusters. */
  skippedRoots: ReadonlySet<string>;
  signal: AbortSignal | undefined;
  /** Counted up in place. */
  progress: IndexProgress;
  report(): void;
}

const HEAP_CHECKED_EVERY = 1000;
/** Settling and analysis need the rest. */
const HEAP_FOR_READING = 0.7;

/** V8 ends a process that runs out of heap at once, with no message of ours and nothing cleaned up. */
function checkHeap(files: number): void {
  const { used_heap_size: used, heap_size_limit: limit } = v8.getHeapStatistics();
  if (used < HEAP_FOR_READING * limit) return;
  const megabytes = Math.round(limit / 2 ** 20);
  throw new OutOfMemoryError(
    `Indexing ran short of memory after ${countOf(files, "file")}: Node's heap is ${megabytes} MB. ` +
      `Set NODE_OPTIONS=--max-old-space-size=${2 * megabytes}, or send fewer files.`,
  );
}

/** The one pass over the upload: rows go to Parquet parts as they come, and everything else is returned. */
export async function readUpload(options: ReadOptions): Promise<ParsedUpload> {
  const { parts, limits, setup, skippedRoots, signal, progress } = options;
  const all = { ...nothingParsed(), events: new EventSpool(setup.scratchDir) };
  const pool = new ParserPool(setup, options.threads, ({ events, ...parsed }) => {
    all.events.add(events, { printed: false });
    for (const key of Object.keys(parsed) as (keyof typeof parsed)[])
      for (const item of parsed[key]) (all[key] as unknown[]).push(item);
  });
  const wanted = (path: string): boolean =>
    skippedRoots.size === 0 || !(skippedRoots.has(path) || skippedRoots.has(placeEntry(path).root));
  const onChunk = (bytes: number): void => {
    signal?.throwIfAborted();
    progress.unpackedBytes += bytes;
    options.report();
  };
  try {
    const entries = readEntries(parts, {
      limits,
      scratchDir: setup.scratchDir,
      signal,
      onProblem: (problem) => {
        const path = maskPath(problem.path);
        if (wanted(path)) all.problems.push({ ...problem, path });
      },
      onRead: (bytes) => {
        progress.readBytes = bytes;
      },
    });
    for await (const { path: name, content } of entries) {
      const path = maskPath(name);
      if (!wanted(path)) continue;
      if (progress.files++ % HEAP_CHECKED_EVERY === 0) checkHeap(progress.files);
      await pool.addFile(path, content, onChunk);
    }
    await pool.finish();
    return all;
  } finally {
    await pool.stop();
  }
}
