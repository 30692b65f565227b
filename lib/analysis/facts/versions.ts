import type { Evidence } from "../../model/contract";
import { listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { type Micros, parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { conditionOf } from "./conditions";

export interface VersionChange {
  kind: "install" | "upgrade";
  version: string | null;
  /** The version that it started from. */
  from: string | null;
  /** A superseded entry has an end too, though it never completed. */
  state: "completed" | "superseded" | "in-progress";
  start: Micros | null;
  end: Micros | null;
  evidence: Evidence;
}

export function clusterVersionOf(snapshot: Snapshot): Resource | null {
  return snapshot.ofKind("config.openshift.io", "ClusterVersion")[0] ?? null;
}

/** The install and every upgrade that ClusterVersion remembers, oldest first. */
export function versionHistory(snapshot: Snapshot): VersionChange[] {
  const resource = clusterVersionOf(snapshot);
  if (!resource) return [];
  const history = listAt(resource.body, "status", "history");
  // A history that was cut short may begin with an upgrade.
  const installed = conditionOf(resource, "Available")?.status === "True";
  return history
    .map((entry, position): VersionChange => {
      const completed = textAt(entry, "state") === "Completed";
      return {
        kind: position === history.length - 1 && (completed || position > 0 || !installed) ? "install" : "upgrade",
        version: textAt(entry, "version"),
        from: textAt(history[position + 1], "version"),
        state: completed ? "completed" : position === 0 ? "in-progress" : "superseded",
        start: parseTime(textAt(entry, "startedTime")),
        end: completed || position > 0 ? parseTime(textAt(entry, "completionTime")) : null,
        evidence: evidenceAt(resource.origin, ["status", "history", position, "startedTime"]),
      };
    })
    .reverse();
}
