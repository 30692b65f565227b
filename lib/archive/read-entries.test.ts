import { createHash } from "node:crypto";
import { symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { constants, crc32, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../model/errors";
import { DEFAULT_LIMITS } from "../model/limits";
import { readEntries } from "./read-entries";
import { compressWith, hasCompressor } from "./testing/compress";
import { packTar, packTarGz, packTarItems, packZip, under, writeFolder } from "./testing/pack";
import { readAll, streamed, temporaryFolder } from "./testing/read-all";

function lines(count: number, seed = "") {
  return Array.from(
    { length: count },
    (_, i) => `${createHash("md5").update(`${seed}${i}`).digest("hex")} line ${i}\n`,
  ).join("");
}

const FILES = { "mg/a.log": lines(300), "mg/empty.log": "", [`mg/${"long é ".repeat(30)}/b.yaml`]: "kind: Pod\n" };
const TOOLS = ["xz", "bzip2", "zstd"] as const;
const tar = await packTar(FILES);

describe("containers", () => {
  it.each<[string, Buffer]>([
    ["tar", tar],
    ["gzip", gzipSync(tar)],
    ["gzip twice over", gzipSync(gzipSync(tar))],
    ["several gzip members", Buffer.concat([gzipSync(tar.subarray(0, 700)), gzipSync(tar.subarray(700))])],
    ["gzip padded with zeros", Buffer.concat([gzipSync(tar), Buffer.alloc(5000)])],
    ["zip", packZip(FILES)],
    ["zip64", packZip(FILES, { zip64: true })],
    ["zip whose sizes follow the data", packZip(FILES, { streamed: true })],
    ["gzipped zip", gzipSync(packZip(FILES))],
    [
      "zip with backslashes",
      packZip(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path.replaceAll("/", "\\"), text]))),
    ],
  ])("reads %s in chunks of any size", async (_, bytes) => {
    for (const size of [7, 511, 1 << 20]) {
      expect(await readAll([streamed("wrong.txt", bytes, size)])).toEqual({
        files: FILES,
        problems: [],
        read: bytes.length,
      });
    }
  });

  for (const tool of TOOLS) {
    it.skipIf(!hasCompressor(tool))(`reads ${tool}: concatenated, within itself, and cut short`, async () => {
      const halves = [tar.subarray(0, 900), tar.subarray(900)].map((half) => compressWith(tool, half));
      expect(await readAll([streamed("x", Buffer.concat(halves), 5)])).toMatchObject({ files: FILES, problems: [] });

      const big = lines(60_000);
      const nested = compressWith(tool, await packTar({ "first.log": "kept\n", inner: compressWith(tool, tar), big }));
      const whole = await readAll(nested);
      expect(whole.problems).toEqual([]);
      expect(whole.files).toEqual({ "first.log": "kept\n", ...under("inner", FILES), big });

      const cut = await readAll(nested.subarray(0, nested.length >> 1));
      expect(cut.files.big!.length).toBeGreaterThan(big.length / 3);
      expect(big.startsWith(cut.files.big!)).toBe(true);
      expect(cut.problems.map((problem) => problem.path)).toEqual(["big", "upload"]);
    });
  }

  it("makes a nested archive one more segment, and leaves a compressed file its name", async () => {
    const { files } = await readAll(
      packZip({ "case/in.tgz": await packTarGz({ "./x.log.gz": gzipSync("hello\n"), "z.zip": packZip({ y: "y" }) }) }),
    );
    expect(files).toEqual({ "case/in.tgz/x.log.gz": "hello\n", "case/in.tgz/z.zip/y": "y" });
  });

  it("reads folders and zip files in place, without following symbolic links", async () => {
    const folder = await temporaryFolder();
    await writeFolder(folder, { ...FILES, "mg/.DS_Store": "x", "z.zip": packZip({ y: "y" }) });
    await symlink(folder, join(folder, "mg/loop"));
    expect((await readAll([{ name: "top", file: folder }])).files).toEqual(under("top", { ...FILES, "z.zip/y": "y" }));
  });

  it("keeps several parts apart, and the paths of a part that was first sent alone", async () => {
    const parts = [{ ...streamed("one.tar", tar), atTop: true }, streamed("two.tar", tar), streamed("dir/k.log", "k")];
    expect((await readAll(parts)).files).toEqual({ ...FILES, ...under("two.tar", FILES), "dir/k.log": "k" });
  });

  it("keeps both files of one path, and says so", async () => {
    const { files, problems } = await readAll(
      await packTarItems(["1", "2", "3"].map((content) => ({ name: "a.log", content }))),
    );
    expect(files).toEqual({ "a.log": "1", "a.log (2)": "2", "a.log (3)": "3" });
    expect(problems.map((problem) => problem.path)).toEqual(["a.log (2)", "a.log (3)"]);
  });

  it.each([0, 33 << 20])(
    "gives hard links their target's content in a nested archive padded by %i, and ignores litter",
    async (padding) => {
      const inner = await packTarItems([
        { name: "__MACOSX/padding", content: Buffer.alloc(padding) },
        { name: "d/", type: "directory" },
        { name: "./d/a.gz", content: gzipSync("shared") },
        { name: "d/b", type: "link", linkname: "./d/a.gz" },
        { name: "d/c", type: "link", linkname: "d/a.gz" },
        { name: "d/lost", type: "link", linkname: "nowhere" },
        { name: "d/soft", type: "symlink", linkname: "/etc/passwd" },
        ...["__MACOSX/d/a", "d/._a", "d/.DS_Store"].map((name) => ({ name, content: "x" })),
      ]);
      const { files, problems } = await readAll(await packTarGz({ first: "1", in: gzipSync(inner) }));
      expect(files).toEqual({ first: "1", "in/d/a.gz": "shared", "in/d/b": "shared", "in/d/c": "shared" });
      expect(problems).toMatchObject([{ path: "in/d/lost", outcome: "skipped" }]);
    },
  );

  it("turns UTF-16 and BOMs into plain UTF-8", async () => {
    const text = "kind: Pod\r\nname: a long enough name é 😀\r\n";
    const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
    const archive = await packTar({
      bom: `\ufeff${text}`,
      le: utf16,
      be: Buffer.from(utf16).swap16(),
      bare: utf16.subarray(2),
    });
    expect((await readAll([streamed("x", archive, 3)])).files).toEqual({ bom: text, le: text, be: text, bare: text });
  });

  it("lets the reader leave entries unread or half read", async () => {
    const big = gzipSync(lines(60_000));
    const parts = [streamed("x", await packTarGz({ a: big, b: big, c: "last" }), 4096)];
    const options = {
      limits: DEFAULT_LIMITS,
      scratchDir: await temporaryFolder(),
      onProblem: expect.unreachable,
      onRead() {},
    };
    const seen = [];
    for await (const { path, content } of readEntries(parts, options as never)) {
      if (path === "a") continue;
      for await (const chunk of content) {
        seen.push(chunk.toString("utf8", 0, 4));
        break;
      }
    }
    expect(seen).toEqual([lines(1).slice(0, 4), "last"]);
  });
});

