import { copyFile, link, mkdir, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Manifest } from "../model/manifest";
import { ArchiveIndex } from "../store/archive-index";
import { INGESTED, type Ingested } from "../store/snapshot/files";
import { type AnalysisOptions, analyse } from "./analyse";
import { withDatabase } from "./build-index";

/** Makes a new index folder from ingest's part of another, which is left as it is. The upload is not needed. */
export function reanalyse(fromDir: string, options: AnalysisOptions): Promise<Manifest> {
  return withDatabase(options.outDir, async (database) => {
    const previous = await ArchiveIndex.open(database, fromDir);
    const { entries } = await previous.json<Ingested>(INGESTED);
    for (const name of entries) await share(join(fromDir, name), join(options.outDir, name));
    return (await analyse(database, previous.manifest, options)).index.manifest;
  });
}

/** No file of an index ever changes, so two folders can hold the same one, where the file system has hard links. */
async function share(from: string, to: string): Promise<void> {
  if (!(await stat(from)).isDirectory()) return link(from, to).catch(() => copyFile(from, to));
  await mkdir(to);
  for (const name of await readdir(from)) await share(join(from, name), join(to, name));
}
