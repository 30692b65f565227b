import { mkdir, rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ingest } from "../ingest/ingest";
import { DEFAULT_LIMITS, type Limits } from "../model/limits";
import type { IndexProgress, Manifest, ZoneCorrection } from "../model/manifest";
import type { UploadPart } from "../model/upload";
import { Database } from "../store/database";
import { type Analysed, type AnalysisOptions, analyse } from "./analyse";

export interface BuildOptions extends AnalysisOptions {
  parts: UploadPart[];
  limits?: Limits;
  /** With several clusters in the upload, the key of the one to index; by default the largest. */
  cluster?: string;
  zones?: readonly ZoneCorrection[];
  /** Parsing threads; 0 parses in the calling thread. */
  threads?: number;
  /** How much text makes one Parquet part. */
  partBytes?: number;
  onProgress?(progress: IndexProgress): void;
}

const PROGRESS_EVERY_MS = 100;
export const DEFAULT_THREADS = Math.min(availableParallelism(), 8);
/** DuckDB spills beyond this, but each of its threads needs some room of its own. */
const DATABASE_MB = 384 + 32 * DEFAULT_THREADS;

/** Indexes an upload into a folder: ingest, and then analysis of what that wrote. */
export function buildIndex(options: BuildOptions): Promise<Manifest> {
  return withDatabase(
    options.outDir,
    async (database, scratchDir) => (await indexInto(database, scratchDir, options)).index.manifest,
  );
}

export async function withDatabase<Result>(
  outDir: string,
  work: (database: Database, scratchDir: string) => Promise<Result>,
): Promise<Result> {
  const scratchDir = join(outDir, "scratch");
  await mkdir(scratchDir, { recursive: true });
  const database = await Database.open({ memoryLimitMb: DATABASE_MB, spillDir: join(scratchDir, "spill") });
  try {
    return await work(database, scratchDir);
  } finally {
    database.close();
    await rm(scratchDir, { recursive: true, force: true });
  }
}

/** As `buildIndex`, leaving the snapshot usable: the caller closes the database and removes `scratchDir`. */
export async function indexInto(database: Database, scratchDir: string, options: BuildOptions): Promise<Analysed> {
  const { outDir, signal } = options;
  const progress: IndexProgress = { phase: "reading", readBytes: 0, unpackedBytes: 0, files: 0 };
  const report = progressReporter(progress, options.onProgress);
  const manifest = await ingest({
    parts: options.parts,
    database,
    outDir,
    scratchDir,
    limits: options.limits ?? DEFAULT_LIMITS,
    cluster: options.cluster,
    zones: options.zones ?? [],
    threads: options.threads ?? DEFAULT_THREADS,
    partBytes: options.partBytes ?? 32 << 20,
    signal,
    progress,
    report,
  });
  progress.phase = "analysing";
  report();
  return analyse(database, manifest, options);
}

function progressReporter(progress: IndexProgress, onProgress: BuildOptions["onProgress"]): () => void {
  let last = { phase: "", at: 0 };
  return () => {
    const at = performance.now();
    if (progress.phase === last.phase && at - last.at < PROGRESS_EVERY_MS) return;
    last = { phase: progress.phase, at };
    onProgress?.({ ...progress });
  };
}
