// The data folder and the description that the first release wrote; see frozen/README.md.
import { createReadStream, readFileSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createGunzip, gunzipSync } from "node:zlib";
import Sqlite from "libsql";
import pg from "pg";
import { extract } from "tar-stream";
import { readSettings } from "../settings";
import { Bucket } from "../storage/bucket";
import { filesUnder } from "../storage/files";
import { temporaryFolder } from ".";

const frozen = (name: string) => join(import.meta.dirname, "frozen", name);

export const RELEASED_API = JSON.parse(gunzipSync(readFileSync(frozen("openapi-1.json.gz"))).toString());

export const KNOWN: {
  archives: Record<"broken" | "healthy" | "shop", string>;
  findings: { archive: string; id: string; title: string; object: { name: string } }[];
  items: { archive: string; id: string; lane: string; summary: string }[];
  patterns: { archive: string; id: string; path: string; line: number }[];
  sources: { archive: string; id: string; path: string }[];
  links: { title: string; path: string; view: string }[];
} = JSON.parse(readFileSync(frozen("known-1.json"), "utf8"));

async function unpack() {
  const dir = await temporaryFolder();
  for await (const entry of createReadStream(frozen("data-1.tar.gz")).pipe(createGunzip()).pipe(extract())) {
    const file = join(dir, entry.header.name);
    await mkdir(dirname(file), { recursive: true });
    if (entry.header.type === "file") await writeFile(file, entry);
    else entry.resume();
  }
  return dir;
}

async function copyCatalogue(dir: string, databaseUrl: string) {
  const [from, to] = [new Sqlite(join(dir, "catalogue.sqlite")), new pg.Client(databaseUrl)];
  await to.connect();
  const definitions = from.prepare("SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid");
  for (const { type, name, sql } of definitions.all() as any[]) {
    await to.query(sql.replace('"id" integer primary key', '"id" serial primary key'));
    for (const row of type === "table" ? (from.prepare(`SELECT * FROM ${name}`).all() as object[]) : []) {
      const values = Object.values(row);
      await to.query(`INSERT INTO ${name} VALUES (${values.map((_, at) => `$${at + 1}`)})`, values);
    }
  }
  await to.query("SELECT setval('access_log_id_seq', (SELECT max(id) FROM access_log))");
  await to.end();
  from.close();
}

/** The environment of a server whose stores hold the released folder. For PostgreSQL and S3 it is copied over. */
export async function releasedStores(backEnd: Record<string, string> = {}) {
  const dir = await unpack();
  const { databaseUrl, bucket: bucketSettings } = readSettings(backEnd);
  if (!databaseUrl || !bucketSettings) return { ...backEnd, GATHERLINE_DATA: dir };
  await copyCatalogue(dir, databaseUrl);
  const bucket = new Bucket(bucketSettings);
  for (const file of (await filesUnder(dir)).filter((file) => file.includes("/"))) {
    const bytes = await readFile(join(dir, file));
    await bucket.put(file.startsWith("uploads/") ? `${file}/${"0".repeat(15)}-${bytes.length}` : file, bytes);
  }
  bucket.close();
  return backEnd;
}
