import { escapeId, type Grouping } from "../../model/timeline";
import type { Lane, Timeline } from "./timeline-index";

export interface LaneGroup {
  /** "<grouping>:<name>" for a node, namespace or operator; "<grouping>:<Section>" for the rest. */
  id: string;
  label: string;
  /** Groups are listed by this, then by health. */
  section: number;
  /** The lane of the node or operator that it is named for. */
  head: Lane | null;
  lanes: Lane[];
}

// Kubernetes names are in lower case, so these cannot be mistaken for one.
const SECTIONS = { Cluster: 0, Operators: 1, Nodes: 2, Alerts: 4, Other: 5 } as const;
const NAMED_SECTION = 3;
const HEAD_KINDS: Record<Grouping, string> = { node: "Node", namespace: "Namespace", operator: "ClusterOperator" };

/** Every lane in exactly one group, by id. */
export function groupsOf(timeline: Timeline, grouping: Grouping): ReadonlyMap<string, LaneGroup> {
  return timeline.cached("groups", grouping, () => {
    const groups = new Map<string, LaneGroup>();
    for (const lane of timeline.lanes) {
      const name = nameOf(lane, grouping);
      const label = name ?? sectionOf(lane);
      const id = `${grouping}:${escapeId(label)}`;
      const section = name === null ? SECTIONS[sectionOf(lane)] : NAMED_SECTION;
      const group = groups.get(id) ?? { id, label, section, head: null, lanes: [] };
      groups.set(id, group);
      group.lanes.push(lane);
      if (lane.object.kind === (name === null ? "ClusterVersion" : HEAD_KINDS[grouping])) group.head ??= lane;
    }
    return groups;
  });
}

function nameOf({ object, node, operator }: Lane, grouping: Grouping): string | null {
  if (object.kind === "Alert" || object.kind === "ClusterVersion") return null;
  return grouping === "node" ? node : grouping === "namespace" ? object.namespace : operator;
}

function sectionOf({ object: { kind } }: Lane): keyof typeof SECTIONS {
  if (kind === "ClusterVersion" || kind === "MachineConfigPool" || kind === "Change") return "Cluster";
  if (kind === "ClusterOperator") return "Operators";
  return kind === "Node" ? "Nodes" : kind === "Alert" ? "Alerts" : "Other";
}
