import { beforeAll, describe, expect, test } from "vitest";
import { Scenario } from "../../scenario";
import { eventually, startApi, type TestApi } from "../testing";
import { BACK_ENDS } from "../testing/back-ends";
import type { Files } from "../testing/client";

const ROOT = "gather/image";

/** A shop whose pods of these names crash-loop. Each has last words only in its previous log. */
function shop(names: string[], more: (cluster: Scenario) => void = () => {}) {
  const cluster = new Scenario();
  for (const name of names) {
    const container = cluster.pod("shop", name, { node: "worker-0" }).container("main");
    container.crashLooping(4000, { from: 7100, to: 7110 }).previousLog.fatal(7109, "the price list is corrupt");
  }
  more(cluster);
  const entries = Object.entries(cluster.mustGather(ROOT));
  const isLastRun = ([path]: [string, string]) => path.endsWith("previous.log");
  return {
    all: Object.fromEntries(entries),
    lastRuns: Object.fromEntries(entries.filter(isLastRun)),
    rest: Object.fromEntries(entries.filter((entry) => !isLastRun(entry))),
  };
}

const PLAYBOOK = `TASK [Wait for APIs] ****
fatal: [m1.example.com]: FAILED! => {"msg": "The connection to the server m1.example.com:8443 was refused - did you specify the right host or port?"}
`;

