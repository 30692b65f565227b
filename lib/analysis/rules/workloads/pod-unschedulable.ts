import { objectAt, valueAt } from "../../../model/json";
import { MINUTE } from "../../../model/time";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import { unlessBrief, whilePodTroubled } from "../../diagnosis/signals/refinements";
import { conditionSighting } from "../../diagnosis/signals/rule-parts";
import { hasLabels } from "../../diagnosis/signals/selectors";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, who } from "../../diagnosis/signals/wording";
import { conditionOf } from "../../facts";

const CORDONED = /were unschedulable|node\.kubernetes\.io\/unschedulable/;
const DOWN = /not-ready|unreachable|were not ready/;

export const podUnschedulable: SignalRule = {
  id: "pod-unschedulable",
  name: "Pod cannot be scheduled",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure"],
  describe: (s) => `${who(s)} ${cannot(s)} be scheduled`,
  meaning:
    "The scheduler's message counts the nodes by why each was ruled out. This is normal for a while when a master is cordoned for an update.",
  signatures: [{ reason: "FailedScheduling" }],
  read: ({ pods }) =>
    pods.flatMap((pod) => {
      const scheduled = conditionOf(pod, "PodScheduled");
      return scheduled?.status === "False" ? [conditionSighting(pod, scheduled)] : [];
    }),
  refine(signal, cluster) {
    if (cluster.resource(signal.object)?.node) signal.ongoing = false;
    whilePodTroubled(signal, cluster);
    // A rollout's new pod waits for an old one to go, and an update's for its node to come back.
    unlessBrief({ lasting: (CORDONED.test(signal.message) ? 30 : 5) * MINUTE })(signal, cluster);
  },
  causes: [
    {
      cause: ["node-failure"],
      via: "cluster",
      timing: "onset",
      lead: 10 * MINUTE,
      confidence: "medium",
      because: "the scheduler rules out a node that is down",
      when(cause, effect, cluster) {
        const cordoned = valueAt(cluster.resource(cause.object)?.body, "spec", "unschedulable") === true;
        const ruledOut = (cordoned ? CORDONED : DOWN).test(effect.message);
        return cause.ongoing === effect.ongoing && ruledOut && wouldSuit(cause, effect, cluster);
      },
    },
    {
      cause: ["node-cordoned"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the scheduler rules out a cordoned node",
      when: (cause, effect, cluster) =>
        effect.ongoing && CORDONED.test(effect.message) && wouldSuit(cause, effect, cluster),
    },
  ],
  sameCause: ({ message }) => /available: (.{1,500}?)(?:\. |\.?$)/.exec(message)?.[1] ?? null,
  advice: ["Compare the pod's requests, selectors and tolerations with the reasons in the scheduler's message."],
  commands: () => [run("List the nodes")`oc get nodes`],
};

/** Losing a worker takes nothing from a pod that asks for a master. */
function wouldSuit(nodeSignal: Signal, podSignal: Signal, cluster: Cluster): boolean {
  const node = cluster.resource(nodeSignal.object);
  return !node || hasLabels(node, objectAt(cluster.resource(podSignal.object)?.body, "spec", "nodeSelector"));
}
