// What one user's large archive or heavy query may cost the others.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writePieces } from "./generate/archive";
import { auditUser } from "./generate/audit";
import { WORDS } from "./generate/cluster";
import { duration, type Figure, latencyFigure, median, megabytes, timed } from "./measure";
import { type Query, type Server, withServer } from "./server";

const [HEAVY_QUERIES, LIGHT_REQUESTS, LIGHT_PAUSE_MS] = [8, 60, 100];
const [LONG_LINES_BYTES, MOST_SERVER_BYTES] = [600e6, 600e6];

export async function benchAudit(server: Server, id: string, runs: number): Promise<Figure[]> {
  // No two runs send the same request, so that no cached answer can be timed.
  const user = (run: number): Query => ({ user: auditUser(WORDS[run] as string) });
  const since = (run: number): Query => ({ from: `1990-01-01T00:00:${10 + run}Z` });
  const requests: [name: string, path: string, query: (run: number) => Query][] = [
    ["one user's entries", "/logs", user],
    ["failed deletions", "/logs", (run) => ({ verb: "delete", status: "500", ...since(run) })],
    ["a summary of one user's", "/logs/summary", user],
    ["a summary of all", "/logs/summary", since],
  ];
  const figures: Figure[] = [];
  for (const [name, path, query] of requests) {
    const times: number[] = [];
    const ask = async (run: number): Promise<void> => {
      const { total } = await server.get<{ total: number }>(`/archives/${id}${path}`, query(run));
      if (total === 0) throw new Error(`Nothing matches ${name}.`);
    };
    for (let run = 0; run < runs; run++) times.push(await timed(() => ask(run)));
    const target = { text: "under 1 s", met: median(times) < 1000 };
    figures.push({ name: `2 GB of audit logs: ${name}`, measured: duration(median(times)), target });
  }
  return figures;
}

export async function benchBesideHeavyQueries(server: Server, large: string, small: string): Promise<Figure[]> {
  const done = new AbortController();
  let asked = 0;
  const keepAsking = async (): Promise<void> => {
    while (!done.signal.aborted) {
      const query = { q: `[a-m].{200}[a-m].{200}zq${asked++}`, regex: "true" };
      await server.get(`/archives/${large}/logs`, query, done.signal).catch((error: Error) => {
        if (!done.signal.aborted && !error.message.includes("query_timeout")) throw error;
      });
    }
  };
  const light: Record<string, (run: number) => Promise<unknown>> = {
    "a small archive's log page": (run) =>
      server.get(`/archives/${small}/logs`, { from: `1990-01-01T00:00:${String(run).padStart(2, "0")}Z` }),
    "a small archive's resource table": (run) =>
      server.get(`/archives/${small}/resources`, { kind: "Pod", limit: 100 + run }),
    "/readyz": async () => {
      if (!(await fetch(`${server.url}/readyz`)).ok) throw new Error("The server is not ready.");
    },
  };
  const figures: Figure[] = [];
  const measure = async (): Promise<void> => {
    for (const [name, send] of Object.entries(light)) {
      const times: number[] = [];
      for (let run = 0; run < LIGHT_REQUESTS; run++) {
        await sleep(LIGHT_PAUSE_MS);
        times.push(await timed(() => send(run)));
      }
      figures.push(latencyFigure(`Beside ${HEAVY_QUERIES} heavy queries: ${name}`, times, 500));
    }
  };
  await Promise.all([...Array.from({ length: HEAVY_QUERIES }, keepAsking), measure().finally(() => done.abort())]);
  return figures;
}

function* longLines(count: number): Generator<string> {
  const words = "one two six ten ".repeat(LONG_LINES_BYTES / count / 32);
  for (let line = 0; line < count; line++) {
    yield `${new Date(Date.UTC(2025, 2, 4, 10, 0, line)).toISOString()} ${words}needle${line} ${words}\n`;
  }
}

/** What the dashboard's pages ask about one log. */
function pagesOf(path: string): [path: string, query: Query][] {
  const cut = { maxLength: 2000, highlight: "true" };
  const searches: Query[] = [{}, { q: "needle" }, { q: "needle1" }, { q: "n[e]+dle\\d", regex: "true" }];
  return [
    ...["/overview", "/findings", "/timeline", "/files"].map((page): [string, Query] => [page, {}]),
    ...searches.flatMap((search): [string, Query][] => [
      ["/logs", { ...search, ...cut }],
      ["/logs/summary", search],
      ["/patterns", search],
    ]),
    ["/logs", { tail: "true", ...cut }],
    ["/logs/entry", { path, line: 5, ...cut }],
    ["/file", { path, ...cut }],
    ["/file/matches", { path, q: "needle" }],
    ["/file/layout", { path }],
    ["/grep", { q: "needle" }],
  ];
}

export async function benchLongLines(dir: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const count of [30, 600]) {
    const file = join(dir, "long.log");
    writePieces(file, longLines(count));
    const peak = await withServer(dir, async (server) => {
      const { id } = await server.index(file).finally(() => rmSync(file));
      for (const [path, query] of pagesOf("long.log")) await server.get(`/archives/${id}${path}`, query);
      return server.ownPeakBytes();
    });
    const name = `${count} lines of ${megabytes(LONG_LINES_BYTES / count)}: the server's peak memory over every page`;
    const target = { text: `under ${megabytes(MOST_SERVER_BYTES)}`, met: peak < MOST_SERVER_BYTES };
    figures.push(
      peak > 0 ? { name, measured: megabytes(peak), target } : { name, measured: "not measured: it needs Linux" },
    );
  }
  return figures;
}