describe("damage", () => {
  const text = lines(2000);

  it("keeps every byte before the cut of a tar, wherever it is cut", async () => {
    const whole = await packTar({ a: "x".repeat(1024), b: text });
    for (const length of [1536, 1700, 2048, 2049, 30_000]) {
      const { files, problems } = await readAll(whole.subarray(0, length));
      expect([files.a, files.b ?? ""]).toEqual(["x".repeat(1024), text.slice(0, Math.max(0, length - 2048))]);
      expect(problems.at(-1)).toMatchObject({ path: "upload", outcome: "cut-short" });
    }
  });

  it("keeps the members before a corrupt tar header", async () => {
    const whole = await packTar({ a: "kept", b: "lost" });
    const { files, problems } = await readAll(whole.fill("?", 1024, 1100));
    expect(files).toEqual({ a: "kept" });
    expect(problems[0]!.reason).toContain("corrupt tar header");
  });

  it.each<[string, Buffer]>([
    ["is cut short", gzipSync(text, { finishFlush: constants.Z_FULL_FLUSH })],
    [
      "turns to garbage",
      Buffer.concat([gzipSync(text, { finishFlush: constants.Z_FULL_FLUSH }), Buffer.alloc(900, 0xff)]),
    ],
    ["has a wrong checksum", Buffer.concat([gzipSync(text).subarray(0, -8), Buffer.alloc(8)])],
    ["is followed by an error message", Buffer.concat([gzipSync(text), Buffer.from("error: unexpected EOF\n")])],
  ])("keeps the text of an inner .gz that %s, and reads on", async (_, damaged) => {
    const { files, problems } = await readAll(await packTar({ "a.log.gz": damaged, b: "next" }));
    expect(files["a.log.gz"]!.length).toBeGreaterThan(text.length - 20);
    expect([text.startsWith(files["a.log.gz"]!), files.b]).toEqual([true, "next"]);
    expect(problems).toMatchObject([{ path: "a.log.gz", outcome: "cut-short" }]);
  });

  it.each([{}, { streamed: true }, { zip64: true }])("reads a zip that lost its directory (%o)", async (options) => {
    const zip = packZip({ a: text, b: lines(2000, "b") }, options);
    const { files, problems } = await readAll(zip.subarray(0, zip.length * 0.8));
    expect(files.a).toBe(text);
    expect(files.b!.length).toBeGreaterThan(text.length / 2);
    expect(problems.map((problem) => problem.path)).toEqual(["b", "upload"]);
  });

  it("lists an archive inside that it cannot open", async () => {
    const { problems } = await readAll(
      await packTar({ a: "a", "b.7z": Buffer.from("377abcaf271c0004", "hex"), "c.pdf": "%PDF-1.7" }),
    );
    expect(problems).toMatchObject([{ path: "b.7z", outcome: "skipped" }]);
  });

  it("does not take a ruined archive for a piece of one", async () => {
    const noise = Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * at + 7) % 251));
    await expect(readAll([streamed("a.tar.gz", noise)])).rejects.toThrow(/no known format.*damaged or encrypted/);
  });

  it.each([0, 1])("reads a zip's whole directory, though its count has wrapped around to %i", async (count) => {
    const zip = packZip(FILES);
    for (const at of [zip.length - 14, zip.length - 12]) zip.writeUInt16LE(count, at);
    expect(await readAll(zip)).toMatchObject({ files: FILES, problems: [] });
  });

  it("names the option that makes xz or zstd data unreadable", async () => {
    const flags = Buffer.from([0, 0x0a]);
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32LE(crc32(flags));
    const xz = Buffer.concat([Buffer.from("\xfd7zXZ\0", "latin1"), flags, checksum, Buffer.alloc(64)]);
    await expect(readAll(xz)).rejects.toThrow("SHA-256 check");
    for (const exponent of [28, 31]) {
      const zstd = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (exponent - 10) << 3, 0xa1, 0, 0, ...Buffer.alloc(20, "a")]);
      await expect(readAll(zstd)).rejects.toThrow("zstd --long");
    }
  });

  it("salvages a zip whose directory is said to lie beyond any file", async () => {
    const zip = packZip({ "a.log": lines(9) }, { zip64: true });
    const locator = zip.lastIndexOf("PK\x06\x07", undefined, "latin1");
    zip.writeBigUInt64LE(2n ** 63n, locator + 8);
    expect(await readAll(zip)).toMatchObject({ files: { "a.log": lines(9) }, problems: [{ outcome: "cut-short" }] });
  });

  it("does not take a failing upload for damage", async () => {
    async function* open() {
      yield gzipSync(tar).subarray(0, 900);
      throw new Error("connection lost");
    }
    await expect(readAll([{ name: "x", open }])).rejects.toThrow("connection lost");
  });

  it("reads or refuses any mutation of any container", async () => {
    const small = await packTar({ "a.log": lines(20), "b.gz": gzipSync(lines(9)), "c.zip": packZip({ d: lines(9) }) });
    const containers = [small, gzipSync(small), packZip({ small }), packZip({ a: lines(9), small }, { zip64: true })];
    containers.push(...TOOLS.filter(hasCompressor).map((tool) => compressWith(tool, small)));
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...containers), edits, fc.nat(300), async (container, changes, cut) => {
        const bytes = Buffer.from(container.subarray(0, container.length - (cut % 3 ? 0 : cut)));
        for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
        await readAll(bytes).catch((error) => expect(error).toBeInstanceOf(InputError));
      }),
      { seed: 6, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) },
    );
  });
});

