import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { type Files, under } from "../archive/testing/pack";
import { json, linesOf, opened } from "./testing/uploads";

const LOGS = "namespaces/shop/pods/cart/app/app/logs";
const KUBELET = "host_service_logs/masters/kubelet_service.log";

async function timesOf(files: Files, options = {}) {
  return (await linesOf(await opened(files, options))).map((line) => line.time);
}

describe("sparse objects", { timeout: 30_000 }, () => {
  it("keeps them all", async () => {
    const object = (apiVersion: string, kind: string, name: string, rest = {}) =>
      json({ apiVersion, kind, metadata: { name, uid: name }, ...rest });
    const addresses = ["10.0.0.1", "fd00::1"].map((address) => ({ type: "InternalIP", address }));
    const { manifest, snapshot } = await opened(
      under("cluster-scoped-resources/any", {
        "routes.yaml": "---\napiVersion: route.openshift.io/v1\nitems: null\nkind: RouteList\n",
        "a.yaml": object("config.openshift.io/v1", "ClusterOperator", "bare", { status: { conditions: null } }),
        "b.yaml": object("v1", "Pod", "pending", { status: { phase: "Pending" } }),
        "c.yaml": object("v1", "Event", "wordless", { firstTimestamp: null }),
        "d.yaml": object("v1", "Node", "dual", { status: { addresses } }),
        "e.yaml": object("example.com/v1", "Widget", "undefined-by-any-crd"),
      }),
    );
    expect(manifest).toMatchObject({ counts: { operators: 1, pods: 1, events: 1, nodes: 1 }, problems: [] });
    expect(snapshot.ofKind("example.com", "Widget")).toHaveLength(1);
    expect(addresses.map(({ address }) => snapshot.resolveNode(address))).toEqual(["dual", "dual"]);
  });
});

