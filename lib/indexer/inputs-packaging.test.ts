import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { constants, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { compressWith, hasCompressor } from "../archive/testing/compress";
import { packTar, packTarGz, packTarItems, packZip, under, writeFolder } from "../archive/testing/pack";
import { temporaryFolder } from "../archive/testing/read-all";
import { exampleFiles } from "../scenario";
import { buildIndex } from "./build-index";
import { bytesPart } from "./testing/index-files";
import { edited, essenceOf, json, linesOf, opened, parsed, renamed, type Upload } from "./testing/uploads";

const GATHER = exampleFiles("broken");
const ROOT = Object.keys(GATHER)[0]!.split("/").slice(0, 2).join("/");
const BARE = renamed(GATHER, (path) => path.slice(ROOT.length + 1));
const ITEMS = Object.entries(GATHER).map(([name, content]) => ({ name, content }));
const TAR = await packTar(GATHER);
const POD_LISTS = /core\/pods\.yaml$/;
const POD_FILES = /pods\/[^/]+\/[^/]+\.yaml$/;

let clean: ReturnType<typeof essenceOf> | undefined;

async function expectSame(upload: Upload, listed: RegExp | null = null) {
  clean ??= opened(GATHER).then(essenceOf);
  const expected = await clean;
  const built = await opened(upload);
  expect(await essenceOf(built)).toEqual(expected);
  const problems = built.manifest.problems.map((problem) => problem.path);
  if (listed) expect(problems).toContainEqual(expect.stringMatching(listed));
  else expect(problems).toEqual([]);
  return problems;
}

function same(cases: Record<string, () => Upload | Promise<Upload>>) {
  for (const [name, make] of Object.entries(cases)) it(name, async () => void (await expectSame(await make())));
}

it("finds enough in the clean gather for sameness to mean something", async () => {
  clean ??= opened(GATHER).then(essenceOf);
  const { counts, timeline, findings } = await clean;
  expect(counts).toMatchObject({ nodes: 6, operators: 11 });
  expect(Math.min(counts.pods, counts.events, counts.logLines, timeline.length)).toBeGreaterThan(15);
  expect(findings[0]!.chain.length).toBeGreaterThan(2);
});

describe("the same counts, timeline and findings from any container", () => {
  for (const tool of ["xz", "bzip2", "zstd"] as const) {
    it.skipIf(!hasCompressor(tool))(tool, () => expectSame([bytesPart("gather.zip", compressWith(tool, TAR))]));
  }
  same({
    "zip64 with backslashes": () =>
      packZip(
        renamed(GATHER, (path) => path.replaceAll("/", "\\")),
        { zip64: true },
      ),
    "gzip twice over, in several members": () =>
      gzipSync(Buffer.concat([gzipSync(TAR.subarray(0, 9999)), gzipSync(TAR.subarray(9999))])),
    "an archive inside an archive": async () => packZip({ "case/gather.tar": await packTarGz(BARE) }),
    "a folder": async () => {
      const file = await temporaryFolder();
      await writeFolder(file, GATHER);
      return [{ name: "gather", file }];
    },
    "a dropped folder's files, one part each": () =>
      ITEMS.map(({ name, content }) => bytesPart(name, Buffer.from(content))),
    "logs that are each gzipped": () =>
      renamed(
        edited(GATHER, /\.log$/, (text) => gzipSync(text)),
        (path) => path.replace(/\.log$/, ".log.gz"),
      ),
  });
});

describe("the same from any arrangement", () => {
  it("desktop litter, symbolic links and unrelated files, of which the texts are listed", async () => {
    const problems = await expectSame(
      await packTarItems([
        { name: `${ROOT}/`, type: "directory" },
        { name: `${ROOT}/latest`, type: "symlink", linkname: "namespaces" },
        ...ITEMS.flatMap((item) => [item, { name: item.name.replace(/[^/]+$/, "._$&"), content: "\0\x05\x16\x07" }]),
        { name: `__MACOSX/${ROOT}/timestamp`, content: "2031-01-01 00:00:00 +0000 UTC" },
        { name: ".DS_Store", content: "\0\0\0\x01Bud1" },
        { name: "notes.txt", content: "The upgrade failed.\nPlease call back.\n" },
        { name: "case.pdf", content: "%PDF-1.7\n\0\x01" },
        { name: "try/pod.yaml", content: "apiVersion: v1\nkind: Pod\nmetadata:\n  name: never-applied\n" },
        { name: "package.json", content: '{"name": "tool"}' },
      ]),
      /notes/,
    );
    expect(problems).toEqual(["notes.txt", "package.json"]);
  });

  same({
    "no wrapper folder, and ./ prefixes": () => under(".", BARE),
    "long wrapper folders with accents and spaces": () =>
      under(`Støtte sak 7/${"répertoire ".repeat(20)}/logs`, GATHER),
    "names with .. and a leading slash": () => under("/../../tmp", GATHER),
    "hard links": () =>
      packTarItems(
        ITEMS.flatMap(({ name, content }, i) =>
          /\/sdn\/logs\/current|timestamp/.test(name)
            ? [
                { name: `originals/${i}/gather-debug.log`, content },
                { name, type: "link" as const, linkname: `originals/${i}/gather-debug.log` },
              ]
            : [{ name, content }],
        ),
      ),
    "several image folders that overlap": () => ({
      ...edited(GATHER, /namespaces\/shop\//, () => null),
      ...under(
        `${ROOT}-storage`,
        edited(BARE, /host_service_logs|monitoring\/|openshift-sdn/, () => null),
      ),
    }),
    "a gather beside an inspect folder": () => ({
      ...GATHER,
      ...under(
        "inspect.local.2",
        edited(BARE, /^(?!namespaces\/(?:shop|openshift-sdn)\/)/, () => null),
      ),
    }),
  });
});

describe("the same from any form of the objects", () => {
  const itemsOf = (text: string): any[] => parsed(text).items;
  same({
    "no pods.yaml": () => edited(GATHER, POD_LISTS, () => null),
    "an empty pods.yaml": () => edited(GATHER, POD_LISTS, () => ""),
    "no per-pod files": () => edited(GATHER, POD_FILES, () => null),
    "a list where one object is expected": () =>
      edited(GATHER, /clusteroperators\/|\/nodes\//, (text) =>
        json({ apiVersion: "v1", items: [parsed(text)], kind: "List" }),
      ),
    "items with no kind": () =>
      edited(
        edited(GATHER, POD_FILES, () => null),
        /core\/(?:pods|events)\.yaml$/,
        (text) => json({ ...parsed(text), items: itemsOf(text).map(({ kind, apiVersion, ...item }) => item) }),
      ),
    "objects under another type's path": () =>
      renamed(GATHER, (path) => path.replace("config.openshift.io/clusteroperators/", "core/persistentvolumes/")),
    CRLF: () => edited(GATHER, /./, (text) => text.replaceAll("\n", "\r\n")),
    "CRLF that a terminal doubled": () => edited(GATHER, /./, (text) => text.replaceAll("\n", "\r\r\n")),
    "a BOM": () => edited(GATHER, /./, (text) => `\ufeff${text}`),
    "UTF-16 from a PowerShell redirect": () =>
      edited(GATHER, /./, (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")),
    "JSON for YAML": () => edited(GATHER, /\.yaml$/, (text) => JSON.stringify(parsed(text))),
    "several documents in a file": () => {
      const documents = Object.entries(GATHER).filter(([path]) => /clusteroperators\//.test(path));
      return {
        ...edited(GATHER, /clusteroperators\//, () => null),
        [`${ROOT}/cluster-scoped-resources/config.openshift.io/clusteroperators.yaml`]: documents
          .map(([, text]) => text)
          .join(""),
      };
    },
    "a bare =": () => edited(GATHER, /\/nodes\//, (text) => `${text}matchType: =\n`),
    "no final newline": () => edited(GATHER, /\.log$/, (text) => text.replace(/\n$/, "")),
    "only the insecure logs filled": () => ({
      ...edited(GATHER, /(?:current|previous)\.log$/, () => ""),
      ...renamed(
        edited(GATHER, /(?<!current\.log|previous\.log)$/, () => null),
        (path) => path.replace(/\.log$/, ".insecure.log"),
      ),
    }),
    "both the ordinary and the insecure logs filled": () => ({
      ...GATHER,
      ...renamed(GATHER, (path) => path.replace(/(current|previous)\.log$/, "$1.insecure.log")),
    }),
  });

  it.each([
    ["garbage", "error: the server doesn't have a resource type: [\n\t}{"],
    ["NUL bytes", "\0".repeat(4096)],
  ])(
    "keeps YAML that is followed by %s, and lists it",
    (_, tail) =>
      expectSame(
        edited(GATHER, /events\.yaml$/, (text) => text + tail),
        /events\.yaml$/,
      ),
    30_000,
  );
});

describe("damage", { timeout: 30_000 }, () => {
  it("keeps the whole items of YAML that is cut short", async () => {
    const text = GATHER[`${ROOT}/namespaces/openshift-sdn/core/pods.yaml`]!;
    const { manifest } = await opened({
      "namespaces/openshift-sdn/core/pods.yaml": text.slice(0, text.lastIndexOf("\n- ") + 20),
    });
    expect(manifest.counts.pods).toBe(5);
    expect(manifest.problems).toMatchObject([{ path: "namespaces/openshift-sdn/core/pods.yaml" }]);
  });

  it("keeps all before the cut of an archive, and marks it incomplete", async () => {
    const cut = TAR.indexOf("Started kubelet") + 100;
    const before = (await opened(TAR.subarray(0, cut))).manifest;
    const { manifest } = await opened([
      bytesPart("gather.tgz", gzipSync(TAR.subarray(0, cut), { finishFlush: constants.Z_SYNC_FLUSH })),
    ]);
    expect(manifest).toMatchObject({ incomplete: true, counts: { ...before.counts, nodes: 6, operators: 11 } });
    expect(manifest.problems.map((problem) => problem.path)).toEqual([
      "gather.tgz",
      expect.stringMatching(/kubelet_service\.log$/),
    ]);
  });

  it("keeps the lines before the damage in an inner .gz", async () => {
    const packed = gzipSync("2025-03-04T09:00:00Z one\n2025-03-04T09:00:01Z two\n", {
      finishFlush: constants.Z_FULL_FLUSH,
    });
    const path = "namespaces/n/pods/p/c/c/logs/rotated/0.log.20250304-090002.gz";
    const built = await opened({ [path]: Buffer.concat([packed, Buffer.alloc(64, 0xff)]) });
    expect((await linesOf(built)).map((line) => line.text.slice(-3))).toEqual(["one", "two"]);
    expect(built.manifest).toMatchObject({ incomplete: true, problems: [{ path }] });
  });
});

describe("refusals", { timeout: 30_000 }, () => {
  it.each<[RegExp, Upload]>([
    [/is empty/, Buffer.alloc(0)],
    [/is empty/, {}],
    [
      /collected nothing/,
      {
        "must-gather.local.1/timestamp": BARE.timestamp!,
        "must-gather.local.1/gather.logs": "2025-03-04T10:00:00Z error: timed out\n",
      },
    ],
    [/is a PDF/, Buffer.from("%PDF-1.4\n")],
    [/password-protected/, packZip(GATHER, { encrypted: true })],
    [/is a 7z/, Buffer.from("377abcaf271c0004", "hex")],
    [/is a RAR/, Buffer.from("Rar!\x1a\x07\0")],
    [/is not an archive/, Buffer.from("Dear support,\nplease find the gather attached.\n")],
  ])("says %s, and what to do", async (message, upload) => {
    const error = await opened(upload).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
    expect(error.message).toMatch(/send|run `oc/i);
  });

  it.each([
    ["GATHERLINE_MAX_UPLOAD_BYTES", { maxUploadBytes: 1000 }],
    ["GATHERLINE_MAX_UNPACKED_BYTES", { maxUnpackedBytes: 100_000 }],
    ["GATHERLINE_MAX_ENTRIES", { maxEntries: 100 }],
    ["GATHERLINE_MAX_DEPTH", { maxDepth: 1 }],
  ])("names %s, and leaves no index and no spooled copy", async (setting, limit) => {
    const outDir = await temporaryFolder();
    const limits = { maxUploadBytes: 1e9, maxUnpackedBytes: 1e9, maxEntries: 1e6, maxDepth: 4, ...limit };
    await expect(
      buildIndex({ parts: [bytesPart("a.zip", packZip({ in: TAR }))], outDir, limits, threads: 0 }),
    ).rejects.toThrow(setting);
    expect((await readdir(outDir, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile())).toEqual(
      [],
    );
  });

  it("lists YAML whose aliases multiply, without expanding it", async () => {
    const levels = Array.from({ length: 30 }, (_, i) => `  l${i + 1}: &l${i + 1} [*l${i}, *l${i}, *l${i}]\n`).join("");
    const bomb = `apiVersion: v1\nkind: Pod\nmetadata:\n  name: bomb\nspec:\n  l0: &l0 [x]\n${levels}status:\n  conditions: *l30\n`;
    const { manifest } = await opened({ ...BARE, "bomb.yaml": bomb });
    expect(manifest.problems).toMatchObject([{ path: "bomb.yaml", reason: expect.stringMatching(/alias/i) }]);
  });

  it("writes nothing where an entry's name points", async () => {
    const target = join(await temporaryFolder(), "escaped.log");
    const line = "2025-03-04T09:00:00Z <script>alert(1)</script> =cmd|' /C calc'!A0 '); DROP TABLE logs; --";
    const built = await opened({ [target]: line, [`../../../../..${target}`]: line, 'it\'s "<b>"\n.log': line });
    expect((await linesOf(built)).map(({ text }) => text)).toEqual([line, line, line]);
    expect(existsSync(target)).toBe(false);
  });
});
