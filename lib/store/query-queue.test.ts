import { access } from "node:fs/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { QueryTimeoutError } from "../model/errors";
import { Database } from "./database";
import { QueryQueue } from "./query-queue";

afterEach(() => void vi.useRealTimers());

/** Queries that take so long from each start, on a clock that the test moves. */
function simulated(limitSeconds: number) {
  vi.useFakeTimers();
  const queue = new QueryQueue(limitSeconds);
  const seen = { starts: [] as string[], ends: [] as string[], running: 0, most: 0 };
  const ask = (name: string, ms: number, signal?: AbortSignal, stopsAfter = 0) =>
    queue
      .run(
        (stop) => {
          seen.starts.push(name);
          seen.most = Math.max(seen.most, ++seen.running);
          return new Promise<void>((resolve, reject) => {
            setTimeout(resolve, ms);
            stop.addEventListener("abort", () =>
              stopsAfter ? setTimeout(reject, stopsAfter, stop.reason) : reject(stop.reason),
            );
          }).finally(() => seen.running--);
        },
        signal,
        stopsAfter > 0,
      )
      .then(
        () => seen.ends.push(name),
        (error) => seen.ends.push(`${name}: ${error.name}`),
      );
  return { ask, seen };
}

test("a light query passes eight heavy ones, which all end too, the oldest undisturbed", async () => {
  const { ask, seen } = simulated(600);
  for (let n = 0; n < 8; n++) void ask(`heavy ${n}`, 20_000);
  for (const wait of [1500, 5000, 9000]) {
    await vi.advanceTimersByTimeAsync(wait);
    void ask(`light ${wait}`, 50);
    await vi.advanceTimersByTimeAsync(250);
    expect(seen.ends.at(-1)).toBe(`light ${wait}`);
  }
  await vi.advanceTimersByTimeAsync(100_000);
  expect(seen.ends.filter((name) => /^heavy \d$/.test(name))).toHaveLength(8);
  expect(seen.starts.filter((name) => /heavy [01]/.test(name))).toHaveLength(2);
  expect(seen.most).toBe(3);
});

test("in a long queue that moves, no query is stopped or passed over", async () => {
  const { ask, seen } = simulated(600);
  const names = Array.from({ length: 40 }, (_, n) => `page ${n}`);
  for (const name of names) {
    void ask(name, 330);
    await vi.advanceTimersByTimeAsync(80);
  }
  await vi.advanceTimersByTimeAsync(5000);
  expect([seen.starts, seen.ends]).toEqual([names, names]);
});

test("a query that was stopped once is not passed by all who come later", async () => {
  const { ask, seen } = simulated(600);
  for (const name of ["a", "b", "stopped"]) void ask(name, 400);
  for (let n = 0; n < 100; n++) {
    void ask(`page ${n}`, 150);
    await vi.advanceTimersByTimeAsync(40);
  }
  expect(seen.starts.filter((name) => name === "stopped")).toHaveLength(2);
  expect(seen.ends.slice(0, 15)).toContain("stopped");
});

test("patterns that are slow to stop leave a place free, and take turns among themselves", async () => {
  const { ask, seen } = simulated(600);
  for (let n = 0; n < 8; n++) void ask(`heavy ${n}`, 100_000, undefined, 5000);
  void ask("small pattern", 50, undefined, 5000);
  for (const wait of [0, 1500, 9000]) {
    await vi.advanceTimersByTimeAsync(wait);
    void ask(`light ${wait}`, 50);
    await vi.advanceTimersByTimeAsync(51);
    expect(seen.ends.at(-1)).toBe(`light ${wait}`);
  }
  await vi.advanceTimersByTimeAsync(30_000);
  expect(seen.ends.at(-1)).toBe("small pattern");
  expect(seen.most).toBe(3);
});

test("a query whose client has left never starts, and the limit covers those that wait", async () => {
  const { ask, seen } = simulated(1);
  const client = new AbortController();
  for (const name of ["a", "b", "c", "d"]) void ask(name, 5000);
  void ask("abandoned", 5000, client.signal);
  client.abort();
  await vi.advanceTimersByTimeAsync(1001);
  expect(seen.starts).not.toContain("abandoned");
  expect(seen.ends.toSorted()).toEqual(
    [..."abcd"].map((name) => `${name}: QueryTimeoutError`).toSpliced(1, 0, "abandoned: AbortError"),
  );
  expect(seen.running).toBe(0);
});

describe("on DuckDB", () => {
  // Nothing is timed: this would take days, and meet the hang guard.
  const ENDLESS = "SELECT sum(hash(range)) FROM range(1000000000000000)";

  test("endless queries hold up neither a light one nor the disk, and all stop when their clients leave", async () => {
    const database = await Database.open({ threads: 1, limitSeconds: 3600 });
    const clients = new AbortController();
    const endless = Promise.allSettled(Array.from({ length: 6 }, () => database.all(ENDLESS, {}, clients.signal)));
    expect(await database.all("SELECT 1 AS one")).toEqual([{ one: 1 }]);
    await access(import.meta.filename);
    clients.abort();
    expect((await endless).map((one) => one.status === "rejected" && one.reason.name)).toEqual(
      Array(6).fill("AbortError"),
    );
    database.close();
  });

  test("a query that waits for one of Node's threads stops too", async () => {
    const database = await Database.open({ threads: 1 });
    const [first, second] = [new AbortController(), new AbortController()];
    const ask = ({ signal }: AbortController) => database.all(ENDLESS, {}, signal).catch((error) => error.name);
    // More than the pool has threads, so the last are connected, but not yet started, when they are abandoned.
    const queries = [first, first, first, first, second, second].map(ask);
    await new Promise((resolve) => setTimeout(resolve, 100));
    second.abort();
    first.abort();
    expect(await Promise.all(queries)).toEqual(Array(6).fill("AbortError"));
    database.close();
  });

  test("a stream that fails midway does not just end", async () => {
    const database = await Database.open({ threads: 1 });
    const read = async () => {
      for await (const _ of database.batches("SELECT if(range < 3e5, 1, error('late')) FROM range(400000)"));
    };
    await expect(read()).rejects.toThrow();
    database.close();
  });

  test("a query ends at the time limit, with what to do", async () => {
    const database = await Database.open({ threads: 1, limitSeconds: 1 });
    await expect(database.all(ENDLESS)).rejects.toThrow(new QueryTimeoutError(1));
    await expect(database.batches(ENDLESS).next()).rejects.toThrow(/GATHERLINE_QUERY_SECONDS/);
    database.close();
  });
});
