import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { who } from "../../diagnosis/signals/wording";
import { conditionsOf } from "../../facts";
import { logs, unknown } from "../wanted";
import { waitsForPool } from "./machine-config-state";

export const poolDegraded: SignalRule = {
  id: "pool-degraded",
  name: "Pool degraded",
  layer: "workload",
  impact: "fault",
  traits: ["pool-failure", "reports-cause"],
  describe: (s) => `${who(s)} is degraded`,
  meaning: "The pool updates no further node until the one that failed recovers.",
  read: (cluster) =>
    cluster.snapshot.ofKind("machineconfiguration.openshift.io", "MachineConfigPool").flatMap((pool) => {
      const degraded = conditionsOf(pool).filter(({ type, status }) => type.endsWith("Degraded") && status === "True");
      const telling = degraded.find(({ message }) => message) ?? degraded[0];
      return telling ? [conditionSighting(pool, telling, cluster)] : [];
    }),
  causes: [
    {
      cause: ["pool-blocker", "node-failure"],
      via: "effect-names-node",
      timing: "while",
      confidence: "high",
      when: ({ ongoing }) => ongoing,
    },
  ],
  effects: [
    {
      effect: ["operator-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the operator waits for this pool",
      when: ({ object }, operator) => waitsForPool(operator, (pool) => pool === object?.name),
    },
  ],
  evidenceEnds: unknown(
    "nothing shows more than the pool's own message",
    logs(
      "the machine-config daemon's log from the node that it names",
      ({ pod, node }, { names }) => /^machine-config-daemon/.test(pod ?? "") && names.some(({ name }) => name === node),
    ),
  ),
  advice: ["Read the machine-config daemon's log on the node that the pool names."],
};
