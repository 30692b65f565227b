import { beforeAll, describe, expect, it } from "vitest";
import { exampleFiles } from "../../scenario";
import { startApi } from "../testing";

let api: Awaited<ReturnType<typeof startApi>>;
let path: string;

beforeAll(async () => {
  api = await startApi();
  path = `/archives/${(await api.upload(exampleFiles("broken"))).id}/timeline`;
});

describe("the timeline's routes", () => {
  it("list everything without a filter, a page at a time", async () => {
    const { items: total } = await api.get(`${path}/summary`);
    const first = await api.get(`${path}?limit=100`);
    const rest = await api.get(`${path}?limit=5000&cursor=${first.next}`);
    expect([first.total, first.items.length + rest.items.length, rest.next]).toEqual([total, total, null]);
  });

  it("give an operator's condition as the contract names it", async () => {
    const { items } = await api.get(
      `${path}?kind=ClusterOperator&severity=critical&q=kube-apiserver&from=2025-03-04T10:00:00Z`,
    );
    const object = { kind: "ClusterOperator", namespace: null, name: "kube-apiserver" };
    expect(items).toMatchObject([
      { start: "2025-03-04T09:19:30Z", end: null, severity: "critical", object, node: null },
    ]);
    expect(await api.get(`${path}/items/${items[0].id}`)).toEqual(items[0]);
  });

  it.each([
    ["?from=yesterday", 400],
    ["?cursor=x", 400],
    ["?severity=loud", 400],
    ["/window?row=x&from=2025-03-04T10:00:00Z&to=2025-03-04T10:00:00Z", 400],
    ["/items/nope", 404],
  ])("refuse %s", async (rest, status) => {
    expect((await api.call("GET", path + rest)).status).toBe(status);
  });
});
