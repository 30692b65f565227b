import { groupBy } from "../../model/collections";
import { occurrences } from "../facts";
import { type Change, changesOf, conditionIntervals } from "./conditions";
import { type Builder, type Draft, nodeRef } from "./draft";

const TYPES = ["Ready", "MemoryPressure", "DiskPressure", "PIDPressure", "OutOfDisk", "NetworkUnavailable"];

const EVENT_CHANGES = new Map<string, readonly [type: string, status: string]>([
  ["NodeReady", ["Ready", "True"]],
  ["NodeNotReady", ["Ready", "False"]],
  ["NodeHasInsufficientMemory", ["MemoryPressure", "True"]],
  ["NodeHasSufficientMemory", ["MemoryPressure", "False"]],
  ["NodeHasDiskPressure", ["DiskPressure", "True"]],
  ["NodeHasNoDiskPressure", ["DiskPressure", "False"]],
  ["NodeHasInsufficientPID", ["PIDPressure", "True"]],
  ["NodeHasSufficientPID", ["PIDPressure", "False"]],
]);

/** Each node's conditions, with the earlier changes that events and older snapshots remember. */
export const nodeConditions: Builder = {
  *build(context): Generator<Draft> {
    const changes: (Change & { node: string })[] = context
      .copiesOf("", "Node")
      .flatMap((node) => changesOf(node).map((change) => ({ ...change, node: node.name })));
    for (const { event, object, time, evidence } of occurrences(context.snapshot, [...EVENT_CHANGES.keys()])) {
      const [type, status] = EVENT_CHANGES.get(event.reason ?? "") ?? [];
      // NodeNotReady is also written for each pod of the node.
      if (object.kind !== "Node" || !type || !status) continue;
      changes.push({
        node: object.name,
        type,
        status,
        time,
        reason: event.reason,
        message: "",
        current: false,
        evidence,
      });
    }
    for (const [node, own] of groupBy(changes, (change) => change.node)) {
      yield* conditionIntervals(nodeRef(node), own, TYPES);
    }
  },
};
