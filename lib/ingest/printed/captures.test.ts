import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { listingOf } from "../../model/listings";
import { formatTimeOrNull } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { SPECIMENS } from "../../parse/secrets/testing/specimens";
import { Scenario } from "../../scenario";
import { readCaptures } from "./testing/read-captures";

const pod = (name: string) =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\n  namespace: shop\n  uid: ${name}\n`;
const TABLE =
  "NAME     READY   STATUS             RESTARTS      AGE\ncart-0   0/1     CrashLoopBackOff   12 (2m ago)   3h\n";
const DESCRIBED = `Name:         cart-0
Namespace:    shop
Node:         alder/10.0.0.4
Start Time:   Tue, 04 Mar 2025 11:00:00 +0100
Status:       Running
Containers:
  app:
    Image:    cart:1
    State:    Running
      Started:  Tue, 04 Mar 2025 11:00:05 +0100
Events:
  Type     Reason     Age               From     Message
  ----     ------     ----              ----     -------
  Warning  Unhealthy  2m (x9 over 3h)   kubelet  Liveness probe failed: refused
`;
const names = (text: string | Record<string, string>) =>
  readCaptures(text).resources.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`);

describe("what a terminal showed", () => {
  it.each([
    "$ ",
    "# ",
    "",
    "+ ",
    "[ana@host ~]$ ",
    "(venv) [ana@host ~]$ ",
    "ana@Anas-MacBook-Pro ~ % ",
    "C:\\Users\\ana>",
    "PS C:\\Users\\ana> ",
    "➜  shop git:(main) ",
    "❯ ",
    "sh-4.4# ",
    "ana@host ~/shop (main)> ",
    "\x1b]0;ana@host: ~\x07\x1b[01;32mana@host\x1b[00m:\x1b[01;34m~\x1b[00m$ ",
  ])("is read after the prompt %j", (prompt) => {
    const text = `${prompt}oc get pod a -o yaml\n${pod("a")}${prompt}kubectl -n bank get pods\n${TABLE}${prompt}`;
    expect(names(text)).toEqual(["Pod shop/a", "Pod bank/cart-0"]);
    expect(readCaptures(text).problems).toEqual([]);
  });

  it.each([
    ["PuTTY's heading", `=~=~=~= PuTTY log 2025.03.04 13:00:00 =~=~=~=\n${pod("a")}`.replaceAll("\n", "\r\n")],
    [
      "the client's complaint",
      `E0304 13:00:00.123456   12345 memcache.go:287] couldn't get resource list\n${pod("a")}`,
    ],
    ["prose and a fence", `Here is the pod:\n\n\`\`\`yaml\n${pod("a")}\`\`\`\nThanks, Ana\n`],
    ["colours", pod("a").replace(/^( *)(\w+):/gm, "$1\x1b[36m$2\x1b[0m:")],
    [
      "JSON and a remark",
      `Look:\n${JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name: "a", namespace: "shop" } }, null, 2)}\nOdd.\n`,
    ],
    ["a corrected command", `$ oc get pdo\b\bod a -o yaml\n\x1b[?2004l\r${pod("a")}`],
  ])("gives its object among %s", (_, text) => {
    expect(names(text)).toEqual(["Pod shop/a"]);
    expect(readCaptures(text).problems).toEqual([]);
  });

  it("is stored whole, and its other lines are a log", () => {
    const text = `$ oc describe pod cart-0\n${DESCRIBED}$ oc logs -f cart-0 -c app -n shop -p\nNAME  AGE\nkind: Soup\n$ dig db\nno servers`;
    const { stored, logs, resources } = readCaptures(text);
    expect(stored).toBe(text);
    expect(resources).toHaveLength(1);
    const source = { kind: "container", namespace: "shop", pod: "cart-0", container: "app", run: "previous" };
    expect(logs).toEqual([
      { line: 17, text: "NAME  AGE\n", source },
      { line: 18, text: "kind: Soup\n", source },
      { line: 19, text: "$ dig db\n", source: {} },
      { line: 20, text: "no servers", source: {} },
    ]);
  });

  it.each([
    ["a log that advises a command", 'level=info msg="Run oc get pods to see more"\nTry `oc get co` first.\n'],
    ["a long log with a table in it", `${"2025-03-04T10:00:00Z waiting\n".repeat(20)}${TABLE}`],
  ])("is not %s", (_, text) => expect(readCaptures(text).formats).toEqual(["log"]));

  it("gives YAML that starts with any key, and a status that only its command names", () => {
    const storage =
      "allowVolumeExpansion: true\napiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata:\n  name: fast\n";
    const status = "status:\n  conditions:\n  - type: Degraded\n    message: no glue\n";
    const { resources } = readCaptures(`$ oc get sc fast -o yaml\n${storage}$ oc get co dns -oyaml\n${status}`);
    expect(resources).toMatchObject([
      { body: { allowVolumeExpansion: true } },
      { kind: "ClusterOperator", name: "dns", partial: "listed" },
    ]);
    expect(evidenceAt(resources[1]!.origin, ["status", "conditions", 0, "message"]).line).toBe(11);
  });

  it("lists a description that has lost its indentation, and keeps its events", () => {
    const { resources, events, problems } = readCaptures(DESCRIBED.replace(/^ +/gm, ""));
    expect(resources).toMatchObject([{ name: "cart-0", partial: "listed" }]);
    expect(events).toMatchObject([{ reason: "Unhealthy" }]);
    expect(problems).toMatchObject([{ reason: expect.stringContaining("lost its indentation") }]);
  });

  it("takes no remark for a row, even of a table with no ages", () => {
    expect(names("NAME  READY  STATUS\na     0/1    Error\nthis is what we see\n")).toEqual(["Pod null/a"]);
  });

  it.each(["", "$ oc logs a\n"])("keeps no secret that a log would lose, after %j", (command) => {
    const shown = SPECIMENS.filter(({ text, hidden }) => {
      const { stored } = readCaptures(`$ oc get pods\n${TABLE}\n${command}${text}\n`);
      return hidden.some((part) => stored.includes(part));
    });
    expect(shown.map(({ text }) => text.slice(0, 60))).toEqual([]);
  });

  it("lists a refusal, and a table of no known kind", () => {
    const refused = '$ oc get pods -n shop\nError from server (Forbidden): pods is forbidden: User "ana"\n$ \n';
    expect(readCaptures(refused).problems).toMatchObject([{ reason: expect.stringContaining("pods is forbidden") }]);
    expect(readCaptures("NAME   SIZE   AGE\nblue   3      2d\n").problems).toMatchObject([
      { reason: expect.stringContaining("Nothing tells the kind of the object at line 2") },
    ]);
  });
});

