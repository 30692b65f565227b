import { expect, test } from "vitest";
import { pairLanes } from "./lanes";
import { indexBoth, twin } from "./testing/clusters";

test("lanes pair by role and workload, the unhealthy first", async () => {
  const [east, west] = [twin("east"), twin("west")];
  west.carts[1]!.crashLooping(600, { from: 7000, to: 7010 });
  const { pairs } = await pairLanes(await indexBoth(east, west), { limit: 100 });
  expect(pairs[0]?.section).toBe("Cluster");
  expect(pairs[1]).toMatchObject({
    section: "Unhealthy",
    objects: { a: { name: expect.stringMatching(/^cart-/) }, b: { name: west.carts[1]!.pod.name } },
  });
  expect(pairs.filter(({ objects }) => !objects.a || !objects.b)).toEqual([]);
  const workers = pairs.filter(({ label }) => label.startsWith("worker node"));
  // The node of the failing pod comes first.
  expect(workers.map(({ objects }) => [objects.a?.name, objects.b?.name])).toEqual([
    ["east-7k2p-worker-0", "west-9x4q-worker-1"],
    ["east-7k2p-worker-1", "west-9x4q-worker-0"],
  ]);
});

test("a daemon set's pod meets one on a node of the same role", async () => {
  const [east, west] = [twin("east"), twin("west")];
  west.sdn[4]!.crashLooping(600, { from: 7000, to: 7010 });
  const { pairs } = await pairLanes(await indexBoth(east, west), { q: "openshift-sdn", limit: 100 });
  const roles = pairs.map(({ nodes }) => [nodes.a, nodes.b].map((node) => /master|worker/.exec(node!)![0]).join());
  expect(roles[0]).toBe("worker,worker");
  expect(new Set(roles)).toEqual(new Set(["worker,worker", "master,master"]));
});

test("within one cluster a new node has no counterpart; in a partial archive it is not collected", async () => {
  const after = twin("east");
  after.cluster.node("east-7k2p-worker-2");
  const query = { q: "worker-2", limit: 100 };
  const whole = await pairLanes(await indexBoth(twin("east"), after), query);
  expect(whole.pairs).toMatchObject([{ objects: { a: null }, collected: { a: true } }]);
  const partial = await pairLanes(await indexBoth(twin("east").cluster.looseFiles(["ClusterVersion"]), after), query);
  expect(partial.pairs).toMatchObject([{ objects: { a: null }, collected: { a: false } }]);
});
