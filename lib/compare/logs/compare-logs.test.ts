import { expect, test } from "vitest";
import { indexBoth, twin } from "../testing/clusters";
import { compareLogs } from "./compare-logs";

const ALL = { limit: 100 };

test("names, addresses and numbers do not make a message new", async () => {
  const [east, west] = [twin("east"), twin("west")];
  for (const { carts, nodes } of [east, west]) {
    carts[0]!.log.error(60, `Cannot reach ${nodes[0]!.name} at ${nodes[0]!.address}:6443`);
  }
  west.carts[1]!.log.info(70, "Cache is warm").error(80, "Price list 42 is corrupt");
  const indexes = await indexBoth(east, west);
  const { templates, components } = await compareLogs(indexes, ALL);
  expect(templates.map(({ template, side, level }) => [template, side, level])).toEqual([
    ["Price list <*> is corrupt", "b", "error"],
    ["Cache is warm", "b", "info"],
  ]);
  expect(templates[0]!.uses).toMatchObject({ a: { count: 0, sample: null }, b: { count: 1, sample: { line: 3 } } });
  expect(components[0]).toMatchObject({
    name: "shop/cart/cart",
    templates: { a: 0, b: 2 },
    coverage: { a: { hours: 4 } },
  });
  expect((await compareLogs(indexes, { ...ALL, level: "warning" })).total).toBe(1);
  expect((await compareLogs(indexes, { ...ALL, side: "a" })).total).toBe(0);
  const firstPage = async (row?: string) => (await compareLogs(indexes, { limit: 1, row })).templates.length;
  expect([await firstPage(), await firstPage(templates[1]!.id)]).toEqual([1, 2]);
});

test("nor do host names without digits, or the groups of an IPv6 address", async () => {
  const [east, west] = [twin("east"), twin("west")];
  east.carts[0]!.log.error(60, `Node "${east.nodes[0]!.name}" has no route to fe80::12:34ff:1`);
  for (const host of ["zeus.example.com", "hera.example.com"]) {
    west.cluster.node(host);
    west.carts[0]!.log.error(60, `Node "${host}" has no route to fe80::acdf:aeff:1`).error(70, `Lost ${host} again`);
  }
  const { templates } = await compareLogs(await indexBoth(east, west), ALL);
  expect(templates).toMatchObject([{ template: "Lost <*> again", uses: { b: { count: 2 } } }]);
  expect(templates[0]!.uses.b.patterns).toHaveLength(2);
});

test("rates are per hour covered, and a start-up burst is no rate", async () => {
  const [long, short] = [twin("east", { collectedAt: 72_000 }), twin("west", { collectedAt: 3600 })];
  long.carts[0]!.log.repeat(0, 72_000, 120, "Steady on both sides").repeat(0, 72_000, 1200, "Retrying the ledger");
  short.carts[0]!.log.repeat(0, 3600, 120, "Steady on both sides").repeat(0, 3600, 60, "Retrying the ledger");
  for (const { carts } of [long, short]) carts[0]!.log.repeat(0, 30, 1, "Loading a plugin");
  const { templates } = await compareLogs(await indexBoth(long, short), ALL);
  expect(templates).toMatchObject([
    { template: "Retrying the ledger", side: "b", uses: { a: { count: 61 }, b: { count: 61, perHour: 30.5 } } },
  ]);
});

test("a component that one side did not collect is listed as such, and not compared", async () => {
  const [east, west] = [twin("east"), twin("west")];
  east.nodes[0]!.journal("kubelet").error(60, "Failed to sync a pod");
  const { templates, components } = await compareLogs(await indexBoth(east, west), ALL);
  expect(templates).toEqual([]);
  expect(components.at(-1)).toMatchObject({ name: "journal/master/kubelet", coverage: { b: null } });
});

test("an excerpt's silence is not a difference, but its own messages are", async () => {
  const whole = twin("east");
  whole.carts[0]!.log.error(60, "Only in the whole log");
  const excerpt = {
    "config/id": "5d1c8a1e-0000-4000-8000-000000000001",
    [`config/pod/shop/logs/${whole.carts[0]!.pod.name}/cart_current.log`]:
      "2024-05-01T08:05:00.000000000Z E0501 08:05:00.000000       1 main.go:42] Only in the excerpt\n",
  };
  const { templates } = await compareLogs(await indexBoth(whole, excerpt), ALL);
  expect(templates).toMatchObject([{ template: "Only in the excerpt", side: "b", uses: { b: { perHour: null } } }]);
});