describe("a list", () => {
  const listed = (command: string, answer = "") =>
    listingOf(readCaptures(`$ oc ${command}\n${answer}$ oc version\n`).dataFiles, "Secret", "shop")?.text ?? null;

  it.each([
    ["get secrets -n shop", ""],
    ["get secret", "No resources found in shop namespace.\n"],
    ["get secrets -A", "NAMESPACE   NAME   TYPE     DATA   AGE\nbank        key    Opaque   1      2d\n"],
  ])("is whole after %s", (command, answer) => expect(listed(command, answer)).toBe(`$ oc ${command}`));

  it.each([
    ["get secrets -n bank", ""],
    ["get secrets -n shop | grep db", ""],
    ["get secrets -n shop -l app=db", ""],
    ["get secret db -n shop", ""],
    ["get secrets -n shop > secrets.txt", ""],
    ["get secrets -n shop", "Unable to connect to the server: EOF\n"],
    ["get secrets -n shop", "NAME   TYPE     DATA   AGE\nkey    Opaque   1      2d\n...\n"],
  ])("proves nothing after %s %j", (command, answer) => expect(listed(command, answer)).toBeNull());
});

describe("an object seen several times", () => {
  it("counts once, in its fullest form, in any order of files", () => {
    const whole = `${pod("cart-0")}status:\n  phase: Running\n`;
    const forms = (files: Record<string, string>) => readCaptures(files).resources.map(({ partial }) => partial);
    expect(forms({ "a.txt": TABLE, "b.txt": DESCRIBED })).toEqual(["described"]);
    expect(forms({ "b.txt": TABLE, "a.txt": DESCRIBED })).toEqual(["described"]);
    expect(forms({ "a.txt": TABLE, "b.txt": DESCRIBED, "c.yaml": whole })).toEqual([undefined]);
  });

  it("is not hidden by the manifest that made it", () => {
    const manifest = pod("cart-0").replace(/ {2}uid.*\n/, "");
    expect(readCaptures({ "a.yaml": manifest, "b.txt": DESCRIBED }).resources).toMatchObject([{ node: "alder" }]);
  });

  it("has each event once, though two of its events may read alike", () => {
    const events = `LAST SEEN   TYPE      REASON      OBJECT       MESSAGE
2m          Warning   Unhealthy   pod/cart-0   Liveness probe failed: refused
50m         Normal    NodeReady   node/alder   Node alder status is now: NodeReady
5m          Normal    NodeReady   node/alder   Node alder status is now: NodeReady
`;
    const found = readCaptures({ "a.txt": DESCRIBED, "b.txt": DESCRIBED, "c.txt": events, "d.txt": events }).events;
    expect(found.map(({ reason, count, object }) => `${reason} ${count} ${object?.namespace}`).sort()).toEqual([
      "NodeReady 1 null",
      "NodeReady 1 null",
      "Unhealthy 9 shop",
    ]);
  });

  it("takes a missing namespace from the project, the path or the rest of the upload", () => {
    expect(names(`$ oc project bank\nNow using project "bank"\n$ oc get po\n${TABLE}`)).toEqual(["Pod bank/cart-0"]);
    const others = { "a.yaml": pod("a"), "b.yaml": pod("b").replace("shop", "bank") };
    expect(names({ ...others, "bank/pods.txt": TABLE })).toContain("Pod bank/cart-0");
    expect(names({ ...others, "pods.txt": TABLE })).toContain("Pod null/cart-0");
    expect(names({ "a.yaml": pod("a"), "pods.txt": TABLE })).toContain("Pod shop/cart-0");
  });
});

