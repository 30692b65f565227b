import { textAt } from "../../../model/json";
import { MINUTE } from "../../../model/time";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { conditionOf, isGuard } from "../../facts";
import { ownLog, unknown } from "../wanted";

export const podUnready: SignalRule = {
  id: "pod-unready",
  name: "Pod not ready",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure"],
  describe: (s) => `${who(s)} is not ready`,
  meaning: "Its containers run, but it gets no traffic and does not count as available.",
  *read(cluster) {
    for (const pod of cluster.pods) {
      const ready = textAt(pod.body, "status", "phase") === "Running" ? conditionOf(pod, "Ready") : null;
      if (!ready || ready.status === "True" || textAt(pod.body, "metadata", "deletionTimestamp")) continue;
      // `describe` prints no times for conditions.
      const start = ready.since ?? pod.created;
      yield { ...conditionSighting(pod, ready), start, quotes: [], impact: isGuard(pod.name) ? "none" : "fault" };
    }
  },
  refine: unlessBrief({ lasting: 5 * MINUTE }),
  evidenceEnds: unknown("nothing shows why the pod is not ready", ownLog),
  advice: ["Read the pod's readiness probe events, and its log since it stopped being ready."],
};