describe("refusals", () => {
  it.each<[RegExp, Buffer]>([
    [/is empty/, Buffer.alloc(0)],
    [/is empty/, Buffer.alloc(10240)],
    [/is empty/, gzipSync(Buffer.alloc(1024))],
    [/is empty/, packZip({})],
    [/only empty files/, packZip({ a: "", b: "" })],
    [/a PDF document/, Buffer.from("%PDF-1.7\n")],
    [/a PDF document/, packZip({ "case.pdf": "%PDF-1.7\n" })],
    [/a web page/, Buffer.from("<!DOCTYPE html><title>Log in</title>")],
    [/an office document/, packZip({ "[Content_Types].xml": "<Types/>" })],
    [/password-protected/, packZip(FILES, { encrypted: true })],
    [/a 7z archive/, Buffer.from("377abcaf271c0004", "hex")],
    [/a RAR archive/, Buffer.from("Rar!\x1a\x07\x01\0")],
    [/binary data/, Buffer.concat(Array.from({ length: 40 }, (_, i) => createHash("sha256").update(`${i}`).digest()))],
    [/ends too early/, gzipSync(tar).subarray(0, 20)],
  ])("says that the upload %s, and what to send", async (message, bytes) => {
    const error = await readAll(bytes).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(error.message).toMatch(/send/i);
  });

  it("names a path that does not exist", async () => {
    await expect(readAll([{ name: "gone.tar", file: join(await temporaryFolder(), "gone") }])).rejects.toThrow(
      /gone.tar.*no such file/,
    );
  });
});

