import { describe, expect, it } from "vitest";
import { json, linesOf, opened, timelineOf } from "./testing/uploads";

describe("logs fetched by hand", { timeout: 30_000 }, () => {
  const at = "2025-03-04T09:00:00Z";
  const pod = {
    metadata: { name: "cart-0", namespace: "shop" },
    spec: { nodeName: "w-0", containers: [{ name: "app" }] },
  };
  const pods = json({ apiVersion: "v1", items: [pod], kind: "List" });

  it.each([
    ["all.txt", `[pod/cart-0/app] ${at} boom\n`],
    ["var/log/pods/shop_cart-0_1234/app/0.log", `${at} stderr F boom\n`],
    [`cart-0_shop_app-${"a".repeat(64)}.log`, `${at} stderr F boom\n`],
    ["logs/cart-0/app.log", `${at} boom\n`],
  ])("%s belongs to its container", async (path, text) => {
    expect(await linesOf(await opened({ [path]: text, "pods.json": pods }))).toMatchObject([
      { time: at, node: "w-0", namespace: "shop", pod: "cart-0", container: "app" },
    ]);
  });

  it("knows a pod, and an installer's node, from a file's name alone", async () => {
    const names = ["installer-7-retry-1-m-0.example.com.log", "sdn-w5qbf-previous.log", "support-notes.log"];
    const { index } = await opened(Object.fromEntries(names.map((name) => [name, `${at} boom\n`])));
    expect(index.sources).toMatchObject([
      { kind: "container", pod: "installer-7-retry-1-m-0.example.com", node: "m-0.example.com" },
      { kind: "container", pod: "sdn-w5qbf", run: "previous", node: null },
      { kind: "log", pod: null },
    ]);
  });

  it.each([
    ["crash.log", "panic: nil map\n", "log"],
    ["dns.log", "[ERROR] plugin/errors: i/o timeout\n", "log"],
    ["console.txt", "FATAL Bootstrap failed to complete\n", "installer"],
    ["describe.txt", "Name:         cart-0\n", "text"],
    ["pasted.txt", "NAME\tSTATUS\n", "text"],
  ])("opens %s alone, though it has no times", async (path, text, kind) => {
    expect(await linesOf(await opened({ [path]: text }))).toMatchObject([{ kind, time: null, text: text.trim() }]);
  });

  it("reads journalctl -o json", async () => {
    const entry = { __REALTIME_TIMESTAMP: "1741078800000000", _HOSTNAME: "w-0", PRIORITY: "3", UNIT: "crio.service" };
    const lines = [
      { ...entry, MESSAGE: "plain" },
      { ...entry, MESSAGE: [...Buffer.from("\x1b[1mbold")] },
    ].map((line) => JSON.stringify(line));
    expect(await linesOf(await opened({ "journal.json": `${lines.join("\n")}\n{"cut` }))).toMatchObject([
      { time: at, node: "w-0", level: "error", line: 1, text: `${at} w-0 crio: plain` },
      { line: 2, text: `${at} w-0 crio: bold` },
      { line: 3, text: '{"cut' },
    ]);
  });

  it("joins the chunks of Docker's json-file, so that a secret across them is masked", async () => {
    const chunk = (log: string) => `${JSON.stringify({ log, stream: "stderr", time: at })}\n`;
    const built = await opened({ "a-json.log": chunk("login pass") + chunk("word=hunter2 ok\n") + chunk("cut") });
    expect((await linesOf(built)).map(({ line, text }) => [line, JSON.parse(text).log])).toEqual([
      [1, "login password=REDACTED ok\n"],
      [3, "cut"],
    ]);
  });
});

describe("log bundles with no objects", { timeout: 30_000 }, () => {
  const header = "-- Logs begin at Tue 2019-04-16 19:00:00 UTC, end at Tue 2019-04-16 19:30:00 UTC. --\n";
  const journal = (host: string) =>
    `${header}Apr 16 19:14:20 ${host} hyperkube[1]: E0416 19:14:20.000000 1 kubelet.go:1] Container runtime network not ready: NetworkPluginNotReady\n`;
  const bundle = (hosts: string[]) =>
    Object.fromEntries(
      hosts.flatMap((host, i) => [
        [`control-plane/10.0.0.${i}/journals/kubelet.log`, journal(host)],
        [`control-plane/10.0.0.${i}/network/hostname.txt`, `${host}\n`],
        ["resources/pods.json", ""],
      ]),
    );

  it.each([
    [
      ["localhost", "localhost"],
      ["10.0.0.0", "10.0.0.1"],
    ],
    [
      ["master", "master"],
      ["10.0.0.0", "10.0.0.1"],
    ],
    [
      ["m.east.example", "m.west.example"],
      ["m.east.example", "m.west.example"],
    ],
  ])("keeps hosts named %j apart, and draws a timeline from logs alone", async (hosts, nodes) => {
    const built = await opened(bundle(hosts));
    expect(built.snapshot.nodeNames).toEqual(nodes);
    expect((await linesOf(built)).map((line) => line.node).sort()).toEqual(nodes);
    for (const node of nodes) expect(JSON.stringify(await timelineOf(built))).toContain(node);
  });
});
