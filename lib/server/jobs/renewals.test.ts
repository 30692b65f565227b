import { truncate } from "node:fs/promises";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { ANALYSIS_VERSION } from "../../indexer/analysis-version";
import { INDEX_FORMAT } from "../../model/manifest";
import { exampleFiles } from "../../scenario";
import { findArchive, updateArchive, uploadsOf } from "../catalogue/archives";
import { toApiError } from "../http/errors";
import { indexKey, uploadKey } from "../storage/archive-store";
import { smallGather, startApi, type TestApi } from "../testing";
import { operationsOf } from "../testing/api-breaks";
import { BACK_ENDS } from "../testing/back-ends";
import { KNOWN, RELEASED_API, releasedStores } from "../testing/released";
import { withFrozenJob } from "../testing/stored";
import { JobRunner } from "./job-runner";
import { queueRenewals } from "./renewals";

const { broken, healthy, shop } = KNOWN.archives;

async function removeOriginals({ services }: TestApi, id: string) {
  for (const upload of await uploadsOf(services.catalogue, id)) await services.store.remove(uploadKey(upload.id));
}

/** The released routes that read an index, and do not answer. */
async function failingRoutes(api: TestApi, id: string, other: string) {
  const [item] = (await api.get(`/archives/${id}/timeline?severity=critical&kind=Pod`)).items;
  const [finding] = (await api.get(`/archives/${id}/findings`)).findings;
  const values: Record<string, string> = {
    ...{ id, a: id, b: other, itemId: item.id, findingId: finding.id, at: item.start, row: item.lane },
    ...{ path: KNOWN.patterns[0]!.path, line: "2", q: "installer", kind: "Node", name: "harbor-master-1" },
    ...{ from: "2025-03-04T08:00:00Z", to: "2025-03-04T10:00:00Z" },
    resource: "config.openshift.io/ClusterOperator//authentication",
  };
  const failing: string[] = [];
  const reading = operationsOf(RELEASED_API).filter(
    ({ method, path }) => method === "GET" && /^\/(?:compare|archives\/\{id\}\/(?!original))/.test(path),
  );
  expect(reading.length).toBeGreaterThan(30);
  for (const { path } of reading) {
    const names = RELEASED_API.paths[path].get.parameters
      .filter(
        (one: any) => one.in === "query" && (one.required || (one.name === "kind" && path.includes("/resources"))),
      )
      .map(({ name }: any) => [name, values[name]]);
    const { status, body } = await api.call(
      "GET",
      `${path.replace(/\{(\w+)\}/g, (_, name) => values[name]!)}?${new URLSearchParams(names)}`,
    );
    if (status !== 200) failing.push(`${path}: ${status} ${body.error?.code}`);
  }
  return failing;
}

