import { rmSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { buildIndex } from "../indexer/build-index";
import { tuneEngine } from "../indexer/tune-engine";
import { describeRuleProblem } from "../model/api/rules";
import { LIMIT_SETTINGS, type Limits } from "../model/limits";
import type { Manifest } from "../model/manifest";
import type { UploadPart } from "../model/upload";
import { downloadFailed, isUrl, shownUrl, withDownload } from "../server/archives/download";
import { Transfer } from "../server/archives/transfer";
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
  const local: string[] = [];
  for (const path of paths) local.push(isUrl(path) ? await downloaded(path, limits) : path);
  const parts = partsOf(local);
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

/** The user typed the link, so any host is asked, as curl would. */
function downloaded(url: string, { maxUploadBytes }: Limits): Promise<string> {
  return withDownload(url, null, async ({ fileName, body }) => {
    if (process.stderr.isTTY) process.stderr.write(`Downloading ${printable(shownUrl(url))}\n`);
    const file = join(await temporaryFolder(), fileName);
    const transfer = new Transfer(body, maxUploadBytes);
    await writeFile(file, transfer.chunks());
    if (transfer.ending === "complete") return file;
    const tooLarge = `it is larger than ${LIMIT_SETTINGS.maxUploadBytes} allows`;
    throw downloadFailed(url, transfer.ending === "overflow" ? tooLarge : "the connection ended before the file did");
  });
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

/** It is removed when the process ends. */
export async function temporaryFolder(): Promise<string> {
  const dir = await mkdtemp(join(tmpdir(), "gatherline-"));
  const remove = (): void => rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return dir;
}
