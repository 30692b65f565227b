import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { allDone } from "../model/all-done";
import type { Manifest, RuleFile } from "../model/manifest";
import type { Snapshot } from "../model/snapshot";
import { ArchiveIndex, MANIFEST_FILE } from "../store/archive-index";
import type { Database } from "../store/database";
import { openSnapshot } from "../store/snapshot/open";
import { writeTable } from "../store/table-writer";
import { analysisVersion } from "./analysis-version";
import type { IndexStep, StepContext } from "./step";
import { findingsStep } from "./steps/findings";
import { overviewStep } from "./steps/overview";
import { profileStep } from "./steps/profile";
import { timelineStep } from "./steps/timeline";

export interface AnalysisOptions {
  /** Created if absent. After a failure it holds leftovers, and no manifest. */
  outDir: string;
  /** The operator's own. */
  rules?: readonly RuleFile[];
  signal?: AbortSignal;
}

export interface Analysed {
  index: ArchiveIndex;
  snapshot: Snapshot;
}

/** They run together, so that one computes while another waits for a query. */
const STEPS: readonly IndexStep[] = [timelineStep, findingsStep, overviewStep, profileStep];

/** Completes a folder that holds ingest's files. The manifest is written last, so a folder that has one is whole. */
export async function analyse(
  database: Database,
  ingested: Manifest,
  options: AnalysisOptions,
  steps = STEPS,
): Promise<Analysed> {
  const { outDir, rules = [], signal } = options;
  const manifest: Manifest = { ...ingested, analysis: analysisVersion(rules) };
  const index = await ArchiveIndex.open(database, outDir, manifest);
  const snapshot = await openSnapshot(index);
  const context: StepContext = {
    snapshot,
    index,
    rules,
    writeJson: (name, value) => writeFile(join(outDir, `${name}.json`), JSON.stringify(value)),
    writeTable: (name, columns, rows, tableOptions) =>
      writeTable(database, join(outDir, `${name}.parquet`), columns, rows, tableOptions),
  };
  signal?.throwIfAborted();
  await allDone(steps.map((step) => step.run(context)));
  signal?.throwIfAborted();
  await writeFile(join(outDir, MANIFEST_FILE), JSON.stringify(manifest));
  return { index, snapshot };
}