function journalOfCrashingApi() {
  const cluster = new Scenario();
  const pod = "master-api-m1.example.com_kube-system(0a1b)";
  const error = `Error syncing pod 0a1b ("${pod}"), skipping: failed to "StartContainer" for "api" with CrashLoopBackOff: "Back-off 5m0s restarting failed container=api pod=${pod}"`;
  cluster.node("m1.example.com").journal("kubelet").repeat(5100, 6500, 14, error);
  return cluster.looseFiles();
}

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    beforeAll(async () => {
      api = await startApi(await backEnd.settings());
    });

    async function open(content: Files | Buffer, name?: string) {
      const { id } = await api.upload(content, name);
      const at = (path: string) => `/archives/${id}${path}`;
      const change = async (send: () => Promise<unknown>) => {
        const { revision } = await api.settled(id);
        await send();
        await eventually(async () => (await api.settled(id)).revision !== revision);
      };
      return {
        at,
        change,
        add: (files: Files | Buffer, name = "more.tar") => change(() => api.post(files, name, at("/uploads"))),
        findings: async (): Promise<any[]> => (await api.get(at("/findings"))).findings,
        mark: (finding: any, verdict: string) => api.json("PUT", at(`/verdicts/${finding.id}`), { verdict }),
      };
    }

    test("a dismissal, a note and a link stay with a crash loop when its last words are added", async () => {
      const { rest, lastRuns } = shop(["cart-0"]);
      const { at, add, findings, mark } = await open(rest);
      const [before] = await findings();
      await mark(before, "dismissed");
      await api.json("POST", at("/notes"), { text: "known", anchor: { type: "finding", findingId: before.id } });
      await add(lastRuns);

      const [after] = await findings();
      const earlier = { id: before.id, title: before.title };
      expect(after.title).toContain("price list");
      expect(await api.get(at(`/findings/${before.id}`))).toMatchObject({ id: after.id, title: after.title });
      expect(await api.get(at("/verdicts"))).toMatchObject({
        verdicts: [{ findingId: after.id, verdict: "dismissed", reviewedAs: earlier }],
        lapsed: [],
      });
      expect((await api.get(at("/notes"))).notes).toMatchObject([{ anchor: { findingId: after.id } }]);
      expect((await api.get(at("/overview"))).findings).toEqual([]);
      expect((await api.call("GET", at("/report"))).body).toContain("dismissed by Local user, before the diagnosis");

      await mark(after, "confirmed");
      expect((await api.get(at("/verdicts"))).verdicts).toMatchObject([{ verdict: "confirmed", reviewedAs: null }]);
      await api.json("DELETE", at(`/verdicts/${before.id}`));
      expect((await api.get(at("/verdicts"))).verdicts).toEqual([]);
    });

    test("one more failure in an overflow changes no id's meaning, and is hidden by no dismissal", async () => {
      const names = [..."bcdefghijklmnopqrstuvwxyz", "za", "zb"].map((letters) => `shop${letters}`);
      const { at, add, findings, mark } = await open(shop(names).all);
      const before = await findings();
      const overflow = before.find(({ occurrences }) => occurrences > 1);
      await mark(overflow, "dismissed");
      await add(shop([...names, "shopa"]).all);

      for (const { id, chain } of before) {
        const now = await api.get(at(`/findings/${id}`));
        expect(now.formerly ? now.folded : [now.chain[0].object]).toContainEqual(chain[0].object);
      }
      expect(await api.get(at("/verdicts"))).toMatchObject({
        verdicts: [],
        lapsed: [{ reviewedAs: { id: overflow.id } }],
      });
      const stale = await api.call("PUT", at(`/verdicts/${overflow.id}`), {
        verdict: "dismissed",
        revision: "earlier",
      });
      expect([stale.status, stale.body.error.code]).toEqual([409, "diagnosis_changed"]);
    });

    test("a mark on a finding that nothing succeeds keeps its title, and can be removed", async () => {
      const { at, add, change, findings, mark } = await open(shop([]).all);
      await add(shop(["cart-0"]).all);
      const [gone] = await findings();
      await mark(gone, "confirmed");
      await api.json("POST", at("/notes"), { text: "mine", anchor: { type: "finding", findingId: gone.id } });
      const { uploads } = await api.get(at(""));
      await change(() => api.json("DELETE", at(`/original?upload=${uploads[1].id}`)));

      const { status, body } = await api.call("GET", at(`/findings/${gone.id}`));
      expect([status, body.error.message]).toEqual([404, expect.stringContaining(gone.title)]);
      expect((await api.get(at("/verdicts"))).verdicts).toMatchObject([{ reviewedAs: { title: gone.title } }]);
      expect((await api.get(at("/notes"))).notes).toMatchObject([{ writtenOn: { title: gone.title } }]);
      await api.json("DELETE", at(`/verdicts/${gone.id}`));
      expect((await api.get(at("/verdicts"))).verdicts).toEqual([]);
    });

    test("a note and an item follow their line through one corrected zone after another", async () => {
      const lines = ["13:06:00 INFO started", "13:07:00 ERROR out of wheels"];
      const { at, change } = await open(Buffer.from(lines.map((line) => `2025-03-04 ${line}\n`).join("")), "cart.log");
      const [{ path, line, text, time }] = (await api.get(at("/logs?q=wheels"))).lines;
      await api.json("POST", at("/notes"), { text: "here", anchor: { type: "line", path, line, text, time } });
      const [item] = (await api.get(at("/timeline"))).items;

      for (const [offsetMinutes, hour] of [
        [120, 11],
        [-60, 14],
        [0, 13],
      ]) {
        await change(() => api.json("PATCH", at(""), { zones: [{ path, offsetMinutes }] }));
        expect((await api.get(at("/notes"))).notes[0].anchor.time).toBe(`2025-03-04T${hour}:07:00Z`);
        const now = await api.get(at(`/timeline/items/${item.id}`));
        expect(now).toMatchObject({ evidence: item.evidence, start: item.start.replace("T13", `T${hour}`) });
      }
    });

    test("all three lead to the new root of a failed playbook when the journal is added", async () => {
      const { at, add, findings, mark } = await open(Buffer.from(PLAYBOOK), "playbook.log");
      const [before] = await findings();
      await mark(before, "confirmed");
      await api.json("POST", at("/notes"), { text: "seen", anchor: { type: "finding", findingId: before.id } });
      await add(journalOfCrashingApi());
      const [after] = await findings();
      expect(after.chain[0].object.name).not.toBe(before.chain[0].object.name);
      expect((await api.get(at(`/findings/${before.id}`))).id).toBe(after.id);
      expect((await api.get(at("/verdicts"))).verdicts).toMatchObject([{ findingId: after.id, verdict: "confirmed" }]);
      expect((await api.get(at("/notes"))).notes).toMatchObject([{ anchor: { findingId: after.id } }]);
      expect((await api.call("GET", at("/report"))).body).toContain("confirmed by Local user");
    });
  });
}
