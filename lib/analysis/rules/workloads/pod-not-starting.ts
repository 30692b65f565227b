import { MINUTE } from "../../../model/time";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { unlessBrief, whilePodTroubled } from "../../diagnosis/signals/refinements";
import { waitingPods } from "../../diagnosis/signals/rule-parts";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { tense, who } from "../../diagnosis/signals/wording";
import { isNetworkPod } from "../../facts";
import { sameSandboxError, sandboxErrorOf, waitsUnexplained } from "../sandbox-errors";
import { journal, unknown } from "../wanted";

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
  signatures: [
    { reason: "FailedCreatePodSandBox", derive: sandboxErrorOf },
    { words: "failed to create pod network sandbox", in: ["log"], derive: sandboxErrorOf },
  ],
  latest: ["sandboxError"],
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
      when: (cause, pod, cluster) => accountsFor(cause, pod) && waitsUnexplained(pod, cluster),
    },
    {
      cause: ["crash-loop"],
      via: "same-node",
      timing: "onset",
      confidence: "medium",
      because: "that pod provides the node's pod network",
      when: (cause, pod, cluster) =>
        isNetworkPod(cause.object) && accountsFor(cause, pod) && waitsUnexplained(pod, cluster),
    },
  ],
  sameCause: sameSandboxError,
  evidenceEnds: unknown(
    "the archive does not show more of what holds the pod back",
    journal("kubelet"),
    journal("crio"),
  ),
  advice: ["Read the pod's events, and check whether other new pods start on that node."],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
