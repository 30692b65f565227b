import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Files, packTar } from "../archive/testing/pack";
import { InputError } from "../model/errors";
import { exampleFiles } from "../scenario";
import { bytesPart } from "./testing/index-files";
import { findingsOf, json, opened, parsed, timelineOf } from "./testing/uploads";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 6);

const GATHER: Files = {
  ...exampleFiles("broken"),
  "rotated/namespaces/a/pods/b/c/c/logs/rotated/0.log.1":
    "2025-03-04T09:00:00.1+00:00 stdout P café \n2025-03-04T09:00:00.2+00:00 stdout F ☕\n",
  "loose/journal.export":
    "__CURSOR=a\n__REALTIME_TIMESTAMP=1741078800000000\n_HOSTNAME=h\nMESSAGE\n\x03\0\0\0\0\0\0\0a\nb\n\n",
  "loose/docker.log": '{"log":"password=hunter2hunter2\\n","stream":"stderr","time":"2025-03-04T09:00:00.5Z"}\n',
  "loose/play.log": "2025-03-04 09:00:00,809 p=1 u=root | TASK [a : b] ***\nfatal: [a -> b]: FAILED! => {\n}\n",
  "loose/nodes.json": json({
    items: Object.entries(exampleFiles("broken")).flatMap(([path, text]) =>
      path.includes("/nodes/") ? parsed(text) : [],
    ),
  }),
};

/** Everything that the index holds, less the numbers of the parts and rows in which it happens to lie. */
async function contentsOf(built: Awaited<ReturnType<typeof opened>>) {
  const { index, manifest, snapshot } = built;
  const all = (sql: string) => index.database.all(`${sql} ORDER BY ALL`);
  return {
    manifest: { ...manifest, logParts: 0, documentParts: 0 },
    sources: index.sources.map((source) => ({ ...source, parts: [] })),
    logs: await all(
      `SELECT source, line, time, level, flags, template, head, text FROM ${index.fileRows(index.sources)}`,
    ),
    documents: await all(`FROM ${index.parts("documents", [...Array(manifest.documentParts).keys()])}`),
    files: await all(`SELECT * EXCLUDE (parts) FROM ${index.table("files")}`),
    resources: snapshot.resources,
    events: snapshot.events,
    timeline: await timelineOf(built),
    findings: await findingsOf(built),
  };
}

describe("indexing", { timeout: 20_000 * RUNS }, () => {
  it("gives the same index for any chunking and any order of entries", async () => {
    const expected = await contentsOf(await opened(GATHER));
    const entries = Object.entries(GATHER);
    const order = fc.shuffledSubarray(entries, { minLength: entries.length });
    await fc.assert(
      fc.asyncProperty(
        order,
        fc.integer({ min: 11, max: 9000 }),
        fc.constantFrom(1 << 17, 1 << 25),
        fc.boolean(),
        async (shuffled, chunkSize, partBytes, zip) => {
          const tar = await packTar(Object.fromEntries(shuffled));
          expect(
            await contentsOf(await opened([bytesPart("upload", zip ? gzipSync(tar) : tar, chunkSize)], { partBytes })),
          ).toEqual(expected);
        },
      ),
      { seed: 6, numRuns: RUNS, endOnFailure: true },
    );
  });

  it("indexes or refuses a gather whose every file is mutated", async () => {
    const pieces = [
      "",
      "\n",
      "\r",
      "\0",
      "\x1e",
      "\x1f",
      "\xff",
      '"',
      "'",
      "\\",
      "- ",
      ": ",
      "\t",
      "{",
      "]",
      "|",
      "&a ",
      "*a",
      "null",
      "9999",
      "-1",
      "\n---\n",
    ];
    const edit = fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom(...pieces));
    const paths = Object.keys(GATHER);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.noBias(edit), { minLength: 3 * paths.length, maxLength: 3 * paths.length }),
        async (edits) => {
          const texts = paths.map((path) => Buffer.from(GATHER[path]!).toString("latin1"));
          edits.forEach(([position, length, piece], i) => {
            const text = texts[i % paths.length]!;
            const at = position % (text.length + 1);
            texts[i % paths.length] = text.slice(0, at) + piece + text.slice(at + (length % 2 ? 1 : length));
          });
          await opened(Object.fromEntries(paths.map((path, i) => [path, Buffer.from(texts[i]!, "latin1")]))).catch(
            (error) => {
              if (!(error instanceof InputError)) throw error;
            },
          );
        },
      ),
      { seed: 6, numRuns: RUNS, endOnFailure: true },
    );
  });

  it("indexes objects whose fields have any wrong type", async () => {
    const wrong = [null, 0, -1e99, "", "text", "9999-12-31T23:59:59Z", "constructor", true, [], [null], {}];
    await fc.assert(
      fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat(wrong.length * 12))), async (dice) => {
        const spoil = (key: string, value: unknown) => {
          const roll = dice.next().value;
          return key !== "" && roll < wrong.length ? structuredClone(wrong[roll]) : value;
        };
        const spoiled = Object.entries(GATHER).map(([path, text]) => [
          path,
          /\.(?:yaml|json)$/.test(path) ? JSON.stringify(parsed(text), spoil, 2) : text,
        ]);
        expect((await opened(Object.fromEntries(spoiled))).manifest.files).toBe(spoiled.length);
      }),
      { seed: 6, numRuns: RUNS, endOnFailure: true },
    );
  });
});
