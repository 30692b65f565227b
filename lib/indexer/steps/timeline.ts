import { buildTimeline } from "../../analysis/timeline";
import { TimelineContext } from "../../analysis/timeline/context";
import { eventCoverage, laneDescriber } from "../../analysis/timeline/lanes";
import { TimelineEncoder } from "../../store/timeline/encoder";
import { TIMELINE, TIMELINE_COLUMNS, type TimelineCatalogue, writeColumns } from "../../store/timeline/files";
import type { IndexStep } from "../step";

export const timelineStep: IndexStep = {
  async run({ snapshot, index, writeJson, writeTable }): Promise<void> {
    const context = new TimelineContext(snapshot);
    const encoder = new TimelineEncoder(laneDescriber(context));
    // Small row groups, since a page of items reads every group that holds one of them.
    await writeTable(TIMELINE, TIMELINE_COLUMNS, encoder.encode(buildTimeline(context)), { rowGroupRows: 2048 });
    const { columns, names } = encoder.finish();
    const catalogue: TimelineCatalogue = {
      collectedAt: snapshot.collectedAt,
      eventCoverage: eventCoverage(context),
      ...names,
    };
    await Promise.all([writeColumns(index.dir, columns), writeJson(TIMELINE, catalogue)]);
  },
};