for (const backEnd of BACK_ENDS) {
  describe.runIf(backEnd.available)(backEnd.name, () => {
    let api: TestApi;
    let resume: () => void;
    const formatOf = async (id: string) => (await api.get(`/archives/${id}/coverage`)).manifest.format;
    const renew = async (id: string) => {
      await queueRenewals(api.services);
      api.services.queue.notify(id);
    };

    beforeAll(async () => {
      const run = JobRunner.prototype.run;
      const allowed = new Promise<void>((resolve) => {
        resume = resolve;
      });
      const held = vi.spyOn(JobRunner.prototype, "run").mockImplementation(async function (this: JobRunner, id) {
        await allowed;
        return run.call(this, id);
      });
      api = await startApi({ ...(await releasedStores(await backEnd.settings())), GATHERLINE_LOG_LEVEL: "debug" });
      return () => {
        resume();
        held.mockRestore();
      };
    });

    test("the release's index answers every released route while its upgrade waits", async () => {
      expect(await api.get(`/archives/${broken}`)).toMatchObject({ state: "indexing", updating: "upgrade" });
      expect(await formatOf(broken)).toBe(1);
      expect(await failingRoutes(api, broken, healthy)).toEqual([]);
    });

    test("what that index lacks is refused as being upgraded", async () => {
      const { revision } = await api.get(`/archives/${broken}`);
      const { index, release } = await api.services.indexes.hold(broken, revision);
      for (const ask of [() => index.table("audit"), () => index.json("ingested"), () => index.requireFormat(2)]) {
        const error = await (async () => ask())().catch((thrown) => toApiError(thrown, api.services.log));
        expect(error).toMatchObject({
          status: 409,
          code: "archive_upgrading",
          message: expect.stringContaining("being upgraded"),
        });
      }
      release();
    });

    test("and goes on answering if the original is gone or cut short, beside upgraded ones", async () => {
      await removeOriginals(api, broken);
      const cutShort = api.services.store.fileOf(uploadKey((await uploadsOf(api.services.catalogue, shop))[0]!.id));
      await (cutShort ? truncate(cutShort, 1500) : removeOriginals(api, shop));
      resume();
      expect(await api.settled(healthy)).toMatchObject({ state: "ready", updating: null, reindexError: null });
      expect(await formatOf(healthy)).toBe(INDEX_FORMAT);
      for (const id of [broken, shop]) {
        expect(await api.settled(id)).toMatchObject({
          state: "ready",
          reindexError: expect.stringMatching(/original/),
        });
        expect(await formatOf(id)).toBe(1);
      }
      expect(await failingRoutes(api, broken, healthy)).toEqual([]);
    });

    test("a failed upgrade is tried again only after a while", async () => {
      await renew(broken);
      const failed = await findArchive(api.services.catalogue, broken);
      expect(failed).toMatchObject({ state: "ready", attempts: 1 });
      await updateArchive(api.services.catalogue, broken, { renew_after: Date.now() - 1, attempts: 0 });
      await renew(broken);
      await api.settled(broken);
      expect(await findArchive(api.services.catalogue, broken)).toMatchObject({ state: "ready", attempts: 1 });
    });

    test("an archive is read as before while files are added", async () => {
      const before = await api.upload(smallGather());
      const { id } = before;
      const added = Buffer.from("2025-03-04T10:00:00Z hello again\n");
      const { pid } = await withFrozenJob(api, () => api.post(added, "more.log", `/archives/${id}/uploads`));
      expect(await api.get(`/archives/${id}`)).toMatchObject({ updating: "index", revision: before.revision });
      expect((await api.get(`/archives/${id}/logs?q=hello`)).total).toBe(1);
      await api.json("POST", `/archives/${id}/notes`, {
        text: "meanwhile",
        anchor: { type: "moment", time: "2025-03-04T10:00:00Z" },
      });
      process.kill(pid, "SIGCONT");
      expect(await api.settled(id)).toMatchObject({ state: "ready", updating: null });
      expect((await api.get(`/archives/${id}/logs?q=hello`)).total).toBe(2);
    });

    test("newer rules analyse an archive again without its original, and it is readable meanwhile", async () => {
      const before = await api.upload(exampleFiles("broken"));
      const { id } = before;
      const answers = () =>
        Promise.all(["findings", "timeline", "logs?q=installer"].map((path) => api.get(`/archives/${id}/${path}`)));
      const expected = await answers();
      await removeOriginals(api, id);
      const { pid } = await withFrozenJob(api, async () => {
        await updateArchive(api.services.catalogue, id, { analysis_version: ANALYSIS_VERSION - 1 });
        await renew(id);
        return {};
      });
      expect(await api.get(`/archives/${id}`)).toMatchObject({ state: "indexing", updating: "analysis" });
      expect(await answers()).toEqual(expected);
      process.kill(pid, "SIGCONT");
      expect(await api.settled(id)).toEqual({ ...before, revision: expect.not.stringMatching(before.revision!) });
      expect(await findArchive(api.services.catalogue, id)).toMatchObject({ analysis_version: ANALYSIS_VERSION });
      await api.services.store.remove(indexKey(id, before.revision!));
      expect(await answers()).toEqual(expected);
    });

    test("so do other rules of the operator's own, keeping an earlier error; a newer analysis is left alone", async () => {
      const { catalogue } = api.services;
      const { revision } = await api.settled(healthy);
      await updateArchive(catalogue, healthy, { analysis_version: ANALYSIS_VERSION + 1, analysis_rules: "removed" });
      await renew(healthy);
      expect(await api.get(`/archives/${healthy}`)).toMatchObject({ state: "ready", revision });
      await updateArchive(catalogue, healthy, { analysis_version: ANALYSIS_VERSION, error: "more.bin is no archive" });
      await renew(healthy);
      expect(await api.settled(healthy)).toMatchObject({ reindexError: "more.bin is no archive" });
      expect(await findArchive(catalogue, healthy)).toMatchObject({
        analysis_rules: "",
        revision: expect.not.stringMatching(revision!),
      });
    });
  });
}
