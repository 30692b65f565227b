import { beforeAll, describe, expect, test } from "vitest";
import { checkedCluster } from "../../analysis/checks/testing/cluster";
import { valuesAt } from "../kube/json-path";
import { startApi, type TestApi } from "../testing";

const files = checkedCluster();
let api: TestApi;
let archive: string;

const get = (path: string) => api.get(`${archive}/${path}`);
const names = (objects: any[]) => objects.map(({ kind, name }) => `${kind} ${name}`);

beforeAll(async () => {
  api = await startApi();
  archive = `/archives/${(await api.upload(files)).id}`;
});

describe("an object's page", () => {
  test("describes a pod's resources, probes and volumes", async () => {
    const { sections } = await get("resource?kind=Pod&name=web-1");
    const facts = (title: string) =>
      Object.fromEntries(
        sections.find((one: any) => one.title === title).facts.map(({ label, value }: any) => [label, value]),
      );
    expect(facts("Container web")).toEqual({
      Requests: "cpu=500m memory=1Gi",
      Limits: "none",
      Readiness: "http-get http://:8080/ready delay=0s timeout=1s period=5s #success=1 #failure=3",
    });
    expect(facts("Sidecar proxy").Requests).toContain("100m");
    expect(facts("Volumes")).toEqual({ data: "persistentVolumeClaim claimName=data" });
  });

  test("follows Route to Service to pod, and volume to claim to pod, both ways", async () => {
    const ties = (kind: string, name: string) => get(`resource/ties?kind=${kind}&name=${name}`);
    expect(names((await ties("Route", "www")).needs)).toEqual(["Service web", "Pod web-1"]);
    expect(names((await ties("PersistentVolume", "pv-1")).neededBy)).toEqual([
      "PersistentVolumeClaim data",
      "Pod web-1",
    ]);
    const pod = await ties("Pod", "web-1");
    expect(names(pod.needs)).toEqual(["Node worker-0", "PersistentVolumeClaim data", "PersistentVolume pv-1"]);
    expect(pod.neededBy).toMatchObject([{ name: "web" }, { name: "www", role: "forwards to", through: "Service web" }]);
    expect((await ties("Service", "web")).nearMisses).toMatchObject([
      { name: "web-2", role: "has tier=canary, not front" },
    ]);
  });

  test("says who touched it", async () => {
    expect((await get("resource/touches?kind=Service&name=web")).touches).toMatchObject([
      { user: "ann", verb: "patch", count: 1, line: 9 },
    ]);
    expect((await get("resource/touches?kind=Deployment&name=web")).touches).toEqual([]);
  });

  test("stands beside another of its kind", async () => {
    const { rows } = await get("resource/diff?kind=Widget&name=big&other=shop/small");
    expect(rows.flatMap(({ changed, b }: any) => (changed ? b.text.trim() : []))).toEqual(["name: small", "size: 9"]);
  });
});

test("a custom kind has its CRD's columns, to sort and search by", async () => {
  const { headings, resources } = await get("resources?kind=Widget&sort=SIZE");
  expect(headings).toEqual(["SIZE", "SYNCED"]);
  expect(resources.map(({ columns }: any) => columns)).toEqual([
    { SIZE: "9", SYNCED: "True" },
    { SIZE: "10", SYNCED: "True" },
  ]);
  expect(names((await get("resources?kind=Widget&q=10")).resources)).toEqual(["Widget big"]);
});

test.each([
  [".labels.a\\.io/b", ["x"]],
  [".labels['a.io/b']", ["x"]],
  [".list[*].n", [1, 2]],
  [".list[-1].n", [2]],
  [".list[?(@.type == 'B')].n", [2]],
  ['.list[?(@.type!="B")].n', [1]],
  [".list[?(@.on==true)].type", ["A"]],
  [".absent.deeper", []],
])("the printer column %s", (path, values) => {
  expect(
    valuesAt(
      {
        labels: { "a.io/b": "x" },
        list: [
          { type: "A", n: 1, on: true },
          { type: "B", n: 2 },
        ],
      },
      path,
    ),
  ).toEqual(values);
});

describe("search", () => {
  test("finds a word in objects and other text, each at its line", async () => {
    const { total, matches, next } = await get("grep?q=maxpods");
    expect([total, next]).toEqual([5, null]);
    for (const { path, line, text, ranges } of matches) {
      expect(String(files[path]).split("\n")[line - 1]).toContain(text);
      expect(text.slice(...ranges[0]).toLowerCase()).toBe("maxpods");
      expect(text.length).toBeLessThanOrEqual(400);
    }
    expect(matches.map(({ object }: any) => object?.name)).toEqual([
      "rendered-worker-a",
      "rendered-worker-b",
      "big",
      "small",
      undefined,
    ]);
    expect(await get("grep?q=maxpods&limit=2&cursor=2")).toMatchObject({
      total,
      matches: matches.slice(2, 4),
      next: "4",
    });
  });

  test("takes patterns line by line, leaves logs out, and explains what it refuses", async () => {
    expect((await get(`grep?regex=true&q=${encodeURIComponent("^ +maxPods: \\d$")}`)).total).toBe(2);
    expect(await get("grep?q=slow fdatasync")).toEqual({ total: 0, files: 0, matches: [], next: null });
    for (const query of ["q=", "q=(&regex=true"])
      expect((await api.call("GET", `${archive}/grep?${query}`)).status).toBe(400);
  });

  test("resolves an address, a route's host and a kind with its group", async () => {
    const holders = async (q: string) =>
      (await get(`search?q=${q}`)).holders.map(({ name, past }: any) => (past ? `once ${name}` : name));
    expect(await holders("10.128.0.7")).toEqual(["web-1", "once batch"]);
    expect(await holders("172.30.0.9:443")).toEqual(["web"]);
    expect(await holders("10.0.0.10")).toEqual(["worker-0"]);
    expect(await holders("https://www.apps.example.com/cart")).toEqual(["www"]);
    expect(names((await get("search?q=deployment.apps/web")).resources)).toEqual(["Deployment web"]);
  });
});
