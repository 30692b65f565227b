import { MINUTE } from "../../../../model/time";
import { conditionOf } from "../../../facts";
import { run } from "../../commands";
import { lengthOf, whilePodTroubled } from "../../refinements";
import { conditionSighting } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { cannot, who } from "../../wording";

const CORDONED = /were unschedulable/;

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
    if (CORDONED.test(signal.message) && lengthOf(signal, cluster) < 30 * MINUTE) signal.impact = "none";
  },
  causes: [
    {
      cause: ["node-failure"],
      via: "cluster",
      timing: "onset",
      lead: 10 * MINUTE,
      confidence: "medium",
      because: "the scheduler rules out a node that is down",
      when: (cause, { message, ongoing }) =>
        cause.ongoing === ongoing && (/not-ready|unreachable/.test(message) || CORDONED.test(message)),
    },
    {
      cause: ["node-cordoned"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the scheduler rules out a cordoned node",
      when: (_, { message, ongoing }) => ongoing && CORDONED.test(message),
    },
  ],
  advice: ["Compare the pod's requests, selectors and tolerations with the reasons in the scheduler's message."],
  commands: () => [run("List the nodes")`oc get nodes`],
};
