import { groupBy } from "../../model/collections";
import { operatorRef } from "../../model/resources";
import { operatorTransitions } from "../facts";
import { conditionIntervals } from "./conditions";
import type { Builder, Draft } from "./draft";

const TYPES = ["Available", "Progressing", "Degraded", "Failing", "Upgradeable"];

/** Each operator's conditions, with the earlier changes that events and older snapshots remember. */
export const operators: Builder = {
  *build({ snapshot }): Generator<Draft> {
    for (const [name, changes] of groupBy(operatorTransitions(snapshot), ({ operator }) => operator)) {
      yield* conditionIntervals(operatorRef(name), changes, TYPES);
    }
  },
};
