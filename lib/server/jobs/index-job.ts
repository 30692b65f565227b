// The main program of the child process that indexes archives, one at a time. It is bundled as dist/index-job.js.
import { rmSync } from "node:fs";
import { buildIndex } from "../../indexer/build-index";
import { reanalyse } from "../../indexer/reanalyse";
import { tuneEngine } from "../../indexer/tune-engine";
import { InputError, messageOf, OutOfMemoryError } from "../../model/errors";
import type { IndexProgress } from "../../model/manifest";
import type { UploadPart } from "../../model/upload";
import { LineMasker } from "../../parse/secrets";
import { DISK_FULL_MESSAGE, isDiskFull } from "../disk-full";
import { readGrowingFile } from "./growing-file";
import type { FromJob, JobOrder, JobPart, JobResult, ToJob } from "./protocol";

/** The latest job's. */
let upload = { complete: false };
let outDir: string | null = null;

function send(message: FromJob): void {
  process.send?.(message, undefined, {}, () => {});
}

function toUploadPart({ file, growing, ...place }: JobPart): UploadPart {
  const own = upload;
  return growing ? { ...place, open: () => readGrowingFile(file, () => own.complete) } : { ...place, file };
}

function failure(error: unknown): JobResult {
  if (isDiskFull(error)) return { type: "failed", message: DISK_FULL_MESSAGE };
  if (error instanceof InputError) return { type: "refused", code: error.code, message: error.message };
  if (error instanceof OutOfMemoryError) return { type: "failed", message: error.message };
  // The message may quote what was being read.
  const cause = new LineMasker(() => {}).mask(messageOf(error).split("\n", 1)[0] ?? "").slice(0, 300);
  return { type: "failed", message: `Indexing stopped on an error (${cause}). Retry; if it recurs, report it.` };
}

async function run(order: JobOrder): Promise<void> {
  outDir = order.outDir;
  upload = { complete: false };
  const onProgress = (progress: IndexProgress): void => send({ type: "progress", progress });
  const manifest =
    "indexDir" in order
      ? await reanalyse(order.indexDir, order)
      : await buildIndex({ ...order, parts: order.parts.map(toUploadPart), onProgress });
  send({ type: "indexed", manifest, heldBytes: process.memoryUsage.rss() });
}

tuneEngine();
process.on("message", (message: ToJob) => {
  if (message.type === "complete") upload.complete = true;
  else run(message.order).catch((error: unknown) => send(failure(error)));
});
process.on("uncaughtException", (error) => send(failure(error)));
// The server was killed. An orderly exit would wait for DuckDB's threads, which go on writing.
process.on("disconnect", () => {
  try {
    if (outDir) rmSync(outDir, { recursive: true, force: true, maxRetries: 3 });
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
});
if (!process.connected) process.exit(1);
