import { describe, expect, test } from "vitest";
import { assess } from "../analysis/overview/assessment";
import { findingsOf, opened } from "../indexer/testing/uploads";
import { HEALTH_NAMES, type Overview } from "../model/overview";
import { exampleFiles } from "../scenario";
import { describeAnalysis } from "./analyze";

const healthy = exampleFiles("healthy");
const [gather] = Object.keys(healthy).flatMap((path) => /^.*(?=\/namespaces\/)/.exec(path) ?? []);

async function analysed(files: Record<string, string | Buffer>) {
  const built = await opened(files);
  const indexed = { dir: built.index.dir, manifest: built.manifest, name: "upload" };
  return {
    manifest: built.manifest,
    assessment: assess(await built.index.json<Overview>("overview"), await findingsOf(built)),
    printed: await describeAnalysis(indexed, false),
    json: JSON.parse(await describeAnalysis(indexed, true)),
  };
}

describe("the verdict", () => {
  test("is the overview's, and a collector's own dumps are listed without clouding it", async () => {
    const { assessment, printed, json } = await analysed({
      ...healthy,
      [`${gather}/nodes/w-0/lscpu`]: "Architecture: x86_64\n",
      [`${gather}/network_logs/cluster_scale`]: "services amount: 81\n",
      [`${gather}/network_logs/capture.pcap`]: Buffer.from([1, 2, 3, 0, 4, 5, 0, 6, 1, 2]),
      "none.json": '{"apiVersion":"v1","items":[],"kind":"List"}',
    });
    expect(assessment).toMatchObject({ health: "healthy", caveat: null });
    expect(printed).toContain(`${HEALTH_NAMES.healthy}: ${assessment.headline}`);
    expect(json.archive).toMatchObject({ health: { verdict: "healthy" }, problems: [] });
    expect(json.archive.unread.map(({ kind }: any) => kind)).toEqual(["unknown", "dump", "binary"]);
  });

  test("names a note that was not understood, whose name cannot forge a line", async () => {
    const { assessment, printed, manifest } = await analysed({
      ...healthy,
      "a\n  Holds: \x1b[2J.txt": "Call me back.\n",
    });
    expect(manifest.problems).toMatchObject([{ path: "a␊  Holds: ␛[2J.txt", outcome: "searchable" }]);
    expect(assessment.caveat).toContain("a␊  Holds: ␛[2J.txt was not understood");
    expect(printed.match(/^ {2}Holds:/gm)).toHaveLength(1);
  });

  test.each([
    ["an archive that cannot be opened", { "more.7z": Buffer.from("7z\xbc\xaf\x27\x1c\0\x04", "latin1") }],
    ["output that gave nothing", { "seen.txt": "We ran it\nand got\nERROR: quorum lost\nthree times\n" }],
  ])("is no all-clear beside %s", async (_, more) => {
    const { assessment, printed } = await analysed({ ...healthy, ...more });
    expect(assessment.health).toBe("unknown");
    expect(printed).toContain(`${HEALTH_NAMES.unknown}: `);
    expect(printed).toContain(`${Object.keys(more)[0]} was not understood`);
  });
});
