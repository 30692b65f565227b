import { groupBy } from "../../model/collections";
import { listAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { type Occurrence, occurrences as occurrencesOf } from "../facts";
import { type Builder, type Draft, nodeRef } from "./draft";

/** The phase that each event opens. Any of these or of UPDATE_ENDS closes the one before. */
const PHASES = new Map([
  ["Cordon", "Drain"],
  ["Drain", "Drain"],
  ["OSUpdateStarted", "OS update"],
  ["InClusterUpgrade", "OS update"],
]);
const UPDATE_ENDS = ["Reboot", "SkipReboot", "Starting", "Uncordon", "NodeDone"];
const CORDONS = ["Cordon", "NodeNotSchedulable"];
const UNCORDONS = ["Uncordon", "NodeSchedulable"];

/** When each node was cordoned, and the drain and OS update of its machine config updates. */
export const nodeUpdates: Builder = {
  *build(context): Generator<Draft> {
    const reasons = new Set([...PHASES.keys(), ...UPDATE_ENDS, ...CORDONS, ...UNCORDONS]);
    // The daemon also uses the reason Drain to say "Drain not required, skipping".
    const reports = occurrencesOf(context.snapshot, [...reasons]).filter(
      ({ object, event }) => object.kind === "Node" && !event.message.includes("not required"),
    );
    const byNode = groupBy(reports, ({ object }) => object.name);
    const nodes = new Map(context.snapshot.ofKind("", "Node").map((node) => [node.name, node]));
    for (const name of new Set([...nodes.keys(), ...byNode.keys()])) {
      const occurrences = byNode.get(name) ?? [];
      yield* phases(name, nodes.get(name), occurrences);
      yield* cordons(name, nodes.get(name), occurrences);
    }
  },
};

function* phases(name: string, node: Resource | undefined, occurrences: readonly Occurrence[]): Generator<Draft> {
  let open: { phase: string; began: Occurrence } | null = null;
  for (const occurrence of occurrences) {
    const reason = occurrence.event.reason ?? "";
    const phase = PHASES.get(reason);
    if (phase ? phase === open?.phase : !UPDATE_ENDS.includes(reason)) continue;
    if (open) yield stretch(name, "Update", open.phase, open.began, occurrence);
    open = phase ? { phase, began: occurrence } : null;
  }
  if (!open) return;
  const state = textAt(node?.body, "metadata", "annotations", "machineconfiguration.openshift.io/state");
  yield stretch(name, "Update", open.phase, open.began, state === null || state === "Done" ? "unknown" : "ongoing");
}

function* cordons(name: string, node: Resource | undefined, occurrences: readonly Occurrence[]): Generator<Draft> {
  let began: Pick<Occurrence, "time" | "evidence"> | null = null;
  for (const occurrence of occurrences) {
    const reason = occurrence.event.reason ?? "";
    if (CORDONS.includes(reason)) began ??= occurrence;
    else if (began && UNCORDONS.includes(reason)) {
      yield stretch(name, "Cordon", "Cordoned", began, occurrence);
      began = null;
    }
  }
  const cordoned = node !== undefined && valueAt(node.body, "spec", "unschedulable") === true;
  if (cordoned) began = taintAdded(node) ?? began;
  // A cordon is somebody's choice, however long it lasts.
  if (began) yield { ...stretch(name, "Cordon", "Cordoned", began, cordoned ? "ongoing" : "unknown"), tone: "busy" };
}

function taintAdded(node: Resource): Pick<Occurrence, "time" | "evidence"> | null {
  const taints = listAt(node.body, "spec", "taints");
  const position = taints.findIndex((taint) => textAt(taint, "key") === "node.kubernetes.io/unschedulable");
  const time = parseTime(textAt(taints[position], "timeAdded"));
  return time === null ? null : { time, evidence: evidenceAt(node.origin, ["spec", "taints", position, "key"]) };
}

function stretch(
  node: string,
  track: string,
  label: string,
  began: Pick<Occurrence, "time" | "evidence">,
  ended: Occurrence | "ongoing" | "unknown",
): Draft {
  const endings = { ongoing: ", still so at collection", unknown: "; its end is not recorded" };
  return {
    object: nodeRef(node),
    node,
    track,
    basis: "events",
    label,
    tone: ended === "ongoing" ? "warning" : "busy",
    start: began.time,
    end: ended === "ongoing" ? null : ended === "unknown" ? began.time : ended.time,
    summary: `${label}: ${node}${typeof ended === "string" ? endings[ended] : ""}`,
    evidence: typeof ended === "string" ? [began.evidence] : [began.evidence, ended.evidence],
    key: label,
  };
}