describe("limits", () => {
  function endless(first: Buffer, repeated: Buffer) {
    async function* open() {
      yield first;
      for (;;) yield repeated;
    }
    return [{ name: "endless", open }];
  }
  const zeros = gzipSync(Buffer.alloc(8 << 20));
  const member = tar.subarray(0, -1024);

  it("stops an upload without end at each limit, naming the setting", async () => {
    const line = Buffer.from(lines(100));
    await expect(readAll(endless(line, line), { maxUploadBytes: 1e5 })).rejects.toThrow(
      /100,000 bytes.*GATHERLINE_MAX_UPLOAD_BYTES/,
    );
    await expect(readAll(endless(gzipSync("a"), zeros), { maxUnpackedBytes: 1e6 })).rejects.toThrow(
      /GATHERLINE_MAX_UNPACKED_BYTES/,
    );
    await expect(readAll(endless(member, member), { maxEntries: 50 })).rejects.toThrow(
      /50 entries.*GATHERLINE_MAX_ENTRIES/,
    );
  });

  it("counts padding that never becomes a file", async () => {
    await expect(readAll(endless(gzipSync(tar), zeros), { maxUnpackedBytes: 1e6 })).rejects.toThrow(
      /GATHERLINE_MAX_UNPACKED_BYTES/,
    );
  });

  it("allows exactly the limit", async () => {
    const archive = await packTarGz({ a: "12345", "b.gz": gzipSync("12345") });
    await expect(
      readAll(archive, { maxUnpackedBytes: 10, maxEntries: 2, maxUploadBytes: archive.length }),
    ).resolves.toBeDefined();
    await expect(readAll(archive, { maxUnpackedBytes: 9 })).rejects.toMatchObject({ code: "limit_exceeded" });
  });

  it("opens archives four deep and no deeper", async () => {
    let archive = tar;
    for (let depth = 2; depth <= 4; depth++) archive = await packTarGz({ in: archive });
    expect((await readAll(archive)).files).toEqual(under("in/in/in", FILES));
    await expect(readAll(packZip({ in: archive }))).rejects.toThrow(/GATHERLINE_MAX_DEPTH/);
  });

  it("refuses a file on disk by its size", async () => {
    const file = join(await temporaryFolder(), "a.zip");
    await writeFile(file, packZip(FILES));
    await expect(readAll([{ name: "a.zip", file }], { maxUploadBytes: 100 })).rejects.toThrow(
      /GATHERLINE_MAX_UPLOAD_BYTES/,
    );
  });

  it("stops waiting for a stalled upload when cancelled", async () => {
    const controller = new AbortController();
    async function* open() {
      yield gzipSync(tar).subarray(0, 900);
      setImmediate(() => controller.abort(new Error("cancelled")));
      await new Promise(() => {});
    }
    await expect(readAll([{ name: "x", open }], {}, controller.signal)).rejects.toThrow("cancelled");
  });
});
