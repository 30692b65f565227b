import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type Figure, median, ratioFigure, timed } from "./measure";
import { withServer } from "./server";

/** A phrase, a common word, an address, and words that are nowhere. */
const SEARCHES = ["Connection Refused", "failed", "172.30.0.1:443", "no such phrase"];

/** Needs the archive unpacked in `dir`/unpacked. */
export async function benchSearch(archive: string, dir: string, runs: number): Promise<Figure[]> {
  if (spawnSync("rg", ["--version"]).error)
    return [{ name: "Search", measured: "not measured: ripgrep (rg) is not on PATH" }];
  return withServer(dir, async (server) => {
    const { id } = await server.index(archive);
    const figures: Figure[] = [];
    for (const phrase of SEARCHES) {
      const ripgrep: number[] = [];
      const ours: number[] = [];
      let total = 0;
      // Run 0 warms both. No two runs send the same request, so that no cached answer can be timed.
      for (let run = 0; run <= runs; run++) {
        const q = `${phrase.slice(0, run).toUpperCase()}${phrase.slice(run).toLowerCase()}`;
        ripgrep.push(
          await timed(() => spawnSync("rg", ["-ciF", "--no-ignore", q, join(dir, "unpacked")], { stdio: "ignore" })),
        );
        ours.push(
          await timed(async () => {
            ({ total } = await server.get<{ total: number }>(`/archives/${id}/logs`, {
              q,
              from: `1990-01-01T00:00:${10 + run}Z`,
            }));
          }),
        );
      }
      const name = `Search for "${phrase}" (${total.toLocaleString("en")} lines): first page and total`;
      figures.push(ratioFigure(name, median(ours.slice(1)), { name: "rg -ciF", ms: median(ripgrep.slice(1)) }, 0.7));
    }
    return figures;
  });
}
