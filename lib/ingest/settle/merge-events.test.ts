import { expect, test } from "vitest";
import { indexFiles } from "../../indexer/testing/index-files";

const at = (minute: number) => `2025-03-04T10:${minute}:00Z`;
const event = (metadata: object, message: string, from: number, to: number, count = 1) => ({
  ...{ apiVersion: "v1", kind: "Event", metadata: { namespace: "shop", ...metadata }, reason: "Failed", message },
  ...{ firstTimestamp: at(from), lastTimestamp: at(to), count },
});
const list = (...items: object[]) => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 1);
const reduced = (message: string, minute: number) => ({
  namespace: "shop",
  lastTimestamp: at(minute),
  reason: "Failed",
  message,
});

test("copies of an event become its latest, whether known by uid, by name or by words and time", async () => {
  const { snapshot, dispose } = await indexFiles({
    "a.json": list(event({ name: "b", uid: "1" }, "later", 10, 30, 5), event({ name: "a" }, "fewer", 10, 20, 2)),
    "b.json": list(
      event({ name: "b", uid: "1" }, "earlier", 10, 20, 9),
      event({ name: "b", uid: "2" }, "same name", 11, 11),
      event({ name: "a" }, "more", 10, 20, 3),
    ),
    "insights/events/shop.json": JSON.stringify({
      items: [reduced("later", 25), reduced("later", 31), reduced("later", 31), reduced("other words", 25)],
    }),
  });
  await dispose();
  expect(snapshot.events.map(({ name, message }) => `${name} ${message}`).sort()).toEqual([
    "a more",
    "b later",
    "b same name",
    "null later",
    "null other words",
  ]);
  expect(snapshot.manifest.counts.events).toBe(5);
});