describe("logs", { timeout: 30_000 }, () => {
  it("puts rotated logs in order, with no line twice", async () => {
    const cri = (n: number) => `2025-03-04T09:00:0${n}.000000000+00:00 stdout F line ${n}\n`;
    const built = await opened(
      under(LOGS, {
        "current.log": "2025-03-04T09:00:04.000000000Z line 4\n2025-03-04T09:00:05.000000000Z line 5\n",
        "previous.log": "",
        "rotated/0.log.20250304-090004": cri(3) + cri(4),
        "rotated/0.log.20250304-090002.gz": gzipSync(cri(1) + cri(2)),
        "rotated/0.log.20250304-090002": cri(1) + cri(2),
      }),
    );
    expect((await linesOf(built)).map((line) => line.text.slice(-1)).join("")).toBe("12345");
    expect(built.manifest).toMatchObject({ problems: [], counts: { logLines: 5 } });
  });

  it("keeps awkward lines, and lists binaries as files alone", async () => {
    const long = "x".repeat(10e6);
    const pieces = [
      `2025-03-04T09:00:01Z ${long}\n`,
      "2025-03-04T09:00:02Z caf\xe9 \0\n",
      "2025-03-04T09:00:03Z \x1b[31mred\x1b[0m",
    ];
    const binary = Buffer.from(Array.from({ length: 999 }, (_, i) => (i * 7) % 256));
    const built = await opened({
      [`${LOGS}/current.log`]: Buffer.from(pieces.join(""), "latin1"),
      "network_logs/ovn.db": binary,
    });
    const texts = (await linesOf(built)).map((line) => line.text.slice(21));
    expect([texts[0] === long, ...texts.slice(1)]).toEqual([true, expect.stringMatching(/^caf\ufffd[^\0]*$/), "red"]);
    expect(
      await built.index.database.all(`SELECT path FROM ${built.index.table("files")} WHERE content = 'binary'`),
    ).toEqual([{ path: "network_logs/ovn.db" }]);
  });

  it("names an object's size as the reason that nothing was read, and masks a file that is a password", async () => {
    const huge = `apiVersion: v1\nkind: Pod\nmetadata:\n  name: p\n  annotations:\n    a: ${"word ".repeat(3.5e6)}\n`;
    await expect(opened({ "pod.yaml": huge })).rejects.toThrow("is over 16 MB");
    const { manifest, index } = await opened({ "auth/kubeadmin-password": "Ab1Cd-Ef2Gh", "a.log": "ERROR no\n" });
    expect(manifest.secrets).toMatchObject([{ path: "auth/kubeadmin-password", kind: "password" }]);
    expect(await index.database.all(`SELECT text FROM '${index.dir}/documents/*.parquet'`)).toEqual([
      { text: "REDACTED" },
    ]);
  });

  it("infers a level from the wording, and marks it", async () => {
    const messages = ["all is well", "request failed", "panic: nil map", "W0304 09:00:03.000000 1 a.go:1] stated"];
    const lines = await linesOf(
      await opened({
        [`${LOGS}/current.log`]: messages.map((text, i) => `2025-03-04T09:00:0${i}Z ${text}\n`).join(""),
      }),
    );
    expect(lines.map(({ level, inferred }) => `${level} ${inferred}`)).toEqual([
      "info true",
      "error true",
      "fatal true",
      "warning false",
    ]);
  });

  it("takes a pasted table for objects, not for log lines", async () => {
    const built = await opened({
      "pods.txt": "$ oc get pods\nNAME   READY   STATUS             RESTARTS\ncart   0/1     CrashLoopBackOff   7\n",
    });
    expect(built.snapshot.resources).toMatchObject([{ name: "cart", columns: { STATUS: "CrashLoopBackOff" } }]);
    expect(built.manifest.counts).toMatchObject({ pods: 1, logLines: 0 });
  });

  it("finds the node of a pod that only its events name", async () => {
    const involvedObject = { kind: "Pod", namespace: "shop", name: "cart" };
    const event = {
      apiVersion: "v1",
      kind: "Event",
      metadata: { name: "e" },
      involvedObject,
      source: { component: "kubelet", host: "w-1" },
    };
    const items = [event, { apiVersion: "v1", kind: "Node", metadata: { name: "w-1" } }];
    const built = await opened({ "all.json": json({ items }), [`${LOGS}/current.log`]: "2025-03-04T09:00:00Z up\n" });
    expect(await linesOf(built)).toMatchObject([{ node: "w-1" }]);
  });

  it("gives a host's early localhost lines to it, but not to one of several", async () => {
    const journal = (...hosts: string[]) =>
      hosts.map((host, i) => `2025-03-04T09:00:0${i}+00:00 ${host} systemd[1]: line\n`).join("");
    const nodesOf = async (text: string) =>
      (await linesOf(await opened({ "journal.txt": text }))).map((line) => line.node);
    expect(await nodesOf(journal("localhost", "a"))).toEqual(["a", "a"]);
    expect(await nodesOf(journal("localhost.localdomain", "a", "b"))).toEqual([null, "a", "b"]);
  });
});

