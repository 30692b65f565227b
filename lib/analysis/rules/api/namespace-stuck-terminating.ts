import { textAt } from "../../../model/json";
import { MINUTE, parseTime } from "../../../model/time";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { conditionsOf } from "../../facts";

export const namespaceStuckTerminating: SignalRule = {
  id: "namespace-stuck-terminating",
  name: "Namespace stuck terminating",
  layer: "workload",
  impact: "fault",
  traits: ["reports-cause"],
  describe: ({ object }) => `namespace ${object?.name} is stuck terminating`,
  meaning: "A namespace goes only when every API has confirmed that nothing is left in it.",
  *read({ snapshot, now }) {
    for (const namespace of snapshot.ofKind("", "Namespace")) {
      const deleted = parseTime(textAt(namespace.body, "metadata", "deletionTimestamp"));
      const obstacle = conditionsOf(namespace).find(({ status }) => status === "True");
      if (obstacle && deleted !== null && (now ?? 0) - deleted >= 10 * MINUTE) {
        yield { ...conditionSighting(namespace, obstacle), start: deleted };
      }
    }
  },
  evidenceEnds: "nothing shows why its content remains. Collect the objects that its conditions list.",
  advice: ["Find the controller that owns the remaining finalizers, and bring it back before removing any by hand."],
};
