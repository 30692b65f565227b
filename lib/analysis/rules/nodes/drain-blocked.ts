import { MINUTE } from "../../../model/time";
import { podsOnNode, run } from "../../diagnosis/signals/commands";
import { nodeIn } from "../../diagnosis/signals/names";
import { unlessBrief } from "../../diagnosis/signals/refinements";
import type { Details, SignalRule, Signature } from "../../diagnosis/signals/signal";
import { cannot } from "../../diagnosis/signals/wording";
import { logsOf, unknown } from "../wanted";
import { fromDaemon, untilUpdated, waitsForPool } from "./machine-config-state";

/** The message comes only after the daemon or the controller has been patient itself. */
const OVERDUE = { overdue: "true" };

/** The daemon drained its own node up to 4.10; since then the controller drains, and names the node. */
const derive: Signature["derive"] = (observation, { node }, cluster): Details => {
  const drained = node ?? (fromDaemon(observation) ? observation.node : nodeIn(observation.text, cluster));
  return drained ? { node: drained } : {};
};

export const drainBlocked: SignalRule = {
  id: "drain-blocked",
  name: "Drain blocked",
  layer: "node",
  impact: "fault",
  traits: ["pool-blocker"],
  about: "node",
  describe: (s) => `${s.node ? `node ${s.node}` : "a node"} ${cannot(s)} be drained`,
  meaning:
    "An update waits until every pod has left the node. A pod stays if a disruption budget forbids its eviction, or if it does not terminate.",
  signatures: [
    { words: "failed to drain node", pattern: /drain node:? (?<node>[\w.-]{1,253}) after/, details: OVERDUE },
    { words: "failed to drain node", pattern: /Node (?<node>[\w.-]{1,253}) is reporting: \\{0,7}"failed to drain/ },
    { words: "failed to drain node" },
    { words: "drain exceeded timeout", details: OVERDUE },
    { words: "drain failed. drain has been failing", details: OVERDUE },
    { words: "drain failed. waiting" },
    { words: "draining failed with" },
  ].map((signature) => ({ ...signature, derive })),
  refine(signal, cluster) {
    untilUpdated(signal, cluster);
    if (!signal.details.overdue) unlessBrief({ lasting: 10 * MINUTE })(signal, cluster);
  },
  causes: [
    {
      cause: ["pod-stuck-terminating"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      because: "the drain waits for that pod to go",
      when: (_, { ongoing }) => ongoing,
    },
  ],
  effects: [
    {
      // The operator gives up on a pool long before the pool calls itself degraded.
      effect: ["operator-degraded"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the operator waits for that node's pool",
      when: ({ ongoing, node }, operator, cluster) =>
        ongoing && waitsForPool(operator, (pool) => (pool === "master") === cluster.isControlPlane(node)),
    },
  ],
  evidenceEnds: unknown(
    "nothing shows what keeps a pod on the node",
    logsOf("the machine-config controller's log", /^machine-config-controller/, "anywhere"),
  ),
  advice: ["Find the pods that are still on the node, and see whether a disruption budget or a finalizer holds them."],
  commands: (s) => [podsOnNode(s), run("List disruption budgets")`oc get poddisruptionbudgets -A`],
};
