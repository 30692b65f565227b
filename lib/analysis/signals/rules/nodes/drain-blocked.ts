import { refKey } from "../../../../model/resources";
import { MINUTE } from "../../../../model/time";
import { run } from "../../commands";
import { unlessBrief } from "../../refinements";
import type { SignalRule } from "../../signal";
import { cannot } from "../../wording";

export const drainBlocked: SignalRule = {
  id: "drain-blocked",
  name: "Drain blocked",
  layer: "node",
  impact: "fault",
  traits: ["pool-blocker"],
  about: "node",
  describe: (s) =>
    `${s.node ? `node ${s.node}` : "a node"} ${cannot(s)} be drained${s.names[0] ? ` of pod ${s.names[0].name}` : ""}`,
  meaning:
    "A disruption budget allows no eviction, usually because another replica is down or the budget leaves no room at all.",
  signatures: [{ words: "error when evicting pod", pattern: /disruption budget/ }, { words: "failed to drain node" }],
  refine: unlessBrief({ lasting: 10 * MINUTE }),
  causes: [
    {
      cause: ["pod-failure"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "it is another replica of the pod that cannot be evicted",
      when: ({ object, ongoing }, effect, cluster) =>
        object !== null &&
        ongoing === effect.ongoing &&
        effect.names.some((pod) => refKey(cluster.workload(pod)) === refKey(cluster.workload(object))),
    },
  ],
  advice: [
    "Find the budget that allows no disruption. Bring its other replicas back, or relax it until the node is drained.",
  ],
  commands: () => [run("List disruption budgets")`oc get pdb -A`],
};
