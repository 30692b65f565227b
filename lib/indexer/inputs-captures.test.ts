import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { listingOf } from "../model/listings";
import { Scenario } from "../scenario";
import { indexFiles, type TestIndex } from "./testing/index-files";

function faulty() {
  const cluster = new Scenario({ collectedAt: 3600 });
  const cache = cluster.pod("shop", "cache-6c9d7b5f4-x2x7k", {
    node: "worker-0",
    owner: cluster.deployment("shop", "cache"),
  });
  cache.container("redis").crashLooping(600, { from: 3400, to: 3420, exitCode: 137, reason: "OOMKilled" });
  cache.warning(600, "BackOff", "Back-off restarting failed container redis", { count: 90, last: 3590 });
  const web = cluster.deployment("shop", "web");
  for (const name of ["web-6c9d7b5f4-bbbbb", "web-6c9d7b5f4-ccccc"]) {
    const pod = cluster.pod("shop", name, { node: "worker-0", owner: web });
    pod.container("app");
    pod.container("proxy");
  }
  return cluster;
}

const KINDS = ["Pod", "ReplicaSet", "Deployment", "Node"];
const LINE = "2025-03-04T10:56:50.000000001Z out of memory soon\n";
const DESCRIBED = `$ oc describe all -n shop\n${faulty().described(KINDS)}`;

let printed: TestIndex;
let whole: TestIndex;
beforeAll(async () => {
  printed = await indexFiles({
    "terminal.txt": `${DESCRIBED}$ oc logs deploy/cache -n shop\n${LINE}$ oc get secrets -n shop\n$ `,
    "logs/cache.previous.log": [..."2025-03-04T10:56:41.000000001Z starting2025-03-04T10:56:42.000000001Z ready"].join(
      "\n",
    ),
    "logs/web.proxy.log": "no times here\n",
    "logs/web.previous.log": 'Error from server (BadRequest): previous terminated container "app" not found\n',
    "logs/web-6c9d7b5f4-ccccc_app.log": LINE,
  });
  const empty = "---\napiVersion: v1\nitems: []\nkind: SecretList\n";
  whole = await indexFiles({ ...faulty().looseFiles([...KINDS, "Event"]), "namespaces/shop/core/secrets.yaml": empty });
});
afterAll(() => Promise.all([printed.dispose(), whole.dispose()]));

async function topFinding({ index }: TestIndex) {
  const [top] = await index.json<any[]>("findings");
  return top;
}

describe("the description of a fault", () => {
  it("gives the same top finding as its YAML", async () => {
    const [ofText, ofYaml] = await Promise.all([printed, whole].map(topFinding));
    const essence = ({ severity, status, chain: [cause] }: any) => [severity, status, cause.signal, cause.object];
    expect(essence(ofText)).toEqual(essence(ofYaml));
    expect(ofText.title).toMatch(/memory/);
  });

  it("is cited by its own lines", async () => {
    const cited = (await topFinding(printed)).chain
      .flatMap(({ evidence }: any) => evidence)
      .filter(({ path }: any) => path === "terminal.txt");
    const lines = `${DESCRIBED}\n${LINE}`.split("\n");
    expect(cited.map(({ text }: any) => text)).toContainEqual(expect.stringContaining("OOMKilled"));
    for (const { line, text } of cited) expect(lines[line - 1]).toContain(text);
  });

  it("is whole as it is", async () => {
    const pods = printed.snapshot.ofKind("", "Pod");
    expect(await printed.snapshot.whole(pods)).toEqual(pods);
    expect(pods.map(({ partial }) => partial)).toEqual(["described", "described", "described"]);
  });
});

it("gives a log to the workload that it is saved under, and to a pod if only one fits", () => {
  const owners = printed.snapshot.sources.map(
    ({ path, namespace, workload, pod, container, run, lines }) =>
      `${path}: ${[namespace, workload?.name, pod, container, run, lines].join()}`,
  );
  expect(owners).toEqual([
    "logs/cache.previous.log: shop,cache,cache-6c9d7b5f4-x2x7k,redis,previous,2",
    "logs/web-6c9d7b5f4-ccccc_app.log: shop,,web-6c9d7b5f4-ccccc,app,current,1",
    "logs/web.proxy.log: shop,web,,proxy,current,1",
    "terminal.txt: shop,cache,cache-6c9d7b5f4-x2x7k,redis,current,1",
  ]);
  expect(printed.snapshot.manifest.assumptions).toContainEqual(expect.stringContaining("one character on each line"));
});

it("knows an empty list from one that was not collected", () => {
  for (const { snapshot } of [printed, whole]) {
    expect(listingOf(snapshot.dataFiles, "Secret", "shop")?.text).toMatch(/get secrets|items: \[\]/);
    expect(listingOf(snapshot.dataFiles, "ConfigMap", "shop")).toBeNull();
  }
});

it("keeps the order of events that have no time", async () => {
  const reasons = ["Zeta", "Alpha", "Mu", "Beta"];
  const rows = reasons.map((reason, at) => `${9 - at}m  Normal  ${reason}  pod/${reason.toLowerCase()}  It happened\n`);
  const built = await indexFiles({ "events.txt": `LAST SEEN  TYPE  REASON  OBJECT  MESSAGE\n${rows.join("")}` });
  expect(built.snapshot.events.map(({ reason, first }) => [reason, first])).toEqual(
    reasons.map((reason) => [reason, null]),
  );
  expect(built.snapshot.collectedAt).toBeNull();
  await built.dispose();
});

it("does not blame a probe for a port's name, which a description leaves out", async () => {
  const cluster = new Scenario({ collectedAt: 3600 });
  const pod = cluster.pod("shop", "cart-0", { node: "worker-0" });
  pod.container("app").unready(60);
  pod.warning(60, "Unhealthy", "Readiness probe failed: dial tcp 10.1.0.2:8080: connect: connection refused", {
    count: 300,
    last: 3590,
  });
  const probed = (port: string) =>
    cluster
      .described(["Pod"])
      .replace(/Port: +<none>/, `Port:  8080/TCP\n    Readiness:  tcp-socket :${port} delay=0s timeout=1s period=10s`);
  const titles = [];
  for (const port of ["web", "9090"]) {
    const built = await indexFiles({ "pasted.txt": probed(port) });
    titles.push((await topFinding(built)).title);
    await built.dispose();
  }
  expect(titles).toEqual([expect.not.stringContaining("has only port"), expect.stringContaining("has only port 8080")]);
});
