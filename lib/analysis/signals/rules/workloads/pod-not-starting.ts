import { MINUTE } from "../../../../model/time";
import { nodeJournal } from "../../commands";
import { unlessBrief, whilePodTroubled } from "../../refinements";
import { waitingPods } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { tense, who } from "../../wording";

export const podNotStarting: SignalRule = {
  id: "pod-not-starting",
  name: "Pod does not start",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "pod-waiting", "reports-cause"],
  about: "pod",
  describe: (s) => `${who(s)} ${tense(s, "does", "did")} not start`,
  meaning: "The pod has a node, but the kubelet has not been able to create its containers.",
  // For pods that only logs or events name.
  signatures: [{ reason: "FailedCreatePodSandBox" }, { words: "failed to create pod network sandbox", in: ["log"] }],
  read: (cluster) => cluster.once(waitingPods).map(({ sighting }) => sighting),
  refine(signal, cluster) {
    whilePodTroubled(signal, cluster);
    unlessBrief({ lasting: 5 * MINUTE })(signal, cluster);
    return signal.object?.kind === "Pod";
  },
  causes: [
    {
      cause: ["sandbox-failure"],
      via: "same-node",
      timing: "while",
      confidence: "medium",
      because: "no new pod gets a network there",
      when: (cause, { message, ongoing }) =>
        cause.ongoing && ongoing && cause.impact !== "none" && message === "ContainerCreating",
    },
  ],
  evidenceEnds: "no rule knows what holds the pod back. Collect its events, and its node's kubelet and CRI-O journals.",
  advice: ["Read the pod's events, and check whether other new pods start on that node."],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
