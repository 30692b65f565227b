import { textAt } from "../../model/json";
import { type Resource, refKey } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { workloadOf } from "../facts/workloads";
import { healthOf } from "./health-of";

/** What a run is one attempt at. An installer's success on one node does not mend its failure on another. */
function taskOf(snapshot: Snapshot, run: Resource): string {
  if (run.kind !== "Pod") return refKey({ ...(run.owners[0] ?? run), namespace: run.namespace });
  const place = run.node !== null && run.name.endsWith(run.node) ? run.node : "";
  return `${refKey(workloadOf(snapshot, run))}/${place}`;
}

/** The pods, Jobs and other runs that failed, where a later one of the same owner did well. */
export function supersededRuns(snapshot: Snapshot, runs: readonly Resource[]): Set<Resource> {
  const failed = runs.filter((run) => healthOf(run).ailments[0]?.ended);
  const kinds = new Set(failed.map(({ kind }) => kind));
  const lastSuccess = new Map<string, number>();
  for (const run of runs) {
    const done = textAt(run.body, "status", "phase") ?? textAt(run.body, "status", "completionTime");
    if (!kinds.has(run.kind) || done === null || healthOf(run).level !== "well") continue;
    const task = `${run.kind} ${taskOf(snapshot, run)}`;
    lastSuccess.set(task, Math.max(lastSuccess.get(task) ?? 0, run.created ?? 0));
  }
  return new Set(
    failed.filter((run) => (lastSuccess.get(`${run.kind} ${taskOf(snapshot, run)}`) ?? 0) > (run.created ?? Infinity)),
  );
}
