import { MINUTE } from "../../model/time";
import { isNetworkPod } from "../signals/rule-parts";
import type { LinkRule, Signal } from "../signals/signal";

const bothOrNeitherOngoing = (cause: Signal, effect: Signal): boolean => cause.ongoing === effect.ongoing;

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
    cause: ["pod-failure", "workload-failure"],
    effect: ["operator-failure"],
    via: "operator-namespace",
    timing: "onset",
    lag: 3 * MINUTE,
    lead: 2 * MINUTE,
    confidence: "medium",
    when: bothOrNeitherOngoing,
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
    effect: ["sandbox-failure", "api-service-unreachable"],
    via: "same-node",
    timing: "onset",
    lead: 3 * MINUTE,
    confidence: "high",
    because: "that pod provides the node's pod network",
    when: (cause, effect) =>
      isNetworkPod(cause.object) &&
      (cause.ongoing || !effect.ongoing) &&
      cause.impact !== "notice" &&
      !effect.tags.has("runtime-stuck"),
  },
  {
    cause: ["sandbox-failure"],
    effect: ["pod-waiting"],
    via: "cause-names-effect",
    timing: "while",
    lag: 5 * MINUTE,
    confidence: "high",
  },
];
