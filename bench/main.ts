import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { basename, join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { benchComparison, benchPanAndZoom } from "./browser";
import { auditShape, generateArchive, hugeShape, largeClusterShape, shapeOfSize } from "./generate/archive";
import { benchIndexing, benchReanalysis, unpack } from "./indexing";
import { benchList } from "./list";
import { benchAudit, benchBesideHeavyQueries, benchLongLines } from "./load";
import { duration, type Figure, tableRow, timed } from "./measure";
import { benchOc } from "./oc";
import { benchReaders, benchViews } from "./reading";
import { benchSearch } from "./search";
import { withServer } from "./server";

const SUITES = [
  "index",
  "search",
  "reanalysis",
  "cluster",
  "audit",
  "long-lines",
  "huge",
  "compare",
  "oc",
  "list",
] as const;

interface Options {
  size: number;
  seed: number;
  runs: number;
  dir: string;
  suite: (typeof SUITES)[number][];
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

function size(text: string): number {
  const match = /^(\d+(?:\.\d+)?) ?([MG])B$/i.exec(text);
  if (!match) throw new InvalidArgumentError("Give a size such as 200MB or 1GB.");
  return Number(match[1]) * (match[2]?.toUpperCase() === "G" ? 1e9 : 1e6);
}

function print(...figures: Figure[]): void {
  for (const figure of figures) console.log(tableRow(figure));
}

async function bench(given: string[], { size: bytes, seed, runs, dir, suite }: Options): Promise<void> {
  const generated = (unpacked: number, ofSeed = seed): string => generateArchive(shapeOfSize(unpacked, ofSeed), dir);
  const subjects = (): string[] => (given.length > 0 ? given : [generated(bytes)]);
  console.log(
    `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}; medians of ${runs}\n`,
  );
  console.log("| Measure | Result | Target |\n|---|---|---|");
  for (const archive of suite.includes("index") || suite.includes("search") ? subjects() : []) {
    // Logs are held to twice tar's time. A small real gather may be half YAML, which is held to four times.
    const most = given.length > 0 && statSync(archive).size < 50e6 ? 4 : 2;
    const name = given.length > 0 ? basename(archive) : "Generated";
    if (suite.includes("index")) print(...(await benchIndexing(name, archive, dir, runs, most)));
    else await unpack(archive, dir);
    if (suite.includes("search")) print(...(await benchSearch(archive, dir, Math.max(runs, 5))));
  }
  if (suite.includes("cluster")) {
    const [cluster, other] = [generateArchive(largeClusterShape(seed), dir), generated(bytes)];
    await withServer(dir, async (server) => {
      let id = "";
      const ms = await timed(async () => ({ id } = await server.index(cluster)));
      print({ name: "250 nodes, 15,000 pods, 500,000 events: first byte to findings", measured: duration(ms) });
      print(...(await benchViews(server, id)));
      print(await benchPanAndZoom(server, id));
      print(await benchReaders(server, id, other));
    });
  }
  for (const archive of suite.includes("reanalysis") ? subjects() : [])
    print(...(await benchReanalysis(archive, dir, runs)));
  if (suite.includes("audit")) {
    const [large, small] = [generateArchive(auditShape(seed), dir), generated(10e6)];
    await withServer(dir, async (server) => {
      const [{ id }, light] = [await server.index(large), await server.index(small)];
      print(...(await benchAudit(server, id, Math.max(runs, 5))));
      print(...(await benchBesideHeavyQueries(server, id, light.id)));
    });
  }
  if (suite.includes("long-lines")) print(...(await benchLongLines(dir)));
  if (suite.includes("huge"))
    print(...(await benchIndexing("30 GB", generateArchive(hugeShape(seed), dir), dir, runs, 3)));
  for (const archive of suite.includes("oc") ? subjects() : []) {
    print(...(await withServer(dir, (server) => benchOc(server, archive, runs))));
  }
  if (suite.includes("list")) print(...(await withServer(dir, (server) => benchList(server, runs))));
  if (suite.includes("compare")) {
    const pair = given.length > 1 ? given.slice(0, 2) : [generated(100e6), generated(150e6, seed + 1)];
    print(await withServer(dir, (server) => benchComparison(server, pair, runs)));
  }
}

await new Command("npm run bench --")
  .argument("[archives...]", "tar archives to measure; by default a generated one")
  .addOption(new Option("--suite <names...>", "what to measure").choices(SUITES).default(["index", "search"]))
  .option("--size <size>", "unpacked size of the generated archive", size, 1e9)
  .option("--seed <number>", "seed of the generated archives", wholeNumber, 1)
  .option("--runs <number>", "how many runs give each median", wholeNumber, 3)
  .option("--dir <folder>", "where generated archives are kept between runs", join(tmpdir(), "gatherline-bench"))
  .action(async (archives: string[], options: Options, command: Command) => {
    const given = archives.map((archive) => resolve(process.env.INIT_CWD ?? ".", archive));
    for (const archive of given)
      if (!existsSync(archive)) command.error(`There is no archive at ${archive}.`, { exitCode: 2 });
    mkdirSync(options.dir, { recursive: true });
    try {
      await bench(given, options);
    } finally {
      rmSync(join(options.dir, "unpacked"), { recursive: true, force: true });
    }
  })
  .parseAsync();
