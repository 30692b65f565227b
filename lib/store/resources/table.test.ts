import { expect, test } from "vitest";
import { opened } from "../../indexer/testing/uploads";
import { stableId } from "../../model/ids";
import { listResources } from "./table";

const listOf = (items: object[]) => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2);

test("pages of a long sorted table join up, and another order or filter is not taken for an earlier one", async () => {
  const names = Array.from({ length: 2100 }, (_, n) => `map-${n}`);
  const maps = names.map((name, n) => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name, namespace: n % 2 ? "odd" : "even" },
  }));
  const { index } = await opened({ "maps.json": listOf(maps) });
  const namesFrom = async (offset: number, more = {}) => {
    const page = await listResources(index, { kind: "ConfigMap", sort: "name", ...more }, { offset, limit: 900 });
    return page.resources.map(({ name }) => name);
  };
  expect([...(await namesFrom(0)), ...(await namesFrom(900)), ...(await namesFrom(1800))]).toEqual(names);
  expect(await namesFrom(2700)).toEqual([]);
  expect((await namesFrom(0, { descending: true }))[0]).toBe("map-2099");
  expect((await namesFrom(0, { namespace: ["even"] }))[1]).toBe("map-2");
  expect((await namesFrom(0, { namespace: ["odd"] }))[1]).toBe("map-3");
});

test("an event's row has its time as precise as it was given, its words whole, and a name even if it had none", async () => {
  const times = ["2025-03-04T10:00:00Z", "2025-03-04T10:00:01.500Z", "2025-03-04T10:00:02.000100Z"];
  const message = 'says "no"\n\tand\\or größer';
  const events = times.map((lastTimestamp, n) => ({
    apiVersion: "v1",
    kind: "Event",
    metadata: { ...(n < 2 && { name: `cart.${n}` }), namespace: "shop" },
    involvedObject: { kind: "Pod", namespace: "shop", name: "cart" },
    ...{ type: "Warning", reason: "Failed", message, count: 7, lastTimestamp },
  }));
  const { index } = await opened({ "events.json": listOf(events) });
  const { resources } = await listResources(index, { kind: "Event", sort: "Last seen" }, { offset: 0, limit: 9 });
  expect(resources.map(({ columns }) => columns)).toEqual(
    times.map((time) => ({
      ...{ "Last seen": time, Type: "Warning", Reason: "Failed" },
      ...{ Object: "pod/cart", Count: "7", Message: message },
    })),
  );
  const madeUp = `Failed.${stableId("events.json\n5").toString(16)}`;
  expect(resources.map(({ name }) => name)).toEqual(["cart.0", "cart.1", madeUp]);
});
