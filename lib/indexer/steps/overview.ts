import { runChecks } from "../../analysis/checks";
import { healthTable } from "../../analysis/health";
import { buildFacets, buildOverview } from "../../analysis/overview";
import type { IndexStep } from "../step";

export const overviewStep: IndexStep = {
  async run({ snapshot, index, writeJson }): Promise<void> {
    const { checks, pages } = await runChecks(snapshot, index);
    await writeJson("checks", checks);
    for (const [area, page] of Object.entries(pages)) if (page) await writeJson(`checks-${area}`, page);
    await writeJson("overview", buildOverview(snapshot, checks));
    await writeJson("health", healthTable(snapshot.resources, snapshot.collectedAt));
    await writeJson("facets", buildFacets(snapshot));
  },
};
