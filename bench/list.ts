import type { ArchiveList, ExampleArchives } from "../lib/model/api";
import { openCatalogue } from "../lib/server/catalogue/connect";
import { withPage } from "./browser";
import { duration, type Figure, latencyFigure, median, timed } from "./measure";
import type { Query, Server } from "./server";

const [ARCHIVES, CLUSTERS, REQUESTS, LIMIT_MS] = [2000, 700, 30, 300];

async function makeExamples(server: Server): Promise<string> {
  const { broken } = await server.post<ExampleArchives>("/examples");
  while ((await server.get<ArchiveList>("/archives")).archives.some(({ state }) => state === "indexing")) {
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  return broken.id;
}

/** The list reads the catalogue alone, so the two examples' rows are copied, and nothing is indexed 2,000 times. */
async function fillCatalogue(dataDir: string): Promise<void> {
  const catalogue = await openCatalogue({ databaseUrl: null, dataDir });
  await catalogue.transaction().execute(async (transaction) => {
    const examples = await transaction.selectFrom("archives").selectAll().execute();
    const digests = await transaction.selectFrom("digests").selectAll().execute();
    const findings = await transaction.selectFrom("findings").selectAll().execute();
    const [upload] = await transaction.selectFrom("uploads").selectAll().execute();
    for (let copy = examples.length; copy < ARCHIVES; copy++) {
      const [example, id, cluster] = [examples[copy % examples.length], `copy${copy}`, `cluster-${copy % CLUSTERS}`];
      if (!example || !upload) throw new Error("The examples were not made.");
      const summary = JSON.parse(example.summary ?? "");
      summary.cluster.id = cluster;
      const own = { id, family: id, digest: id, name: `gather-${copy}.tar.gz`, case_number: `0${4_000_000 + copy}` };
      const row = { ...example, ...own, example: null, created_at: copy, summary: JSON.stringify(summary) };
      const copied = <Row extends { archive_id: string }>(rows: Row[]): Row[] =>
        rows.filter(({ archive_id }) => archive_id === example.id).map((one) => ({ ...one, archive_id: id }));
      await transaction.insertInto("archives").values(row).execute();
      await transaction
        .insertInto("uploads")
        .values({ ...upload, id, name: row.name })
        .execute();
      await transaction
        .insertInto("archive_uploads")
        .values({ archive_id: id, upload_id: id, added_at: copy, indexed: 1 })
        .execute();
      const digest = copied(digests).map((one) => ({ ...one, cluster_id: cluster, cluster_name: cluster }));
      await transaction.insertInto("digests").values(digest).execute();
      for (const finding of copied(findings)) await transaction.insertInto("findings").values(finding).execute();
    }
  });
  await catalogue.destroy();
}

export async function benchList(empty: Server, runs: number): Promise<Figure[]> {
  const id = await makeExamples(empty);
  const server = await empty.restart(() => fillCatalogue(empty.dataDir));
  return measure(server, id, runs).finally(() => server.stop());
}

async function measure(server: Server, id: string, runs: number): Promise<Figure[]> {
  const { archives } = await server.get<ArchiveList>("/archives", { limit: 5000 });
  if (archives.length !== ARCHIVES) throw new Error(`The list has ${archives.length} archives.`);
  const requests: [name: string, path: string, query: Query][] = [
    ["first page", "/archives", { brief: "true", limit: 40 }],
    ["all in one answer", "/archives", { limit: ARCHIVES }],
    ["a search that reads them all", "/archives", { q: "no route 04000002" }],
    ["seen before, in 1,000 of them", `/archives/${id}/similar`, {}],
  ];
  const figures: Figure[] = [];
  for (const [name, path, query] of requests) {
    const times: number[] = [];
    for (let request = 0; request < REQUESTS; request++) times.push(await timed(() => server.get(path, query)));
    figures.push(latencyFigure(`2,000 archives: ${name}`, times, LIMIT_MS));
  }
  // As a user comes to it: from a page of the product, with nothing of the list loaded yet.
  const times = await withPage(async (page) => {
    const times: number[] = [];
    for (let run = 0; run < Math.max(runs, 5); run++) {
      await page.goto(`${server.url}/rules`, { waitUntil: "networkidle" });
      const opening = page.evaluate(async () => {
        const start = performance.now();
        document.querySelector<HTMLElement>('header a[href="/"]')?.click();
        while (!document.querySelector('table[aria-label="Archives"] tbody tr'))
          await new Promise(requestAnimationFrame);
        await new Promise((painted) => setTimeout(painted));
        return performance.now() - start;
      });
      times.push(await opening);
    }
    return times;
  });
  const target = { text: `under ${duration(LIMIT_MS)}`, met: median(times) < LIMIT_MS };
  return [...figures, { name: "2,000 archives: click to rows in Chromium", measured: duration(median(times)), target }];
}
