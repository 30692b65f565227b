import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ArchiveDetails } from "../lib/model/api";
import type { SavedRules } from "../lib/model/api/rules";
import { type Figure, median, megabytes, ratioFigure, timed } from "./measure";
import { folderBytes, withServer } from "./server";

/** Leaves the unpacked files in `dir`/unpacked, for the search baseline. */
export async function unpack(archive: string, dir: string): Promise<number> {
  const target = join(dir, "unpacked");
  rmSync(target, { recursive: true, force: true });
  mkdirSync(target, { recursive: true });
  // Otherwise one run would pay for writing out the last one's files.
  spawnSync("sync");
  const ms = await timed(() => execFileSync("tar", ["xf", archive, "-C", target]));
  spawnSync("sync");
  return ms;
}

/** Takes turns between `tar` and an upload to a fresh server, so that both meet the same machine. */
export async function benchIndexing(
  name: string,
  archive: string,
  dir: string,
  runs: number,
  mostTimesTar: number,
): Promise<Figure[]> {
  const tar: number[] = [];
  const ours: number[] = [];
  const peaks: number[] = [];
  let stored = 0;
  for (let run = 0; run < runs; run++) {
    tar.push(await unpack(archive, dir));
    await withServer(dir, async (server) => {
      ours.push(await timed(() => server.index(archive)));
      peaks.push(server.peakBytes);
      stored = folderBytes(server.dataDir);
    });
  }
  const packed = statSync(archive).size;
  const unpacked = folderBytes(join(dir, "unpacked"));
  const share = (stored - packed) / unpacked;
  const peakBytes = Math.max(...peaks);
  return [
    ratioFigure(
      `${name} (${megabytes(packed)}, ${megabytes(unpacked)} unpacked): first byte to findings`,
      median(ours),
      { name: "tar", ms: median(tar) },
      mostTimesTar,
    ),
    {
      name: `${name}: index on disk`,
      measured: `${megabytes(stored - packed)}, ${(100 * share).toFixed(1)} % of unpacked`,
      target: { text: "at most 20 %", met: share <= 0.2 },
    },
    {
      name: `${name}: peak memory, all processes`,
      measured: peakBytes > 0 ? megabytes(peakBytes) : "not measured: it needs Linux",
      ...(peakBytes > 0 ? { target: { text: "under 1,500 MB", met: peakBytes < 1.5e9 } } : {}),
    },
  ];
}

/** Most of a team's rules see nothing in a given archive. */
const RULES = { "sees nothing": "a wheel came off", "sees something": "connection refused" };

/** From saving a team rule until the archive has the findings of the new set of rules. */
export function benchReanalysis(archive: string, dir: string, runs: number): Promise<Figure[]> {
  return withServer(dir, async (server) => {
    const { id } = await server.index(archive);
    const revision = async (): Promise<unknown> => (await server.get<ArchiveDetails>(`/archives/${id}`)).revision;
    const figures: Figure[] = [];
    for (const [sees, words] of Object.entries(RULES)) {
      const [tar, ours]: [number[], number[]] = [[], []];
      for (let run = 0; run < runs; run++) {
        tar.push(await unpack(archive, dir));
        const before = await revision();
        const text = `{ id: bench, title: version ${run}, match: { log: ${words} } }`;
        const again = async (): Promise<void> => {
          const { saved } = await server.post<SavedRules>("/rules", { text, replace: true });
          if (saved.length === 0) throw new Error("The rule was not saved.");
          while ((await revision()) === before) await sleep(50);
          await server.get(`/archives/${id}/findings`);
        };
        ours.push(await timed(again));
      }
      const name = `${basename(archive)}: from saving a rule that ${sees} to its findings`;
      figures.push(ratioFigure(name, median(ours), { name: "tar", ms: median(tar) }, 1));
    }
    return figures;
  });
}
