import { afterAll, beforeAll, expect, test } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import type { ClusterEvent } from "../../model/resources";
import { formatTime, parseTime, SECOND } from "../../model/time";
import { listEvents, streamEvents } from "./read";

const START = parseTime("2025-03-04T10:00:00Z")!;
let made = 0;
function event(reason: string, namespace: string, pod: string, second: number, message: string, type = "Warning") {
  const time = formatTime(START + second * SECOND);
  return {
    ...{ apiVersion: "v1", kind: "Event", metadata: { name: `event-${made++}`, namespace } },
    ...{ involvedObject: { kind: "Pod", namespace, name: pod }, reason, message, type },
    ...{ count: 2, firstTimestamp: time, lastTimestamp: time },
  };
}
const many = <Item>(length: number, make: (n: number) => Item) => Array.from({ length }, (_, n) => make(n));
const items = [
  ...many(3, (n) => event("Rebooted", "default", "alder", n, `boot ${n}`)),
  ...many(100, (n) => event("FailedMount", "shop", "cart", n, `attempt ${n} failed`)),
  ...many(300, (n) => event("Pulled", `team-${n % 2}`, `job-${n}`, n, "pulled", "Normal")),
  ...many(200, (n) => event("Unhealthy", "shop", `web-${n}`, n, n === 77 ? "the disk is gone" : `slow by ${n}`)),
];

let built: TestIndex;
beforeAll(async () => {
  built = await indexFiles({ "events.json": JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 1) });
});
afterAll(() => built.dispose());

test("events that are few enough are held as they are, by first time", async () => {
  const { events, complete } = await listEvents(built.index);
  expect([events.length, complete]).toEqual([items.length, true]);
  expect(events.map(({ first }) => first)).toEqual(events.map(({ first }) => first).sort());
  expect(events[0]).toEqual({
    ...{ uid: null, name: "event-0", namespace: "default", container: null, node: null, reporter: null },
    ...{ object: { kind: "Pod", namespace: "default", name: "alder" }, type: "Warning", reason: "Rebooted" },
    ...{ message: "boot 0", first: START, last: START, count: 2, historic: false },
    origin: { path: "events.json", line: 18, text: '"message": "boot 0"' },
    stored: { path: "events.json", segment: 1 },
  });
});

test("of a flood, a bounded list keeps what is rare, and the counts of the rest", async () => {
  const { events, complete } = await listEvents(built.index, { held: 40, flood: 10 });
  const of = (wanted: string) => events.filter(({ reason }) => reason === wanted);
  expect([events.length, complete]).toEqual([40, false]);
  expect(of("Rebooted")).toEqual(built.snapshot.events.filter(({ reason }) => reason === "Rebooted"));
  expect(of("FailedMount")).toMatchObject([
    { first: START, last: START + 99 * SECOND, count: 200, message: "attempt 99 failed" },
  ]);
  expect(of("Unhealthy").map(({ message }) => message)).toContain("the disk is gone");
  expect(of("Unhealthy").length).toBeGreaterThan(of("Pulled").length);
  // No object is credited with another's repeats.
  expect(new Set([...of("Unhealthy"), ...of("Pulled")].map(({ count }) => count))).toEqual(new Set([2]));

  const totals = (list: readonly ClusterEvent[]) => {
    const sums: Record<string, number[]> = {};
    for (const { namespace, reason, standsFor, count, first, last } of list) {
      const [n = 0, repeats = 0, from = Infinity, to = 0] = sums[`${namespace} ${reason}`] ?? [];
      const own = standsFor ?? { events: 1, occurrences: count };
      sums[`${namespace} ${reason}`] = [
        n + own.events,
        repeats + own.occurrences,
        Math.min(from, first!),
        Math.max(to, last!),
      ];
    }
    return sums;
  };
  expect(totals(events)).toEqual(totals(built.snapshot.events));
});

test("the stream and the timeline's table have every event", async () => {
  const streamed: ClusterEvent[] = [];
  for await (const batch of streamEvents(built.index)) streamed.push(...batch);
  expect(streamed.map(({ name }) => name).sort()).toEqual(items.map(({ metadata }) => metadata.name).sort());
  const rows = await built.index.database.all(
    `FROM ${built.index.table("timeline")} WHERE name = 'cart' ORDER BY start`,
  );
  expect(rows).toHaveLength(100);
  expect(rows[0]).toMatchObject({
    kind: "Pod",
    namespace: "shop",
    label: "FailedMount",
    tone: "warning",
    start: START,
    count: 2,
  });
});
