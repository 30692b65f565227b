import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { packTar } from "../archive/testing/pack";
import type { RuleFile } from "../model/manifest";
import { Scenario } from "../scenario";
import { Database } from "../store/database";
import { ANALYSIS_VERSION } from "./analysis-version";
import { buildIndex } from "./build-index";
import { reanalyse } from "./reanalyse";
import { bytesPart } from "./testing/index-files";

const MATCHES = {
  inLog: "log: wheel came off",
  inObject: "object: { kind: Pod, fields: { spec.nodeName: worker-0 } }",
  notInLog: "log: axle broke",
  notInEvents: "event: axle broke",
};
type Name = keyof typeof MATCHES;

const root = mkdtempSync(join(tmpdir(), "gatherline-test-"));
afterAll(() => rmSync(root, { recursive: true }));
let upload: Buffer;
beforeAll(async () => {
  const cluster = new Scenario();
  cluster.node("worker-0");
  cluster.pod("shop", "cart-0", { node: "worker-0" }).container("cart").log.info(60, "a wheel came off");
  const { log } = cluster.pod("shop", "db-0", { node: "worker-0" }).container("db");
  log.error(61, "connection refused");
  log.info(62, "kernel: Linux version 5");
  log.info(63, "a1 elected leader b2 at term 3");
  upload = await packTar(cluster.mustGather());
});

const rulesOf = (names: Name[]): RuleFile[] =>
  names.map((name) => ({ name, text: `{ id: ${name}, title: ${name}, match: { ${MATCHES[name]} } }` }));
const textsIn = (dir: string) =>
  Object.fromEntries(
    readdirSync(dir).map((name) => [name, name.endsWith(".json") && readFileSync(join(dir, name), "utf8")]),
  );
const isShared = (name: string, a: string, b: string) => statSync(join(a, name)).ino === statSync(join(b, name)).ino;

async function indexed(names: Name[]) {
  const outDir = mkdtempSync(join(root, "index-"));
  await buildIndex({ parts: [bytesPart("upload.tar", upload)], outDir, rules: rulesOf(names), threads: 0 });
  return outDir;
}

async function analysedAgain(dir: string, names: Name[]) {
  const outDir = mkdtempSync(join(root, "index-"));
  const before = textsIn(dir);
  await reanalyse(dir, { outDir, rules: rulesOf(names) });
  expect(textsIn(dir)).toEqual(before);
  return outDir;
}

test("after each change of rules the index is as if newly made, and only rules that see something cost new findings", async () => {
  const changes: [Name[], "kept" | "new"][] = [
    [["notInLog", "notInEvents"], "kept"],
    [["notInLog", "inLog"], "new"],
    [["inLog", "notInEvents"], "kept"],
    [["inLog", "inObject"], "new"],
    [["inObject"], "new"],
    [[], "new"],
  ];
  let dir = await indexed([]);
  for (const [names, findings] of changes) {
    const next = await analysedAgain(dir, names);
    const texts = textsIn(next);
    expect(texts).toEqual(textsIn(await indexed(names)));
    for (const name of names) expect(String(texts["findings.json"]).includes(name)).toBe(name.startsWith("in"));
    expect([names, isShared("findings.json", dir, next) ? "kept" : "new"]).toEqual([names, findings]);
    expect(isShared("timeline.parquet", dir, next)).toBe(true);
    dir = next;
  }
});

test("new findings cost one scan of the logs for all the built-in rules and facts", async () => {
  const dir = await indexed([]);
  const run = vi.spyOn(Database.prototype, "run");
  await analysedAgain(dir, ["inLog"]);
  expect(run.mock.calls.filter(([sql]) => sql.startsWith("CREATE TABLE shapes"))).toHaveLength(1);
});

test("an index that does not say which of its rules saw something gets new findings", async () => {
  const dir = await indexed(["inLog"]);
  rmSync(join(dir, "tried-rules.json"));
  expect(textsIn(await analysedAgain(dir, []))).toEqual(textsIn(await indexed([])));
});

test("nothing of an older version's analysis is kept", async () => {
  const dir = await indexed([]);
  const expected = textsIn(dir);
  const manifest = JSON.parse(String(expected["manifest.json"]));
  manifest.analysis.version = ANALYSIS_VERSION - 1;
  writeFileSync(join(dir, "manifest.json"), JSON.stringify(manifest));
  writeFileSync(join(dir, "overview.json"), "{}");
  expect(textsIn(await analysedAgain(dir, []))).toEqual(expected);
});
