import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../model/errors";
import type { Limits } from "../model/limits";
import type { ClusterChoice, IndexProgress, Manifest, ZoneCorrection } from "../model/manifest";
import type { UploadPart } from "../model/upload";
import type { Database } from "../store/database";
import { settlePrinted } from "./printed/settle-printed";
import type { ParsedUpload } from "./read/parsed";
import { newPartCounters } from "./read/parts";
import { readUpload } from "./read/read-upload";
import { assemble } from "./settle/assemble";
import { groupClusters } from "./settle/clusters";
import { describeRoots } from "./settle/roots";

export interface IngestOptions {
  parts: UploadPart[];
  database: Database;
  outDir: string;
  scratchDir: string;
  limits: Limits;
  /** The key of the cluster to index; by default the largest. */
  cluster: string | undefined;
  zones: readonly ZoneCorrection[];
  threads: number;
  partBytes: number;
  signal: AbortSignal | undefined;
  progress: IndexProgress;
  report(): void;
}

/** Reads one cluster of an upload into `outDir`. The manifest is the caller's to write. */
export function ingest(options: IngestOptions): Promise<Manifest> {
  return pass(options, null);
}

/** Which clusters an upload holds is known only at its end. If it is several, a second pass reads just one. */
async function pass(options: IngestOptions, known: ClusterChoice[] | null): Promise<Manifest> {
  const { outDir, scratchDir, partBytes, progress } = options;
  for (const dir of [join(outDir, "logs"), join(outDir, "documents"), scratchDir]) {
    await rm(dir, { recursive: true, force: true });
    await mkdir(dir, { recursive: true });
  }
  const chosen = known && choose(known, options.cluster);
  const skippedRoots = new Set(known?.flatMap((cluster) => (cluster === chosen ? [] : cluster.roots)));
  Object.assign(progress, { phase: "reading", readBytes: 0, unpackedBytes: 0, files: 0 });
  const setup = { outDir, scratchDir, partBytes, counters: newPartCounters() };
  const parsed = await readUpload({ ...options, setup, skippedRoots });
  const printedAt = settlePrinted(parsed);
  refuseIfEmpty(parsed);
  const clusters = known ?? groupClusters(describeRoots(parsed).roots);
  const cluster = choose(clusters, options.cluster);
  if (!known && clusters.length > 1) return pass(options, clusters);
  progress.phase = "storing";
  options.report();
  return assemble(parsed, { ...options, cluster, clusters, printedAt });
}

function choose(clusters: readonly ClusterChoice[], key: string | undefined): ClusterChoice {
  const cluster =
    key === undefined
      ? clusters[0]
      : clusters.find((candidate) => candidate.key === key || candidate.roots.includes(key));
  if (cluster) return cluster;
  const keys = clusters.map((candidate) => candidate.key).join(", ");
  throw new InputError("unknown_cluster", `The upload holds no cluster "${key}". Pick one of: ${keys}.`);
}

/** Even a gather that collected nothing has this. */
const COLLECTOR_OUTPUT = /(?:^|\/)(?:must-)?gather\.logs?$/;

function refuseIfEmpty({ files, resources, events, dataFiles, problems }: ParsedUpload): void {
  const isLog = ({ log, placement, path }: ParsedUpload["files"][number]): boolean =>
    log !== null &&
    !COLLECTOR_OUTPUT.test(path) &&
    (log.kind !== "text" || log.toolOutput || placement.role === "log") &&
    log.sources.some((source) => source.lines > 0);
  if (
    resources.length > 0 ||
    events.files.size > 0 ||
    files.some(isLog) ||
    dataFiles.some((data) => data.kind === "bootstrap-service" || data.kind === "ci-intervals")
  )
    return;
  const [problem] = problems;
  const damage = problem ? ` ${problem.path}: ${problem.reason}` : "";
  const send =
    "Send a must-gather, an installer log bundle or an Insights archive, or logs and `oc get -o yaml` output.";
  if (files.some((file) => file.placement.layout !== "loose" || file.placement.data === "timestamp")) {
    const message = `This gather collected nothing: it holds no objects and no logs.${damage} Run \`oc adm must-gather\` again, and check its output for errors.`;
    throw new InputError("nothing_collected", message);
  }
  const [only] = files;
  if (only?.content === "document" && files.length === 1 && problem) {
    throw new InputError("not_an_archive", `Nothing could be read from "${only.path}". ${problem.reason} ${send}`);
  }
  if (only && files.length === 1) {
    throw new InputError(
      "not_an_archive",
      `"${only.path}" is not an archive, a log or a Kubernetes object.${damage} ${send}`,
    );
  }
  throw new InputError(
    "nothing_collected",
    `None of the upload's ${files.length} files holds Kubernetes objects or logs.${damage} ${send}`,
  );
}
