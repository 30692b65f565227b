import { groupBy } from "../../model/collections";
import { changesOf, conditionIntervals } from "./conditions";
import type { Builder, Draft } from "./draft";

const TYPES = ["Updated", "Updating", "Degraded", "NodeDegraded", "RenderDegraded"];

export const pools: Builder = {
  *build(context): Generator<Draft> {
    const all = context.copiesOf("machineconfiguration.openshift.io", "MachineConfigPool");
    for (const [name, copies] of groupBy(all, (pool) => pool.name)) {
      yield* conditionIntervals({ kind: "MachineConfigPool", namespace: null, name }, copies.flatMap(changesOf), TYPES);
    }
  },
};
