import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { sql } from "kysely";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { LOCAL_USER } from "../auth/users";
import {
  AWAITING_JOB,
  findArchive,
  insertUpload,
  newArchiveRow,
  newUploadRow,
  updateArchive,
} from "../catalogue/archives";
import { openCatalogue } from "../catalogue/connect";
import { Lease, waitingArchives } from "../catalogue/leases";
import type { Catalogue } from "../catalogue/schema";
import { openStore } from "../open-services";
import { readSettings, type Settings } from "../settings";
import { temporaryFolder } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";
import { type ArchiveStore, indexKey } from "./archive-store";
import { collectGarbage, discard } from "./garbage";

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let settings: Settings;
    let store: ArchiveStore;
    let catalogue: Catalogue;

    beforeAll(async () => {
      settings = readSettings({ ...(await backEnd.settings()), GATHERLINE_DATA: await temporaryFolder() });
      store = await openStore(settings, await temporaryFolder());
      catalogue = await openCatalogue(settings);
    });
    afterAll(async () => {
      store.close();
      await catalogue.destroy();
    });

    async function append(key: string, offset: number, ...pieces: (string | Buffer)[]) {
      let stored = -1;
      async function* chunks() {
        for (const piece of pieces) yield Buffer.from(piece);
      }
      await store.append(key, offset, chunks(), async (end) => {
        stored = end;
      });
      return stored;
    }
    const read = (key: string, size: number) => buffer(store.read(key, size));

    async function publish(key: string) {
      const dir = join(await temporaryFolder(), "index");
      await mkdir(join(dir, "logs"), { recursive: true });
      await writeFile(join(dir, "logs", "0.parquet"), key);
      await writeFile(join(dir, "empty"), "");
      await store.publishIndex(key, dir);
    }
    async function published(key: string) {
      const { dir, release } = await store.holdIndex(key);
      const text = existsSync(join(dir, "empty")) ? await readFile(join(dir, "logs", "0.parquet"), "utf8") : null;
      release();
      return text;
    }
    async function waitingArchive() {
      const archive = newArchiveRow(LOCAL_USER, { name: "a", arriving: 0 });
      await insertUpload(catalogue, archive, newUploadRow(LOCAL_USER, { name: "a", complete: 1 }));
      return archive.id;
    }

    test("an upload is what was appended to it, in pieces of any size", async () => {
      const large = Buffer.alloc(17 << 20, "0123456789");
      expect(await append("uploads/a", 0, "one ", "two ")).toBe(8);
      expect(await append("uploads/a", 8, large, "end")).toBe(large.length + 11);
      const whole = Buffer.concat([Buffer.from("one two "), large, Buffer.from("end")]);
      expect((await read("uploads/a", whole.length)).equals(whole)).toBe(true);
      expect(String(await read("uploads/a", 6))).toBe("one tw");
    });

    test("bytes that were stored but never acknowledged can be sent again in other pieces", async () => {
      await append("uploads/b", 0, "abcdefg");
      await append("uploads/b", 0, "abc");
      await append("uploads/b", 3, "defghij");
      expect(String(await read("uploads/b", 10))).toBe("abcdefghij");
    });

    test("removing a key takes all under it, and no neighbour", async () => {
      for (const key of ["indexes/x/1", "indexes/x/2", "indexes/xy/1"]) await publish(key);
      expect(await published("indexes/x/1")).toBe("indexes/x/1");
      await store.remove("indexes/x");
      await store.remove("indexes/never-there");
      expect(await published("indexes/x/1")).toBeNull();
      expect(await published("indexes/x/2")).toBeNull();
      expect(await published("indexes/xy/1")).toBe("indexes/xy/1");
    });

    test("of many workers one gets the lease, and another only once it has lapsed", async () => {
      const id = await waitingArchive();
      const leases = (await Promise.all([1, 2, 3, 4].map(() => Lease.claim(catalogue, id, 600)))).filter(
        (lease) => !!lease,
      );
      expect(leases).toHaveLength(1);
      expect((await waitingArchives(catalogue)).map((archive) => archive.id)).not.toContain(id);

      await updateArchive(catalogue, id, { lease_until: Date.now() - 1 });
      expect(await Lease.claim(catalogue, id, 600)).not.toBeNull();
      expect(await leases[0]!.renew(null)).toBe(false);
      await leases[0]!.fail("too late");
      expect(await findArchive(catalogue, id)).toMatchObject({ state: "indexing", error: null, attempts: 2 });
    });

    test("an index is spared while its job may still commit it, and removed once that job is revoked", async () => {
      const id = await waitingArchive();
      const key = indexKey(id, (await Lease.claim(catalogue, id, 600))!.id);
      await discard(catalogue, key);
      await publish(key);
      await collectGarbage(catalogue, store);
      expect(await published(key)).toBe(key);

      await updateArchive(catalogue, id, AWAITING_JOB);
      await collectGarbage(catalogue, store);
      expect(await published(key)).toBeNull();
    });

    test("opening the catalogue again keeps its rows; one from a newer version is refused", async () => {
      const id = await waitingArchive();
      const again = await openCatalogue(settings);
      expect(await findArchive(again, id)).toMatchObject({ id });
      await again.destroy();

      await sql`insert into kysely_migration values ('9999-future', '2999-01-01T00:00:00.000Z')`.execute(catalogue);
      await expect(openCatalogue(settings)).rejects.toThrow("newer Gatherline");
    });
  });
}
