import { Cluster } from "../../analysis/diagnosis/signals/cluster";
import type { OwnRule } from "../../analysis/rules/custom/schema";
import { logPatternOf, sightingsOf, whyNotFor } from "../../analysis/rules/custom/sightings";
import type { PreviewedArchive } from "../../model/api/rules";
import { groupBy, sumOf } from "../../model/collections";
import { refKey } from "../../model/resources";
import { patternRuns } from "../../store/logs/pattern-runs";
import { openSnapshot } from "../../store/snapshot/open";
import { toApiError } from "../http/errors";
import type { RouteContext } from "../route";

const MOST_SHOWN = 5;

/** What a rule matches in one archive, by the very code that analysis runs. */
export async function previewRule(rule: OwnRule, id: string, context: RouteContext): Promise<PreviewedArchive> {
  const { name, case_number } = await context.findArchive(id);
  const nothing = { id, name, caseNumber: case_number, skipped: null, count: 0, matches: [] };
  try {
    const { index } = await context.openArchive(id);
    const { log, ...others } = rule.match;
    const [runs = []] = await patternRuns(index, log ? [logPatternOf(log, index)] : [], context.signal);
    // Most archives match nothing, and need not have their objects loaded to say so.
    if (runs.length === 0 && Object.keys(others).length === 0) return nothing;
    const cluster = new Cluster(await openSnapshot(index));
    const skipped = whyNotFor(rule, cluster);
    if (skipped) return { ...nothing, skipped };
    const sightings = await sightingsOf(rule, cluster, runs);
    const byObject = [...groupBy(sightings, ({ object }) => object && refKey(object)).values()].slice(0, MOST_SHOWN);
    return {
      ...nothing,
      count: sumOf(sightings, ({ count = 1 }) => count),
      matches: byObject.flatMap(
        ([first]) =>
          first
            ?.evidence()
            .slice(0, 1)
            .map((evidence) => ({ object: first.object, evidence })) ?? [],
      ),
    };
  } catch (error) {
    context.signal.throwIfAborted();
    return { ...nothing, skipped: toApiError(error, context.services.log).message };
  }
}
