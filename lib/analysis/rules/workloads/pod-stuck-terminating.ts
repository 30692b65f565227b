import { listAt, textAt } from "../../../model/json";
import { refOf } from "../../../model/resources";
import { MINUTE, parseTime } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { nodeJournal } from "../../diagnosis/signals/commands";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { journal, unknown } from "../wanted";

export const podStuckTerminating: SignalRule = {
  id: "pod-stuck-terminating",
  name: "Pod stuck terminating",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure"],
  describe: (s) => `${who(s)} is stuck terminating`,
  meaning: "Its grace period is long over, but its kubelet has not confirmed that it is gone, or a finalizer holds it.",
  *read(cluster) {
    for (const pod of cluster.pods) {
      const field = ["metadata", "deletionTimestamp"];
      const deadline = parseTime(textAt(pod.body, ...field));
      if (cluster.age(deadline) < 5 * MINUTE) continue;
      const finalizers = listAt(pod.body, "metadata", "finalizers").join(", ");
      yield {
        object: refOf(pod),
        node: pod.node,
        start: deadline,
        end: null,
        ongoing: true,
        message: finalizers && `finalizers: ${finalizers}`,
        evidence: () => [evidenceAt(pod.origin, field)],
      };
    }
  },
  replaces: ["pod-unready", "pod-not-starting"],
  evidenceEnds: unknown("nothing shows what holds the pod", journal("kubelet")),
  advice: [
    "Check the pod's finalizers and its node's kubelet. Delete it by force only once its containers are known to have stopped.",
  ],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
