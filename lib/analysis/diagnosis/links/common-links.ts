import { MINUTE } from "../../../model/time";
import { isNetworkPod } from "../../facts";
import { notOnAnotherNode } from "../signals/link-conditions";
import type { LinkRule, Signal } from "../signals/signal";

const bothOrNeitherOngoing = (cause: Signal, effect: Signal): boolean => cause.ongoing === effect.ongoing;

const ABOUT_WORKLOADS =
  /deployment|daemon ?set|stateful ?set|replica|\bpods?\b|container|roll(?:ing )?out|endpoint|not ready|unavailable|not available|waiting/i;

/** What fails in the host itself, such as its runtime, does not need the pod network. */
function deprivesOfNetwork(cause: Signal, effect: Signal): boolean {
  const lasted = cause.ongoing || !effect.ongoing;
  return isNetworkPod(cause.object) && lasted && cause.impact !== "notice" && effect.rule.layer !== "host";
}

/** Links between traits rather than rules. Through these, a new rule joins existing chains by itself. */
export const COMMON_LINKS: readonly LinkRule[] = [
  { cause: ["*"], effect: ["reports-cause"], via: "quoted", timing: "while", confidence: "high" },
  {
    cause: ["pod-failure"],
    effect: ["workload-failure"],
    via: "owner",
    timing: "while",
    confidence: "high",
    when: bothOrNeitherOngoing,
  },
  {
    cause: ["pod-failure", "workload-failure", "pool-failure"],
    effect: ["operator-failure"],
    via: "effect-names-cause",
    timing: "while",
    // Degraded is held back for two minutes, and a pending installer for five more.
    lag: 8 * MINUTE,
    confidence: "high",
    when: (cause, effect) => cause.ongoing || !effect.ongoing,
  },
  {
    // A pod's readiness can flap with every crash, so its time may be much newer than the operator's.
    cause: ["pod-failure", "workload-failure"],
    effect: ["operator-failure"],
    via: "operator-namespace",
    timing: "while",
    confidence: "medium",
    because: "its message is about a workload that is not ready",
    when: (cause, effect) =>
      cause.ongoing &&
      effect.ongoing &&
      !cause.lingers &&
      cause.impact !== "none" &&
      ABOUT_WORKLOADS.test(effect.message),
  },
  {
    cause: ["pod-failure", "workload-failure"],
    effect: ["operator-failure"],
    via: "operator-namespace",
    timing: "onset",
    lag: 3 * MINUTE,
    lead: 2 * MINUTE,
    confidence: "low",
    because: "its message names no pod",
    // A pod that ended long ago, and was merely left in Error, explains nothing new.
    when: (cause, effect) =>
      cause.impact !== "none" &&
      bothOrNeitherOngoing(cause, effect) &&
      !cause.tags.has("reported-by-operator") &&
      !(cause.lingers && (effect.start ?? 0) > (cause.end ?? 0) + 15 * MINUTE),
  },
  {
    cause: ["node-failure"],
    effect: ["operator-failure"],
    via: "effect-names-node",
    timing: "while",
    lag: 3 * MINUTE,
    confidence: "high",
    when: (cause, effect) => cause.ongoing || !effect.ongoing,
  },
  {
    cause: ["pod-failure"],
    effect: ["sandbox-failure", "needs-pod-network"],
    via: "same-node",
    timing: "onset",
    lead: 3 * MINUTE,
    confidence: "high",
    because: "that pod provides the node's pod network",
    when: deprivesOfNetwork,
  },
  {
    cause: ["pod-failure"],
    effect: ["sandbox-failure", "needs-pod-network"],
    via: "same-node",
    timing: "while",
    confidence: "medium",
    because: "that pod provides the node's pod network",
    when: (cause, effect) => cause.ongoing && effect.ongoing && !effect.exposure && deprivesOfNetwork(cause, effect),
  },
  {
    cause: ["sandbox-failure"],
    effect: ["pod-waiting"],
    via: "cause-names-effect",
    timing: "while",
    lag: 5 * MINUTE,
    confidence: "high",
    lateBecause: "the pod waits from its creation and the error is reported only once an attempt has failed",
    when: notOnAnotherNode,
  },
];
