import { formatDuration, HOUR, MINUTE } from "../../../model/time";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";
import { logs, unknown } from "../wanted";

/** Updating every node of a pool, one at a time, takes hours. */
const PATIENCE = { "machine-config": 6 * HOUR, other: HOUR };

export const operatorStuck: SignalRule = {
  id: "operator-stuck",
  name: "Operator stuck progressing",
  layer: "operator",
  impact: "fault",
  traits: ["operator-failure", "reports-cause"],
  describe: (s, cluster) => `${who(s)} has been progressing for ${formatDuration(cluster.age(s.start))}`,
  meaning: "The operator is waiting for a rollout that does not finish, and does not count that as an error.",
  *read(cluster) {
    for (const operator of cluster.operators) {
      const progressing = conditionOf(operator, "Progressing");
      const age = progressing?.status === "True" ? cluster.age(progressing.since) : 0;
      if (!progressing || age < 10 * MINUTE) continue;
      const patience = PATIENCE[operator.name === "machine-config" ? "machine-config" : "other"];
      yield { ...conditionSighting(operator, progressing, cluster), impact: age > patience ? "fault" : "none" };
    }
  },
  causes: [
    {
      cause: ["pool-blocker"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the operator waits for its pools",
      when: ({ ongoing, impact }, { object }) => ongoing && impact !== "none" && object?.name === "machine-config",
    },
  ],
  evidenceEnds: unknown(
    "no failing pod or node in the archive accounts for the wait",
    logs("the logs of the operator's namespaces", ({ namespace }, { object }, cluster) =>
      cluster.namespacesOf(object?.name ?? "").includes(namespace ?? ""),
    ),
  ),
  advice: ["Find the rollout that the operator's message names, and the pod of it that is not ready."],
};
