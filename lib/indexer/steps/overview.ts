import { healthTable } from "../../analysis/health";
import { buildFacets, buildOverview } from "../../analysis/overview";
import type { IndexStep } from "../step";

export const overviewStep: IndexStep = {
  async run({ snapshot, writeJson }): Promise<void> {
    await writeJson("overview", buildOverview(snapshot));
    await writeJson("health", healthTable(snapshot.resources, snapshot.collectedAt));
    await writeJson("facets", buildFacets(snapshot));
  },
};
