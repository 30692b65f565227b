import { type ConditionTones, changesOf, conditionIntervals } from "./conditions";
import { type Builder, type Draft, groupBy } from "./draft";

const TONES: ConditionTones = {
  Updated: ["good", "quiet"],
  Updating: ["busy", "quiet"],
  Degraded: ["critical", "quiet"],
  NodeDegraded: ["critical", "quiet"],
  RenderDegraded: ["critical", "quiet"],
};

export const pools: Builder = {
  *build(context): Generator<Draft> {
    const all = context.copiesOf("machineconfiguration.openshift.io", "MachineConfigPool");
    for (const [name, copies] of groupBy(all, (pool) => pool.name)) {
      yield* conditionIntervals({ kind: "MachineConfigPool", namespace: null, name }, copies.flatMap(changesOf), TONES);
    }
  },
};
