import { createReadStream, createWriteStream } from "node:fs";
import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import type { StoredNodes } from "../../model/node-directory";
import type { DataFile, Resource } from "../../model/resources";
import type { Micros } from "../../model/time";

// What a snapshot needs besides the tables. Analysis holds all of it in memory, so it is plain JSON.

export const INGESTED = "ingested";

/** `ingested.json`. */
export interface Ingested {
  collectedAt: Micros | null;
  nodes: StoredNodes;
  /** The files and folders that ingest wrote. The others are analysis's, or the manifest. */
  entries: string[];
}

/** `<name>.jsonl.gz`: one record a line. */
export interface Records {
  /** The final state and then older snapshots, with their light bodies. */
  objects: Resource;
  "data-files": DataFile;
}

const CHUNK = 1 << 20;

/** The last thing that ingest writes. */
export async function writeIngested(dir: string, settled: Omit<Ingested, "entries">, scratch: string): Promise<void> {
  const file = `${INGESTED}.json`;
  const entries = [...(await readdir(dir)).filter((name) => join(dir, name) !== scratch), file].sort();
  await writeFile(join(dir, file), JSON.stringify({ ...settled, entries } satisfies Ingested));
}

export function writeRecords<Name extends keyof Records>(
  dir: string,
  name: Name,
  records: Iterable<Records[Name]>,
): Promise<void> {
  function* chunks(): Generator<string> {
    let pending = "";
    for (const record of records) {
      pending += `${JSON.stringify(record)}\n`;
      if (pending.length < CHUNK) continue;
      yield pending;
      pending = "";
    }
    yield pending;
  }
  return pipeline(chunks(), createGzip({ level: 1, chunkSize: CHUNK }), createWriteStream(fileOf(dir, name)));
}

export async function readRecords<Name extends keyof Records>(dir: string, name: Name): Promise<Records[Name][]> {
  const records: Records[Name][] = [];
  const text = createGunzip({ chunkSize: CHUNK }).setEncoding("utf8");
  await pipeline(createReadStream(fileOf(dir, name)), text, async (chunks: AsyncIterable<string>) => {
    let begun = "";
    for await (const chunk of chunks) {
      // Not readline, which also ends a line at U+2028: JSON leaves that as it is.
      const lines = chunk.split("\n");
      lines[0] = begun + lines[0];
      begun = lines.pop() as string;
      for (const line of lines) records.push(JSON.parse(line) as Records[Name]);
    }
  });
  return records;
}

function fileOf(dir: string, name: keyof Records): string {
  return join(dir, `${name}.jsonl.gz`);
}
