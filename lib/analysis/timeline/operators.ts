import { operatorTransitions } from "../facts";
import { type ConditionTones, conditionIntervals } from "./conditions";
import { type Builder, type Draft, groupBy, operatorRef } from "./draft";

const TONES: ConditionTones = {
  Available: ["good", "critical"],
  Progressing: ["busy", "quiet"],
  Degraded: ["critical", "quiet"],
  // Degraded's name before 4.1.
  Failing: ["critical", "quiet"],
  Upgradeable: ["quiet", "quiet"],
};

/** Each operator's conditions, with the earlier changes that events and older snapshots remember. */
export const operators: Builder = {
  *build({ snapshot }): Generator<Draft> {
    for (const [name, changes] of groupBy(operatorTransitions(snapshot), ({ operator }) => operator)) {
      yield* conditionIntervals(operatorRef(name), changes, TONES);
    }
  },
};
