import { refOf } from "../../model/resources";
import { formatDuration } from "../../model/time";
import { clusterVersionOf, type VersionChange, versionHistory } from "../facts";
import { changesOf, conditionIntervals } from "./conditions";
import type { Builder, Draft } from "./draft";

const TYPES = [
  "Available",
  "Progressing",
  "Failing",
  "Degraded",
  "Invalid",
  "ReleaseAccepted",
  "RetrievedUpdates",
  "Upgradeable",
];

/** The install, each upgrade, and ClusterVersion's conditions. */
export const cluster: Builder = {
  *build(context): Generator<Draft> {
    const copies = context.copiesOf("config.openshift.io", "ClusterVersion");
    const resource = clusterVersionOf(context.snapshot) ?? copies[0];
    if (!resource) return;
    const object = refOf(resource);
    yield* conditionIntervals(object, copies.flatMap(changesOf), TYPES);
    for (const change of versionHistory(context.snapshot)) {
      if (change.start === null) continue;
      const label = `${change.kind === "install" ? "Install" : "Upgrade to"} ${change.version ?? "an unknown version"}`;
      yield {
        object,
        node: null,
        track: "Version",
        label,
        tone: change.state === "superseded" ? "warning" : "busy",
        start: change.start,
        end: change.state === "in-progress" ? null : (change.end ?? change.start),
        summary: `${label}${change.from ? ` from ${change.from}` : ""} ${outcome(change)}`,
        evidence: [change.evidence],
      };
    }
  },
};

function outcome({ state, start, end }: VersionChange): string {
  if (state === "in-progress") return "had not completed at collection";
  if (state === "superseded") return "never completed: another update replaced it";
  return start !== null && end !== null ? `completed in ${formatDuration(end - start)}` : "completed";
}