describe("ages", () => {
  const times = (files: string | Record<string, string>) =>
    readCaptures(files).events.map(({ first, last }) => [first, last].map(formatTimeOrNull));

  it("count back from the latest time that the upload states", () => {
    const node = "Name:  alder\nRoles:  worker\nLease:\n  RenewTime:  Tue, 04 Mar 2025 14:00:00 +0000\n";
    expect(times({ "a.txt": DESCRIBED, "b.txt": node })).toEqual([["2025-03-04T11:00:00Z", "2025-03-04T13:58:00Z"]]);
  });

  it("put no event of the kubelet before its pod's start", () => {
    expect(times(DESCRIBED)).toEqual([["2025-03-04T10:00:00Z", "2025-03-04T12:58:00Z"]]);
  });

  it("follow a young pod's own clock", () => {
    const young = DESCRIBED.replace(/ {2}Warning.*/, "  Normal   Scheduled  62s               sched    Assigned");
    const node = "Name:  alder\nRoles:  worker\nCreationTimestamp:  Tue, 04 Mar 2025 10:03:00 +0000\n";
    expect(times({ "a.txt": young, "b.txt": node })).toEqual([["2025-03-04T10:00:00Z", "2025-03-04T10:00:00Z"]]);
  });

  it("give no time where the upload states none, and that is said", () => {
    const { events, resources, assumptions, now } = readCaptures(TABLE + DESCRIBED.slice(DESCRIBED.indexOf("Events:")));
    expect([now, resources[0]?.created, events[0]?.first, events[0]?.count]).toEqual([null, null, null, 9]);
    expect(assumptions).toEqual([expect.stringContaining("have no times")]);
  });
});

