import { copyFile, link, mkdir, readdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readRules } from "../analysis/rules/custom/read-rules";
import type { Manifest } from "../model/manifest";
import { ArchiveIndex, MANIFEST_FILE } from "../store/archive-index";
import { INGESTED, type Ingested } from "../store/snapshot/files";
import { type AnalysisOptions, analyse } from "./analyse";
import { ANALYSIS_VERSION, analysisVersion } from "./analysis-version";
import { withDatabase } from "./build-index";
import { FINDINGS, findingsStep } from "./steps/findings";
import { TRIED_RULES, triedIfUnchanged } from "./tried-rules";

const BY_RULES = [MANIFEST_FILE, `${FINDINGS}.json`, `${TRIED_RULES}.json`];

/** Makes a new index folder from what still holds of another, which is left as it is. The upload is not needed. */
export function reanalyse(fromDir: string, options: AnalysisOptions): Promise<Manifest> {
  const { outDir, rules = [] } = options;
  const keep = async (names: readonly string[]): Promise<void> => {
    for (const name of names) await share(join(fromDir, name), join(outDir, name));
  };
  return withDatabase(outDir, async (database) => {
    const previous = await ArchiveIndex.open(database, fromDir);
    if (previous.manifest.analysis?.version !== ANALYSIS_VERSION) {
      await keep((await previous.json<Ingested>(INGESTED)).entries);
      return (await analyse(database, previous.manifest, options)).index.manifest;
    }
    await keep((await readdir(fromDir)).filter((name) => !BY_RULES.includes(name)));
    const tried = await triedIfUnchanged(previous, readRules(rules).rules);
    if (!tried) return (await analyse(database, previous.manifest, options, [findingsStep])).index.manifest;
    await keep([`${FINDINGS}.json`]);
    if (rules.length > 0) await writeFile(join(outDir, `${TRIED_RULES}.json`), JSON.stringify(tried));
    const manifest = { ...previous.manifest, analysis: analysisVersion(rules) };
    await writeFile(join(outDir, MANIFEST_FILE), JSON.stringify(manifest));
    return manifest;
  });
}

/** No file of an index ever changes, so two folders can hold the same one, where the file system has hard links. */
async function share(from: string, to: string): Promise<void> {
  if (!(await stat(from)).isDirectory()) return link(from, to).catch(() => copyFile(from, to));
  await mkdir(to);
  for (const name of await readdir(from)) await share(join(from, name), join(to, name));
}
