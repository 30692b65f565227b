// What earlier versions have stored. A failure here means that an upgrade would lose people's work: add a migration or
// raise INDEX_FORMAT, and leave the frozen files as they are.
import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import Sqlite from "libsql";
import pg from "pg";
import { beforeAll, describe, expect, test } from "vitest";
import { indexFiles } from "../indexer/testing/index-files";
import { INDEX_FORMAT } from "../model/manifest";
import { exampleFiles } from "../scenario";
import { MANIFEST_FILE, readParquet } from "../store/archive-index";
import { INGESTED, type Ingested } from "../store/snapshot/files";
import { openCatalogue } from "./catalogue/connect";
import type { Catalogue } from "./catalogue/schema";
import { readSettings, type Settings } from "./settings";
import { Bucket } from "./storage/bucket";
import { filesUnder } from "./storage/files";
import { type ApiClient, startApi, type TestApi, temporaryFolder, WITH_USERS } from "./testing";
import { BACK_ENDS } from "./testing/back-ends";

const frozen = (name: string) => join(import.meta.dirname, "testing", "frozen", name);
const ORIGINAL = readFileSync(frozen("original.txt"));
const ID = "archive00001";

/** Writes the first version's stores without any of today's code for them. */
async function restoreFirstVersion({ databaseUrl, dataDir, bucket: bucketSettings }: Settings) {
  const dump = readFileSync(frozen("catalogue-1.sql"), "utf8");
  if (!databaseUrl || !bucketSettings) {
    new Sqlite(join(dataDir, "catalogue.sqlite")).exec(dump);
    await mkdir(join(dataDir, "uploads"));
    return writeFile(join(dataDir, "uploads", "upload000001"), ORIGINAL);
  }
  const database = new pg.Client(databaseUrl);
  await database.connect();
  await database.query(dump.replace("id integer primary key", "id serial primary key")).finally(() => database.end());
  const bucket = new Bucket(bucketSettings);
  await bucket.put("uploads/upload000001/000000000000000-40", ORIGINAL.subarray(0, 40));
  await bucket.put(`uploads/upload000001/000000000000040-${ORIGINAL.length - 40}`, ORIGINAL.subarray(40));
  bucket.close();
}

async function columnsOf(catalogue: Catalogue) {
  const tables = (await catalogue.introspection.getTables()).filter(({ schema }) => schema !== "pgboss");
  return tables.flatMap(({ name, columns }) => columns.map((column) => ({ table: name, ...column })));
}

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(`the first version's stores, on ${backEnd.name}`, () => {
    const emptyStores = async () => ({ ...(await backEnd.settings()), GATHERLINE_DATA: await temporaryFolder() });
    let api: TestApi;
    let ana: ApiClient;

    beforeAll(async () => {
      const environment = { ...(await emptyStores()), ...WITH_USERS };
      await restoreFirstVersion(readSettings(environment));
      api = await startApi(environment);
      ana = api.withHeaders({ Cookie: "gatherline_session=cookie-of-ana" });
      await ana.settled(ID);
    });

    test("migrate to the tables that a new catalogue gets", async () => {
      const fresh = await openCatalogue(readSettings(await emptyStores()));
      expect(await columnsOf(api.services.catalogue)).toEqual(await columnsOf(fresh));
      await fresh.destroy();
    });

    test("give an archive that is indexed anew under its id, with what people wrote of it", async () => {
      expect(await ana.get(`/archives/${ID}`)).toMatchObject({
        state: "ready",
        revision: expect.not.stringMatching("revision0001"),
        name: "Shop outage",
        caseNumber: "04001234",
        createdAt: "2024-05-02T09:00:00.000Z",
        uploadedBy: "Ana",
        zones: [{ path: "journal", offsetMinutes: 120 }],
      });
      expect((await ana.get(`/archives/${ID}/verdicts`)).verdicts).toMatchObject([
        { findingId: "finding-1", verdict: "confirmed", author: "Ben" },
      ]);
      expect((await ana.get(`/archives/${ID}/access-log`)).entries.at(-1)).toMatchObject({ action: "upload" });
      expect((await ana.call("GET", `/archives/${ID}/original`)).body).toBe(String(ORIGINAL));
    });

    test("keep their notes, which still point at their lines", async () => {
      const { notes } = await ana.get(`/archives/${ID}/notes`);
      expect(notes).toMatchObject([
        { text: "On a line", author: "Ana", canEdit: true, anchor: { type: "line", path: "cart.log", line: 2 } },
        { canEdit: false, anchor: { type: "moment", time: "2024-05-01T12:00:00Z" } },
        { anchor: { type: "range", from: "2024-05-01T12:00:00Z", to: "2024-05-01T12:01:00Z" } },
        { anchor: { type: "finding", findingId: "finding-1" } },
      ]);
      const { path, line, text, time } = notes[0].anchor;
      const { lines } = await ana.get(`/archives/${ID}/logs?q=wheels`);
      expect(lines).toMatchObject([{ path, line, time, text: expect.stringContaining(text) }]);
    });

    test.each([
      ["ben@example.com", [], `/a/${ID}/logs?q=wheels`],
      ["cleo@example.com", ["cleared"], `/a/${ID}/logs?q=wheels`],
      ["dan@example.com", [], null],
    ])("keep their short links and their restriction: %s", async (login, groups, view) => {
      const answer = await (await api.signIn(login, groups)).fetchRoot("/s/link000001");
      expect(answer.headers.get("location")).toBe(view);
    });
  });
}

/** Of an object, or of a list's first. Keys that are an archive's own names are no fields. */
function fieldsOf(json: object) {
  return Object.keys([json].flat()[0] ?? {})
    .filter((key) => /^\w+$/.test(key))
    .sort();
}

test("ingest's files, columns and fields change only together with INDEX_FORMAT", async () => {
  const { index, dispose } = await indexFiles(exampleFiles("broken"));
  const describeFile = async (file: string) => {
    const path = join(index.dir, file);
    if (file.endsWith(".json")) return fieldsOf(JSON.parse(readFileSync(path, "utf8")));
    if (!file.endsWith(".parquet")) return [];
    const columns = await index.database.all<any>(`DESCRIBE FROM ${readParquet([path])}`);
    return columns.map((column) => `${column.column_name} ${column.column_type}`);
  };
  // The others are analysis's, which has a version of its own.
  const own = [...(await index.json<Ingested>(INGESTED)).entries, MANIFEST_FILE];
  const files = (await filesUnder(index.dir)).filter(
    (file) => own.includes(file.split("/")[0]!) && !/\/[1-9]\d*\.parquet$/.test(file),
  );
  const shape = await Promise.all(files.map(async (file) => `${file}: ${(await describeFile(file)).join(", ")}\n`));
  await dispose();
  await expect(shape.join("")).toMatchFileSnapshot(frozen(`index-format-${INDEX_FORMAT}.txt`));
});
