import { mkdir, rm, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ingest } from "../ingest/ingest";
import type { Ingested } from "../ingest/settle/assemble";
import { allDone } from "../model/all-done";
import { DEFAULT_LIMITS, type Limits } from "../model/limits";
import type { IndexProgress, Manifest, ZoneCorrection } from "../model/manifest";
import type { UploadPart } from "../model/upload";
import { MANIFEST_FILE, SOURCES_FILE } from "../store/archive-index";
import { Database } from "../store/database";
import { writeTable } from "../store/table-writer";
import type { IndexStep, StepContext } from "./step";
import { findingsStep } from "./steps/findings";
import { overviewStep } from "./steps/overview";
import { profileStep } from "./steps/profile";
import { timelineStep } from "./steps/timeline";

export interface BuildOptions {
  parts: UploadPart[];
  /** Created if absent. After a failure it holds leftovers, and no manifest. */
  outDir: string;
  limits?: Limits;
  /** With several clusters in the upload, the key of the one to index; by default the largest. */
  cluster?: string;
  zones?: readonly ZoneCorrection[];
  /** Parsing threads; 0 parses in the calling thread. */
  threads?: number;
  /** How much text makes one Parquet part. */
  partBytes?: number;
  signal?: AbortSignal;
  onProgress?(progress: IndexProgress): void;
}

/** They run together, so that one computes while another waits for a query. */
const STEPS: readonly IndexStep[] = [timelineStep, findingsStep, overviewStep, profileStep];
const PROGRESS_EVERY_MS = 100;
export const DEFAULT_THREADS = Math.min(availableParallelism(), 8);

/** Indexes an upload into a folder. The manifest is written last, so a folder that has one is whole. */
export async function buildIndex(options: BuildOptions): Promise<Manifest> {
  const scratchDir = join(options.outDir, "scratch");
  await mkdir(options.outDir, { recursive: true });
  const database = await Database.open({ memoryLimitMb: 512, spillDir: join(scratchDir, "spill") });
  try {
    return (await indexInto(database, scratchDir, options)).index.manifest;
  } finally {
    database.close();
    await rm(scratchDir, { recursive: true, force: true });
  }
}

/** The same, leaving the snapshot usable: the caller closes the database and removes `scratchDir`. */
export async function indexInto(database: Database, scratchDir: string, options: BuildOptions): Promise<Ingested> {
  const { outDir, signal } = options;
  const progress: IndexProgress = { phase: "reading", readBytes: 0, unpackedBytes: 0, files: 0 };
  const report = progressReporter(progress, options.onProgress);
  const ingested = await ingest({
    parts: options.parts,
    database,
    outDir,
    scratchDir,
    limits: options.limits ?? DEFAULT_LIMITS,
    cluster: options.cluster,
    zones: options.zones ?? [],
    threads: options.threads ?? DEFAULT_THREADS,
    partBytes: options.partBytes ?? 32 << 20,
    logFragments: STEPS.map((step) => step.logFragments).filter((list) => list.length > 0),
    signal,
    progress,
    report,
  });
  progress.phase = "analysing";
  report();
  const context: StepContext = {
    ...ingested,
    writeJson: (name, value) => writeFile(join(outDir, `${name}.json`), JSON.stringify(value)),
    writeTable: (name, columns, rows, tableOptions) =>
      writeTable(database, join(outDir, `${name}.parquet`), columns, rows, tableOptions),
  };
  signal?.throwIfAborted();
  await allDone(STEPS.map((step) => step.run(context)));
  signal?.throwIfAborted();
  await writeFile(join(outDir, SOURCES_FILE), JSON.stringify(ingested.index.sources));
  await writeFile(join(outDir, MANIFEST_FILE), JSON.stringify(ingested.index.manifest));
  return ingested;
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