describe("times", { timeout: 30_000 }, () => {
  const journal = (...stamps: string[]) => stamps.map((stamp) => `${stamp} m-0 hyperkube[1]: line\n`).join("");

  it("crosses New Year by a timestamp file in local time", async () => {
    const files = {
      timestamp: "2020-12-31 19:30:00.5 -0500 EST m=+1\n",
      [KUBELET]: journal("Dec 31 23:59:59", "Jan 01 00:00:01"),
    };
    const built = await opened(files);
    expect((await linesOf(built)).map((line) => line.time)).toEqual(["2020-12-31T23:59:59Z", "2021-01-01T00:00:01Z"]);
    expect(built.manifest.collectedAt).toBe("2021-01-01T00:30:00.500Z");
  });

  it("puts 29 February in a leap year", async () => {
    expect(
      await timesOf({ timestamp: "2025-01-10 00:00:00 +0000 UTC\n", [KUBELET]: journal("Feb 29 12:00:00") }),
    ).toEqual(["2024-02-29T12:00:00Z"]);
  });

  it("orders lines of mixed offsets by their instant", async () => {
    expect(
      await timesOf({
        [`${LOGS}/current.log`]: "2025-03-04T09:00:00-01:00 later\n2025-03-04T11:00:00+05:30 earlier\n",
      }),
    ).toEqual(["2025-03-04T05:30:00Z", "2025-03-04T10:00:00Z"]);
  });

  it("takes a server's zone from its journal's header", async () => {
    const header = "-- Logs begin at Mon 2018-09-17 08:00:00 EDT, end at Mon 2018-09-17 12:00:00 EDT. --\n";
    expect(await timesOf({ "node.txt": header + journal("Sep 17 11:20:38") })).toEqual(["2018-09-17T15:20:38Z"]);
  });

  it("says that it assumed UTC, and takes a correction", async () => {
    const files = { "log-bundle-20190416200000/bootstrap/journals/kubelet.log": journal("Apr 16 19:00:00") };
    expect((await opened(files)).manifest.assumptions).toEqual([expect.stringContaining("UTC is assumed")]);
    expect(await timesOf(files, { zones: [{ path: "", offsetMinutes: 120 }] })).toEqual(["2019-04-16T17:00:00Z"]);
  });

  it("gives no time, and says so, when nothing states a year", async () => {
    const built = await opened({ "node.txt": journal("Sep 17 11:20:38") });
    expect(await linesOf(built)).toMatchObject([{ time: null, node: "m-0" }]);
    expect(built.manifest.assumptions).toEqual([expect.stringContaining("no year")]);
  });

  it("keeps a journal that was fetched days after the gather in the gather's year", async () => {
    expect(
      await timesOf({ "mg/timestamp": "2025-03-04 10:00:00 +0000 UTC\n", "worker.txt": journal("Mar 09 08:00:00") }),
    ).toEqual(["2025-03-09T08:00:00Z"]);
  });

  it("does not take an interrupted gather's start for its end", async () => {
    const pod = json({
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: "p", creationTimestamp: "2025-03-04T12:00:00Z" },
    });
    const { manifest } = await opened({
      timestamp: "2025-03-04 10:00:00 +0000 UTC\n",
      "namespaces/n/pods/p/p.yaml": pod,
    });
    expect(manifest).toMatchObject({ collectedAt: "2025-03-04T12:00:00Z", collectedAtBasis: "inferred" });
  });

  it.each([
    ["2025-03-04T12:05:00Z", "2025-03-04T12:05:00Z"],
    ["2027-01-01T00:00:00Z", "2025-03-04T12:00:00Z"],
  ])("with events of March 2025 and an object created at %s, infers collection at %s", async (created, collectedAt) => {
    const object = (kind: string, creationTimestamp: string, rest = {}) =>
      json({ apiVersion: "v1", kind, metadata: { name: "a", namespace: "n", creationTimestamp }, ...rest });
    const { manifest } = await opened({
      "event.json": object("Event", "2025-03-04T11:00:00Z", { lastTimestamp: "2025-03-04T12:00:00Z" }),
      "map.json": object("ConfigMap", created),
    });
    expect(manifest.collectedAt).toBe(collectedAt);
  });

  it("does not depend on the zone of the machine that indexes", async () => {
    const before = process.env.TZ;
    process.env.TZ = "Pacific/Auckland";
    const files = { timestamp: "2025-03-04 10:00:00 +0000 UTC\n", [KUBELET]: journal("Mar 04 09:00:00") };
    const times = await timesOf(files).finally(() =>
      before === undefined ? delete process.env.TZ : Object.assign(process.env, { TZ: before }),
    );
    expect(times).toEqual(["2025-03-04T09:00:00Z"]);
  });
});
