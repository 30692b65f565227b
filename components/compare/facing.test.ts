import { expect, test } from "vitest";
import { type LanePair, mapBoth } from "../../lib/model/compare";
import { laneId } from "../../lib/model/timeline";
import { withFacing } from "./facing";

const ref = (name: string) => ({ kind: name.startsWith("sdn") ? "Pod" : "Node", namespace: null, name });
const pair = (a: string | null, b: string | null): LanePair => ({
  id: `${(a ?? b)!.split("-")[0]}/${a} ${b}`,
  section: "Workloads",
  label: "",
  objects: mapBoth({ a, b }, (name) => (name ? ref(name) : null)),
  nodes: mapBoth({ a, b }, (name) => name?.replace("sdn", "node") ?? null),
  failing: { a: null, b: null },
  collected: { a: true, b: true },
});
const facing = (pairs: LanePair[], a: string, b: string) =>
  withFacing(pairs, { a: laneId(ref(a)), b: laneId(ref(b)) }).map(
    ({ objects }) => `${objects.a?.name} ${objects.b?.name}`,
  );

test("two pods and their nodes come first and face each other, and no lane is lost", () => {
  const pairs = ["node", "sdn"].flatMap((kind) => [pair(`${kind}-1`, `${kind}-x`), pair(`${kind}-2`, `${kind}-y`)]);
  expect(facing(pairs, "sdn-2", "sdn-x")).toEqual(["sdn-2 sdn-x", "node-2 node-x", "node-1 node-y", "sdn-1 sdn-y"]);
  expect(facing(pairs, "sdn-2", "sdn-y")).toEqual(["sdn-2 sdn-y", "node-2 node-y", "node-1 node-x", "sdn-1 sdn-x"]);
});

test("lanes of different parts come first, each with its own partner", () => {
  const pairs = [pair("node-1", "node-x"), pair("node-2", "node-y"), pair("sdn-2", "sdn-y")];
  expect(facing(pairs, "sdn-2", "node-y")).toEqual(["sdn-2 sdn-y", "node-2 node-y", "node-1 node-x"]);
});

test("two lanes without partners leave no empty row, and a lane that is not listed changes nothing", () => {
  const pairs = [pair("sdn-1", null), pair(null, "sdn-x")];
  expect(facing(pairs, "sdn-1", "sdn-x")).toEqual(["sdn-1 sdn-x"]);
  expect(facing(pairs, "sdn-1", "sdn-z")).toEqual(["sdn-1 undefined", "undefined sdn-x"]);
});
