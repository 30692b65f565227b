// Tests that keep a link from joining two signals that merely coincide.
import type { Duration } from "../../../model/time";
import type { Signal } from "./signal";

/** The cause is more than routine noise, and is not over while the effect goes on. */
export function accountsFor(cause: Signal, effect: Signal): boolean {
  return cause.impact !== "none" && (cause.ongoing || !effect.ongoing);
}

/** For what a fault does as it strikes: a node that has been down for a day causes no election today. */
export function beganWithin(span: Duration, cause: Signal, effect: Signal): boolean {
  return Math.abs((effect.start ?? 0) - (cause.start ?? 0)) <= span;
}

/** A pod's name can be used again on another node, and a node speaks only for its own pods. */
export function notOnAnotherNode(cause: Signal, effect: Signal): boolean {
  return cause.node === null || effect.node === null || cause.node === effect.node;
}
