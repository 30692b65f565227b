import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { buildIndex } from "../indexer/build-index";
import { tuneEngine } from "../indexer/tune-engine";
import { describeRuleProblem } from "../model/api/rules";
import type { Manifest } from "../model/manifest";
import type { UploadPart } from "../model/upload";
import { readRuleFolder, toRuleFiles } from "../server/rules/rule-folder";
import { readLimits, readRulesDir } from "../server/settings";
import { ProgressLine, printable } from "./terminal";

export interface IndexedPaths {
  /** The index folder. It is removed when the process ends, however soon. */
  dir: string;
  manifest: Manifest;
  /** What to call the upload. */
  name: string;
}

/** Builds the same index as an upload of these paths would, with progress and remarks on stderr. */
export async function indexPaths(paths: string[], { cluster }: { cluster?: string } = {}): Promise<IndexedPaths> {
  tuneEngine();
  const limits = readLimits(process.env);
  const parts = partsOf(paths);
  const name = parts.length === 1 ? (parts[0]?.name ?? "") : `${parts[0]?.name} and ${parts.length - 1} more`;
  const own = await readRuleFolder(readRulesDir(process.env));
  for (const problem of own.problems)
    process.stderr.write(`Rule not used: ${printable(describeRuleProblem(problem))}\n`);
  const dir = await temporaryFolder();
  const line = new ProgressLine(name);
  const manifest = await buildIndex({
    parts,
    outDir: dir,
    limits,
    rules: toRuleFiles(own),
    cluster,
    onProgress: (now) => line.show(now),
  }).finally(() => line.clear());
  const others = manifest.clusters.filter(({ key }) => key !== manifest.clusterKey).map(({ key }) => `"${key}"`);
  if (others.length > 0) {
    const remark = `${name} holds several clusters. This is "${manifest.clusterKey}"; analyze --cluster picks ${others.join(" or ")}.`;
    process.stderr.write(`${printable(remark)}\n`);
  }
  return { dir, manifest, name };
}

/** Parts go by their last names. Where two share one, all keep as much of their paths as tells them apart. */
function partsOf(paths: string[]): UploadPart[] {
  const files = [...new Set(paths.map((path) => resolve(path)))];
  if (new Set(files.map((file) => basename(file))).size === files.length) {
    return files.map((file) => ({ name: basename(file), file }));
  }
  let common = dirname(files[0] as string);
  while (common !== dirname(common) && !files.every((file) => file.startsWith(common + sep))) common = dirname(common);
  return files.map((file) => ({ name: relative(common, file).replaceAll(sep, "/"), file }));
}

async function temporaryFolder(): Promise<string> {
  const dir = await mkdtemp(join(tmpdir(), "gatherline-"));
  const remove = (): void => rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return dir;
}
