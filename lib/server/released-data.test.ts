// What people stored with the first release opens whole, and all its ids lead somewhere. See testing/frozen/README.md.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { root } from "../../scripts/project.js";
import { eventually, jobScript, startApi, type TestApi, temporaryFolder } from "./testing";
import { BACK_ENDS } from "./testing/back-ends";
import { KNOWN, releasedStores } from "./testing/released";

const { broken, shop } = KNOWN.archives;
const ARCHIVES = Object.values(KNOWN.archives);
const KINDS = ["findings", "items", "patterns", "sources"];

/** The released ids that do not lead to what they stood for, by kind. */
async function lostIds(api: TestApi) {
  const lost: Record<string, string[]> = {};
  const check = async (kind: string, { archive, id }: any, path: string, isRight: (body: any) => boolean) => {
    const { status, body } = await api.call("GET", `/archives/${archive}/${path}`);
    if (status !== 200 || !isRight(body)) lost[kind] = [...(lost[kind] ?? []), id];
  };
  for (const known of KNOWN.findings) {
    await check("findings", known, `findings/${known.id}`, ({ chain }) =>
      chain.some(({ object }: any) => object?.name === known.object.name),
    );
  }
  for (const known of KNOWN.items) {
    await check("items", known, `timeline/items/${known.id}`, ({ lane }) => lane === known.lane);
  }
  for (const known of KNOWN.patterns) {
    await check("patterns", known, `logs?pattern=${known.id}`, ({ lines }) =>
      lines.some(({ path, line }: any) => path === known.path && line === known.line),
    );
  }
  for (const known of KNOWN.sources) {
    await check("sources", known, `logs?source=${known.id}&limit=1`, ({ lines }) => lines[0]?.path === known.path);
  }
  return lost;
}

async function indexAgain(api: TestApi, ids: string[]) {
  for (const id of ids) {
    const { revision } = await api.settled(id);
    await api.json("POST", `/archives/${id}/retry`);
    await eventually(async () => {
      const archive = await api.settled(id);
      expect(archive.reindexError).toBeNull();
      return archive.revision !== revision;
    });
  }
}

async function expectMarksInPlace(api: TestApi) {
  const marksOf = async (id: string) => {
    const { findings } = await api.get(`/archives/${id}/findings`);
    const about = (name: string) =>
      findings.find(({ chain }: any) => chain.some(({ object }: any) => object?.name.startsWith(name))).id;
    const { verdicts } = await api.get(`/archives/${id}/verdicts`);
    const { notes } = await api.get(`/archives/${id}/notes`);
    return { about, notes, verdicts: Object.fromEntries(verdicts.map((mark: any) => [mark.findingId, mark.verdict])) };
  };
  const [upgrade, outage] = [await marksOf(broken), await marksOf(shop)];
  expect(upgrade.verdicts).toEqual({ [upgrade.about("sdn-")]: "confirmed", [upgrade.about("cart-")]: "dismissed" });
  expect(outage.verdicts).toEqual({ [outage.about("api-")]: "confirmed", [outage.about("mailer-")]: "dismissed" });
  expect(upgrade.notes).toMatchObject([
    { text: "The SDN paused here", canEdit: true, anchor: { findingId: upgrade.about("sdn-") } },
    { anchor: { type: "moment", time: "2025-03-04T09:30:00Z" } },
    { anchor: { type: "range" } },
  ]);
  expect(outage.notes).toMatchObject([
    { anchor: { findingId: outage.about("api-") } },
    { anchor: { path: "balancer.log", line: 2, time: "2025-03-04T11:07:00Z" } },
  ]);
  expect((await api.call("GET", `/archives/${shop}/report`)).body).toContain("confirmed by Local user");
}

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(`the released folder, on ${backEnd.name}`, () => {
    let api: TestApi;
    beforeAll(async () => {
      api = await startApi(await releasedStores(await backEnd.settings()));
    });

    test("opens at once, with its marks in place and every id leading to its thing", async () => {
      expect(await api.get(`/archives/${broken}`)).toMatchObject({ caseNumber: "04001234", counts: { nodes: 6 } });
      expect(await api.get(`/archives/${shop}`)).toMatchObject({ name: "Shop outage", uploads: [{}, {}] });
      expect(await lostIds(api)).toEqual({});
      await expectMarksInPlace(api);
    });

    test("keeps its short links", async () => {
      for (const { path, view } of KNOWN.links) expect((await api.fetchRoot(path)).headers.get("location")).toBe(view);
    });

    test("loses nothing when today's code has indexed it again", async () => {
      await indexAgain(api, ARCHIVES);
      expect(await lostIds(api)).toEqual({});
      await expectMarksInPlace(api);
    });
  });
}

/** Today's indexer with another multiplier in `stableId` and the templates' hash, and another digest for findings. */
async function indexerWithOtherHashes() {
  const [from, to] = [dirname(await jobScript()), await temporaryFolder(join(root, "dist"))];
  for (const name of await readdir(from)) {
    const code = await readFile(join(from, name), "utf8");
    const changed = code.replaceAll(String(0x9e3779b1), String(0x9e3779b3)).replace(/\(["']sha256["']\)/g, '("sha1")');
    await writeFile(join(to, name), changed);
  }
  return join(to, "index-job.js");
}

test("when every hash changes the ids are led on, and the check notices if they are not", async () => {
  const api = await startApi(await releasedStores(), await indexerWithOtherHashes());
  await indexAgain(api, [broken, shop]);
  expect(await lostIds(api)).toEqual({});
  await expectMarksInPlace(api);

  await api.services.catalogue.deleteFrom("moved_ids").execute();
  await api.services.catalogue.deleteFrom("findings").where("position", "is", null).execute();
  expect(Object.keys(await lostIds(api))).toEqual(KINDS);
  await expect(expectMarksInPlace(api)).rejects.toThrow();
});
