import { beforeAll, describe, expect, test } from "vitest";
import { Scenario, type ScenarioOptions } from "../../scenario";
import { type ApiClient, startApi, WITH_USERS } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";

const CORRUPT = (file: string) => `checksum mismatch in the journal ${file}, refusing to replay it`;
const LICENCE = "the licence expired and the grace period is over";

/** `crashes` has each pod's last words, by "namespace/name". */
function gather(options: ScenarioOptions & { collectedAt: number }, crashes: Record<string, string | null>) {
  const cluster = new Scenario(options);
  cluster.operator("dns");
  const node = cluster.node(`${options.name}-worker-0`);
  for (const [pod, words] of Object.entries(crashes)) {
    const [namespace, name] = pod.split("/") as [string, string];
    const container = cluster.pod(namespace, name, { node }).container("main");
    const to = options.collectedAt - 90;
    if (words) container.crashLooping(4000, { from: to - 10, to }).previousLog.fatal(to, words);
  }
  return cluster.mustGather();
}

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let ana: ApiClient;
    let ben: ApiClient;
    const ids = {} as Record<"monday" | "tuesday" | "other" | "secret", string>;
    const names = async (user: ApiClient, query: Record<string, string>) =>
      (await user.get(`/archives?${new URLSearchParams(query)}`)).archives.map(({ name }: any) => name);
    const finding = async (id: string, words: string) =>
      (await ana.get(`/archives/${id}/findings`)).findings.find(({ title }: any) => title.includes(words));

    beforeAll(async () => {
      const api = await startApi({ ...(await backEnd.settings()), ...WITH_USERS });
      [ana, ben] = [await api.signIn("ana"), await api.signIn("ben")];
      const maple = { name: "maple", version: "4.18.3" };
      const gathers = {
        monday: gather(
          { ...maple, collectedAt: 7200 },
          { "shop/ledger-0": CORRUPT("/var/ledger/17.wal"), "shop/mailer-0": LICENCE, "lab/probe-0": "no wheels" },
        ),
        tuesday: gather(
          { ...maple, collectedAt: 90_000 },
          {
            "shop/ledger-0": CORRUPT("/var/ledger/18.wal"),
            "shop/mailer-0": null,
            "shop/till-0": "the drawer is stuck",
          },
        ),
        other: gather({ name: "birch", version: "4.1.8", platform: "GCP", collectedAt: 7200 }, { "web/site-0": null }),
        secret: gather(
          { ...maple, version: "4.19.1", platform: "VSphere", collectedAt: 50_000 },
          { "bank/books-0": CORRUPT("/data/a1.log") },
        ),
      };
      for (const [name, files] of Object.entries(gathers)) {
        const { id } = await ana.upload(files, `${name}-gather.tar`);
        ids[name as keyof typeof ids] = id;
        await ana.json("PATCH", `/archives/${id}`, { name });
      }
      await ana.json("PATCH", `/archives/${ids.monday}`, { caseNumber: "04199999" });
      await ana.json("PATCH", `/archives/${ids.secret}`, { access: { visibility: "restricted" } });
    });

    test.each<[Record<string, string>, string[]]>([
      [{ q: " 04199999" }, ["monday"]],
      [{ q: "Case #04199999," }, ["monday"]],
      [{ q: "04199999 MONDAY" }, ["monday"]],
      [{ q: "other-gather.tar" }, ["other"]],
      [{ q: "expired licence" }, ["monday"]],
      [{ q: "checksum maple" }, ["tuesday", "monday"]],
      [{ q: "books" }, []],
      [{ verdict: "healthy" }, ["other"]],
      [{ version: "4.1" }, ["other"]],
      [{ version: "4.18", platform: "aws" }, ["tuesday", "monday"]],
    ])("the list for %o", async (query, expected) => {
      expect(await names(ben, query)).toEqual(expected);
    });

    test("a row has its cluster, and counts only the gathers and filters that the viewer may see", async () => {
      expect(await ben.get(`/archives/${ids.monday}`)).toMatchObject({ clusterName: "maple", gathers: 2 });
      const { cluster, gathers } = await ana.get(`/archives/${ids.monday}`);
      expect([gathers, await names(ben, { cluster: cluster.id })]).toEqual([3, ["tuesday", "monday"]]);
      expect(await ben.get("/archive-facets")).toEqual({ versions: ["4.18", "4.1"], platforms: ["AWS", "GCP"] });
      expect((await ana.get("/archive-facets")).versions).toContain("4.19");
    });

    test("a gather says what is new, still there and mended, and calls nothing mended that it did not collect", async () => {
      const about = (words: string) => [{ title: expect.stringContaining(words) }];
      expect(await ben.get(`/archives/${ids.tuesday}/since-previous`)).toMatchObject({
        previous: { id: ids.monday },
        new: about("till"),
        stillThere: about("ledger"),
        mended: about("mailer"),
        notShown: about("probe"),
      });
      expect((await ana.get(`/archives/${ids.tuesday}/since-previous`)).previous.id).toBe(ids.secret);
      expect((await ana.get(`/archives/${ids.monday}/since-previous`)).previous).toBeNull();
    });

    test("a cause is seen before under other names, with its case, verdict and notes, by those who may", async () => {
      const earlier = await finding(ids.monday, "ledger");
      await ana.json("PUT", `/archives/${ids.monday}/verdicts/${earlier.id}`, { verdict: "confirmed" });
      const anchor = { type: "finding", findingId: earlier.id };
      await ana.json("POST", `/archives/${ids.monday}/notes`, { text: "Restored from backup", anchor });

      const own = await finding(ids.tuesday, "ledger");
      expect(await ben.get(`/archives/${ids.tuesday}/similar`)).toMatchObject({
        total: 1,
        archives: [
          {
            ...{ id: ids.monday, name: "monday", caseNumber: "04199999", shared: [own.title] },
            findings: [
              { id: earlier.id, verdict: { verdict: "confirmed" }, notes: [{ text: "Restored from backup" }] },
            ],
          },
        ],
      });
      const { archives } = await ana.get(`/archives/${ids.secret}/similar`);
      expect(archives.map(({ name }: any) => name).sort()).toEqual(["monday", "tuesday"]);
      const unlike = await finding(ids.tuesday, "till");
      expect((await ana.get(`/archives/${ids.tuesday}/similar?finding=${unlike.id}`)).total).toBe(0);
    });

    test("the list's verdict is the overview's, and both and a comparison follow dismissals", async () => {
      const at = `/archives/${ids.secret}`;
      const verdictNow = async () => {
        const { health, headline } = (await ana.get(`${at}/overview`)).assessment;
        expect((await ana.get("/archives?q=secret")).archives[0].health).toEqual({ verdict: health, headline });
        return health;
      };
      const compared = async () => {
        const { differences, dismissed } = await ana.get(`/compare?a=${ids.secret}&b=${ids.other}`);
        return [differences.filter(({ area }: any) => area === "findings").length, dismissed.a];
      };
      const [before, { id }] = [await verdictNow(), await finding(ids.secret, "books")];
      expect(await compared()).toEqual([1, []]);
      await ana.json("PUT", `${at}/verdicts/${id}`, { verdict: "dismissed" });
      expect((await ana.get("/archives?q=secret")).archives[0].health.headline).not.toContain("checksum");
      await verdictNow();
      expect(await compared()).toEqual([0, [id]]);
      await ana.json("DELETE", `${at}/verdicts/${id}`);
      expect(await verdictNow()).toBe(before);
    });
  });
}
