import fc from "fast-check";
import { dump } from "js-yaml";
import { describe, expect, it } from "vitest";
import { parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { parseObject } from "../../parse/object-text";
import { ocYaml } from "../../parse/yaml/testing/oc-yaml";
import { LARGEST_SEGMENT } from "./segment-writer";
import { event, kindless, list, pod } from "./testing/objects";
import { readDocument } from "./testing/read-document";

const pods = [pod("a"), pod("b"), pod("c")];
const pretty = (value: unknown) => `${JSON.stringify(value, null, 4)}\n`;
const minified = (value: unknown) => JSON.stringify(value);
const WRITERS = { yaml: (value: unknown) => ocYaml(value), pretty, minified };
const essence = (text: string) =>
  readDocument(text).resources.map(({ origin, stored, body, ...rest }) => ({ ...rest, status: body.status }));

const FORMS: Record<string, string> = {
  "a YAML list": `---\n${ocYaml(list(pods))}`,
  "indented JSON": pretty(list(pods)),
  "minified JSON": minified(list(pods)),
  "YAML with indented dashes": dump(list(pods), { noRefs: true }),
  "YAML in flow style": dump(list(pods), { flowLevel: 0, noRefs: true }),
  "YAML whose items are in flow style": dump(list(pods), { flowLevel: 1, noRefs: true }),
  "YAML pasted with an indent": ocYaml(list(pods)).replace(/^(?=.)/gm, "    "),
  "YAML with comments": `# saved on Friday\n${ocYaml(list(pods)).replaceAll("\n- ", "\n# next\n\n- ")}`,
  "YAML with no final newline": `---\n${ocYaml(list(pods))}`.trimEnd(),
  "anchors shared between items": dump(list(pods.map((item) => ({ ...item, spec: pods[0]!.spec })))),
  "several documents": pods.map((item) => `---\n${ocYaml(item)}...\n`).join(""),
  "documents appended with no marker": pods.map((item) => ocYaml(item)).join(""),
  "lists appended with no marker": pods.map((item) => ocYaml(list([item]))).join(""),
  "JSON documents between markers": pods.map((item) => `---\n${pretty(item)}`).join(""),
  "a JSON value a line": pods.map(minified).join("\n"),
  "YAML in a Markdown fence": `\`\`\`yaml\n${ocYaml(list(pods))}\`\`\`\n`,
  "JSON in a Markdown fence": `\`\`\`json\n${pretty(list(pods))}\`\`\`\n`,
  "a bare YAML sequence": ocYaml(pods),
  "a bare JSON array": pretty(pods),
  "a list inside a list": ocYaml(list([list(pods.slice(0, 2)), pods[2]!])),
  "items with no kind, before the list's": ocYaml(list(pods.map(kindless), "PodList")),
  "items with no kind, after the list's": pretty({ kind: "PodList", apiVersion: "v1", items: pods.map(kindless) }),
  "items with no kind anywhere": minified({ items: pods.map(kindless) }),
  "output after a prompt and a warning": `$ oc get pods -o yaml\nWarning: this is deprecated\n${ocYaml(list(pods))}`,
};

describe.each(Object.entries(FORMS))("%s", (_, text) => {
  const read = readDocument(text);

  it("gives the same objects, and no problem", () => {
    expect(essence(text).map(({ name }) => name)).toEqual(["a", "b", "c"]);
    expect(essence(text)).toEqual(essence(ocYaml(list(pods))));
    expect(read.problems).toEqual([]);
  });

  it("is kept whole in numbered segments", () => {
    expect(read.text).toBe(text);
    let before = "";
    read.segments.forEach((segment, index) => {
      const endLine = (before + segment.text.slice(0, -1)).split("\n").length;
      expect(segment).toMatchObject({ segment: index, line: before.split("\n").length, endLine });
      before += segment.text;
    });
  });

  it("gives evidence that is part of the line it names", () => {
    for (const { origin, name } of read.resources) {
      const evidence = evidenceAt(origin, ["status", "containerStatuses", 0, "restartCount"], "restartCount");
      expect(evidence.text, name).toContain("restartCount");
      expect(text.split("\n")[evidence.line - 1]).toContain(evidence.text);
    }
  });

  it("reads the same in any chunks, and with CRLF", () => {
    const long = `${" ".repeat(8200)}\n${text}`;
    for (const content of [text, long]) {
      const expected = readDocument(content);
      for (const size of [1, 7, 501]) {
        expect(readDocument(content, { chunkBytes: size })).toEqual(expected);
        expect(readDocument(content.replaceAll("\n", "\r\n"), { sizes: { blockBytes: size } })).toEqual(expected);
      }
    }
  });
});

describe.each(Object.entries(WRITERS))("records from %s", (_, write) => {
  it("hold what analysis reads, and no bulk", () => {
    const { resources, segments } = readDocument(write(list([pod("a")])));
    expect(resources).toMatchObject([
      {
        group: "",
        kind: "Pod",
        namespace: "shop",
        uid: "uid-a",
        resourceVersion: 41,
        created: parseTime("2024-03-01T10:00:00Z"),
        labels: { app: "till" },
        owners: [{ kind: "ReplicaSet", name: "till-5d9", uid: "uid-set" }],
        node: "worker-0",
        columns: { READY: "1/1", STATUS: "Running", RESTARTS: "2" },
      },
    ]);
    const [{ body, origin, stored }] = resources as [(typeof resources)[0]];
    expect(body.spec).toEqual({ nodeName: "worker-0", containers: [{ name: "till", image: "example.com/till:1" }] });
    expect(JSON.stringify([body, origin])).not.toContain("fieldsV1");
    expect(parseObject(segments[stored.segment]!.text)).toEqual(pod("a"));
  });

  it("keep a light body of any kind, without its bulk", () => {
    const map = {
      apiVersion: "v1",
      data: { a: "kind: Pod\nname: x\n", b: "=" },
      kind: "ConfigMap",
      metadata: { name: "settings" },
    };
    const [resource] = readDocument(write(map)).resources;
    expect(resource).toMatchObject({ kind: "ConfigMap", columns: { DATA: "2" } });
    expect(resource!.body.data).toEqual({ a: null, b: null });
    expect(resource!.origin.text).toMatch(/"?name"?: ?"?settings"?/);
  });

  it("read events of both APIs alike", () => {
    const { involvedObject, message, source, firstTimestamp, lastTimestamp, count, ...rest } = event("e");
    const newer = {
      ...rest,
      apiVersion: "events.k8s.io/v1",
      regarding: involvedObject,
      note: message,
      deprecatedSource: source,
      deprecatedFirstTimestamp: firstTimestamp,
      deprecatedLastTimestamp: lastTimestamp,
      deprecatedCount: count,
    };
    const { events, resources } = readDocument(write(list([event("e"), newer])));
    const expected = {
      uid: "uid-e",
      object: { kind: "Pod", namespace: "shop", name: "a" },
      container: "till",
      node: "worker-0",
      reporter: "kubelet",
      message,
      count: 7,
      first: parseTime(firstTimestamp),
      last: parseTime(lastTimestamp),
    };
    expect(events).toMatchObject([expected, expected]);
    expect(evidenceAt(events[1]!.origin).text).toMatch(/^\s*"?note"?: ?"?Back-off restarting failed container"?$/);
    expect(resources).toEqual([]);
  });

  it("take an event's times from its series, or failing all else its creation", () => {
    const bare = { firstTimestamp: null, lastTimestamp: null, count: undefined, reason: undefined, type: undefined };
    const series = {
      ...bare,
      eventTime: "2024-03-01T09:00:00.000123Z",
      series: { count: 3, lastObservedTime: "2024-03-01T09:30:00.000001Z" },
    };
    const created = parseTime("2024-03-01T10:00:02Z");
    expect(readDocument(write(list([event("a", bare), event("b", series)]))).events).toMatchObject([
      { first: created, last: created, count: 1, reason: null, type: null },
      { first: parseTime(series.eventTime), last: parseTime(series.series.lastObservedTime), count: 3 },
    ]);
  });

  it("read the reduced events of Insights", () => {
    const item = {
      namespace: "shop",
      lastTimestamp: "2024-03-01T10:05:00Z",
      reason: "Pulled",
      message: "done",
      type: "Normal",
    };
    expect(readDocument(write({ items: [item] })).events).toMatchObject([
      {
        uid: null,
        object: null,
        namespace: "shop",
        reason: "Pulled",
        first: null,
        last: parseTime(item.lastTimestamp),
      },
    ]);
  });

  it("take a missing type from the list, the shape or the placement", () => {
    const thing = { metadata: { name: "x", uid: "1" } };
    const placement = { resource: { group: "config.openshift.io", plural: "proxies" } };
    const typeOf = (value: object, options = {}) =>
      readDocument(write(value), options).resources.map(({ group, kind }) => `${group}/${kind}`);
    expect(typeOf({ ...list([thing], "WidgetList"), apiVersion: "example.com/v1" })).toEqual(["example.com/Widget"]);
    expect(typeOf(thing, { placement })).toEqual(["config.openshift.io/Proxy"]);
    expect(typeOf(kindless(pod("a")), { placement })).toEqual(["/Pod"]);
    expect(typeOf([thing], { path: "dump/storage-classes.json" })).toEqual(["storage.k8s.io/StorageClass"]);
    expect(readDocument(write(thing)).problems[0]?.reason).toContain("Nothing tells the kind of the object at line 1");
  });

  it.each([
    list(null),
    list([]),
    { apiVersion: "v1", kind: "Status", metadata: {}, status: "Success" },
    [{ kind: "APIResourceList", groupVersion: "v1", resources: [{ name: "pods", kind: "Pod" }] }],
    { apiVersion: "authorization.k8s.io/v1", kind: "SelfSubjectRulesReview", metadata: { name: "me" } },
    { apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration", maxPods: 250 },
    { rules: [{ name: "x" }], items: [1, { apiVersion: "v1", kind: "Node", name: "a reference" }] },
  ])("are none, and no problem, for %j", (value) => {
    const read = readDocument(write(value), { placement: { role: "resources" } });
    expect(read).toMatchObject({ resources: [], events: [], problems: [], text: write(value) });
  });

  it("ignore __proto__ keys", () => {
    const hostile = JSON.parse('{"__proto__": {"phase": "Failed"}, "constructor": "x"}');
    const [resource] = readDocument(write({ ...pod("a"), status: hostile })).resources;
    expect(resource!.body.status).toEqual({ constructor: "x" });
    expect(Object.getPrototypeOf(resource!.body.status)).toBe(Object.prototype);
  });

  it("hold no value of a Secret that does not name its kind", () => {
    const secret = { data: { dsn: "c2VzYW1l" }, metadata: { name: "db" } };
    for (const text of [write(list([secret], "SecretList")), write({ ...secret, type: "Opaque" })]) {
      const read = readDocument(text);
      expect(read.text).toBe(text.replace("c2VzYW1l", "REDACTED"));
      expect(read).toMatchObject({ resources: [{ kind: "Secret" }], secrets: [{ kind: "Secret value" }] });
    }
  });
});

describe.each(Object.entries(WRITERS))("damaged %s", (format, write) => {
  const text = write(list(pods));
  const whole = readDocument(text);
  const ends = whole.resources.map(
    ({ stored }) =>
      whole.segments
        .slice(0, stored.segment + 1)
        .map((s) => s.text)
        .join("").length,
  );

  it("keeps the whole items wherever it is cut, and says so", () => {
    for (let cut = ends[0]!; cut <= ends[2]!; cut += cut > ends[1]! - 30 && cut < ends[1]! + 30 ? 1 : 13) {
      const read = readDocument(text.slice(0, cut));
      expect(
        read.resources.map(({ name }) => name),
        `cut at ${cut}`,
      ).toEqual(["a", "b", "c"].filter((_, index) => ends[index]! <= cut));
      expect(read.problems).toMatchObject([{ outcome: "cut-short" }]);
      expect(read.text).toBe(text.slice(0, cut));
    }
  });

  it.each([
    "\0".repeat(500),
    "\x01\x02\ufffd}{",
    "error: http2: client connection lost\n",
    "Connection to host closed.\n",
  ])("keeps everything before %j, and says so", (garbage) => {
    for (const [start, count] of [
      [text, 3],
      [write(pod("a")), 1],
    ] as const) {
      const read = readDocument(start + garbage);
      expect(read.resources).toHaveLength(count);
      expect(read.problems).toMatchObject([
        { outcome: "salvaged", reason: expect.stringContaining("neither YAML nor JSON") },
      ]);
    }
  });

  it("loses only the item that is broken", () => {
    const read = readDocument(text.replace("uid-b", format === "yaml" ? "[uid-b" : 'uid"b"'));
    expect(read.resources.map(({ name }) => name)).toEqual(["a", "c"]);
    expect(read.problems[0]?.reason).toMatch(/^The object at line \d+ could not be parsed: .* 2 objects were kept\.$/);
  });

  it("masks a Secret that is cut before its kind", () => {
    const secrets = write(
      list([{ apiVersion: "v1", data: { dsn: "c2VzYW1l" }, kind: "Secret", metadata: { name: "db" } }]),
    );
    for (const extra of [6, 9, 10])
      expect(readDocument(secrets.slice(0, secrets.indexOf("c2VzYW1l") + extra)).text).not.toContain("c2Vz");
  });

  it("keeps an oversized item as text, and reads on", () => {
    const content = write(list([pod("a"), pod("b", { message: "word ".repeat(20_000) }), pod("c")]));
    const read = readDocument(content, { sizes: { blockBytes: 1000, largestObject: 20_000 } });
    expect(read.resources.map(({ name }) => name)).toEqual(["a", "c"]);
    expect(read.text).toBe(content);
    expect(read.problems[0]?.reason).toContain("kept as text only");
  });
});

describe("other files", () => {
  it.each([
    'Error from server (Forbidden): pods is forbidden: User "x" cannot list\n',
    'error: the server doesn\'t have a resource type "machines"\n',
    "The connection to the server api:6443 was refused\n",
    minified({ kind: "Status", apiVersion: "v1", status: "Failure", message: "the server is unable to answer" }),
  ])("lists %j in place of objects", (text) => {
    expect(readDocument(text).problems).toMatchObject([
      { outcome: "skipped", reason: expect.stringContaining("server") },
    ]);
  });

  it("lists nothing for a template that was never meant to be parsed", () => {
    expect(readDocument("{{- if .Values.on }}\nreplicas: {{ .Values.count }}\n{{- end }}\n").problems).toEqual([]);
  });

  it("lets a whole copy win over one that the collector did not finish", () => {
    const read = readDocument(`---\n${ocYaml(pod("a"))}`.replace(/ning\n.*\n$/, ""));
    expect(read).toMatchObject({
      resources: [{ name: "a", resourceVersion: null }],
      problems: [{ outcome: "cut-short" }],
    });
  });

  it("notices a pod that was cut between two lines", () => {
    const text = ocYaml(pod("a"));
    expect(readDocument(text.slice(0, text.indexOf("\nstatus:") + 1)).problems).toMatchObject([
      { outcome: "cut-short" },
    ]);
  });

  it("reads YAML that was copied from a web page", () => {
    const text = ocYaml(list(pods));
    expect(readDocument(text.replaceAll(" ", "\xa0"))).toEqual(readDocument(text));
  });

  it("refuses aliases that expand without bound", () => {
    const levels = Array.from(
      { length: 12 },
      (_, n) => `  l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`).join(", ")}]\n`,
    );
    const read = readDocument(
      `apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nstatus:\n  l0: &l0 x\n${levels.join("")}`,
    );
    expect(read.problems[0]?.reason).toContain("aliases expand to too much data");
  });

  it.each([
    ["plain", "😀 a line of text\n".repeat(40_000)],
    ["yaml", `rules:\n${"- some: rule\n".repeat(50_000)}`],
    ["json", minified({ data: "😀".repeat(300_000) })],
  ] as const)("cuts long %s text into bounded segments", (format, text) => {
    const read = readDocument(text, { format });
    expect(read.text === text).toBe(true);
    expect(
      read.segments.every((segment) => segment.text.length <= LARGEST_SEGMENT && segment.text.isWellFormed()),
    ).toBe(true);
    expect(read.segments.length).toBeLessThan(5);
  });

  it.each([ocYaml, (value: unknown) => JSON.stringify(value, null, 4)])(
    "loses no item wherever a block ends",
    (write) => {
      const text = write(list(Array.from({ length: 40 }, (_, index) => event(`e${index}`))));
      for (let blockBytes = 9000; blockBytes < 9900; blockBytes += 3) {
        const { events, problems } = readDocument(text, { sizes: { blockBytes } });
        expect([events.length, problems], `blocks of ${blockBytes}`).toEqual([40, []]);
      }
    },
  );

  it("survives any mutation with every line in place, whatever the block size", () => {
    const inserts = fc.constantFrom(
      "",
      "\0",
      "\n",
      "\n- ",
      "\n---\n",
      "items:\n",
      "kind: List\n",
      '"items":[',
      "&a ",
      "*a",
      "\t",
      ..."{}[]\",:\\'|#-",
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(40), inserts), { minLength: 1, maxLength: 6 });
    const sources = [...Object.values(FORMS), ocYaml(list([event("a"), event("b")]))];
    fc.assert(
      fc.property(
        fc.constantFrom(...sources),
        edits,
        fc.integer({ min: 20, max: 900 }),
        (source, changes, blockBytes) => {
          const text = changes.reduce(
            (all, [at, drop, add]) => all.slice(0, at % all.length) + add + all.slice((at % all.length) + drop),
            source.repeat(3),
          );
          const read = readDocument(text);
          expect(read.text.split("\n").length).toBe(text.split("\n").length);
          expect(JSON.stringify(readDocument(text, { sizes: { blockBytes } }))).toBe(JSON.stringify(read));
          for (const { origin } of [...read.resources, ...read.events]) evidenceAt(origin, ["status", "phase"], "Run");
        },
      ),
      { seed: 5, numRuns: 300 },
    );
  });
});
