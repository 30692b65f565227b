import { operatorTransitions } from "../facts";
import { conditionIntervals } from "./conditions";
import { type Builder, type Draft, groupBy, operatorRef } from "./draft";

const TYPES = ["Available", "Progressing", "Degraded", "Failing", "Upgradeable"];

/** Each operator's conditions, with the earlier changes that events and older snapshots remember. */
export const operators: Builder = {
  *build({ snapshot }): Generator<Draft> {
    for (const [name, changes] of groupBy(operatorTransitions(snapshot), ({ operator }) => operator)) {
      yield* conditionIntervals(operatorRef(name), changes, TYPES);
    }
  },
};