it("reads an old cluster-info dump, which has Go's field names", () => {
  const status = {
    Name: "app",
    State: { Waiting: { Reason: "CrashLoopBackOff" }, Running: null },
    LastTerminationState: { Terminated: { ExitCode: 2 } },
  };
  const item = {
    name: "a",
    namespace: "shop",
    uid: "1",
    labels: { App: "a" },
    Spec: { NodeName: "alder", Containers: [{ Name: "app" }] },
    Status: { PodIP: "10.1.0.2", ContainerStatuses: [status] },
  };
  const event = {
    name: "a.1",
    namespace: "shop",
    InvolvedObject: { Kind: "Pod", Name: "a" },
    Reason: "BackOff",
    Message: "Again",
    Count: 3,
  };
  const list = (one: object) => `${JSON.stringify({ selfLink: "/api/v1", Items: [one] }, null, 2)}\n`;
  const { resources, events } = readCaptures({ "dump.txt": list(item) + list(event) });
  expect(resources).toMatchObject([
    {
      kind: "Pod",
      name: "a",
      node: "alder",
      labels: { App: "a" },
      columns: { STATUS: "CrashLoopBackOff", IP: "10.1.0.2" },
    },
  ]);
  expect(events).toMatchObject([{ reason: "BackOff", count: 3, object: { name: "a" } }]);
  const cited = (...field: (string | number)[]) => evidenceAt(resources[0]!.origin, field).text.trim();
  expect(cited("metadata", "name")).toBe('"name": "a",');
  expect(cited("status", "containerStatuses", 0, "lastState", "terminated", "exitCode")).toBe('"ExitCode": 2');
});

describe("any capture", () => {
  const cluster = new Scenario();
  const one = cluster.pod("shop", "cart-1", { node: "alder", owner: cluster.deployment("shop", "cart") });
  one.container("app").crashLooping(60, { from: 7000, to: 7100, message: "one\nReason: two" });
  one.warning(70, "BackOff", "Back-off", { count: 4, last: 7100 });
  cluster.operator("etcd");
  const lines = [
    cluster.described(["Pod", "Node", "Deployment", "ReplicaSet", "ClusterOperator"]),
    `$ oc get pods\n${TABLE}$ oc get co | grep x\n$ oc logs a\n$ oc get events\nLAST SEEN  TYPE  REASON  OBJECT  MESSAGE`,
    `${pod("a")}{\n  "kind": "Pod"\n}\nData\n====\nkey:\n----\n__proto__:  x\n  constructor:\n\x1b[0m\b\r\n\t(`,
  ]
    .join("\n")
    .split("\n");
  const run = fc
    .tuple(fc.nat(lines.length), fc.nat(40))
    .map(([from, length]) => lines.slice(from, from + length).join("\n"));
  const piece = fc.oneof(
    run,
    fc.tuple(run, fc.nat(400)).map(([text, at]) => text.slice(at)),
    fc.string({ unit: "binary-ascii" }),
  );
  const capture = fc.array(piece, { maxLength: 8 }).map((pieces) => `$ oc describe pod a\n${pieces.join("\n")}`);

  it("is read alike in blocks of any size, keeps its lines, and cites them", () => {
    const check = (text: string, blockBytes: number) => {
      const whole = readCaptures(text);
      fc.pre(whole.formats[0] === "capture");
      const { resources, events, stored } = readCaptures(text, { blockBytes });
      expect({ resources, events, stored }).toEqual({
        resources: whole.resources,
        events: whole.events,
        stored: whole.stored,
      });
      const kept = stored.split("\n");
      expect(kept).toHaveLength(text.split("\n").length);
      for (const { origin } of [...resources, ...events].filter(({ origin }) => origin.fields))
        for (const key of ["", ...Object.keys(origin.fields!)]) {
          const { line, text: cited } = evidenceAt(origin, key.split("/"));
          expect(kept[line - 1]).toContain(cited);
        }
    };
    fc.assert(fc.property(capture, fc.integer({ min: 7, max: 300 }), check), { seed: 13, numRuns: 150 });
  });

  it.each([" ", "a", "a ", "A ", "A  ", ":", "(", "oc -", "a=b ", "/", "\n"])(
    "ends with long runs of %j in every line",
    (filler) => {
      const long = filler.repeat(20_000);
      const text = DESCRIBED.replace(/$/gm, long) + TABLE.replace(/\n$/, `${long}\n`);
      expect(readCaptures(`${DESCRIBED}${text}`).resources.length).toBeGreaterThan(0);
    },
  );
});
