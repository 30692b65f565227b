import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { nodeJournal, podsOnNode } from "../../diagnosis/signals/commands";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { cannot, who } from "../../diagnosis/signals/wording";
import { sandboxErrorOf } from "../sandbox-errors";
import { journal, unknown } from "../wanted";

export const installerCannotStart: SignalRule = {
  id: "installer-cannot-start",
  name: "Installer pod cannot start",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "pod-waiting"],
  about: "pod",
  describe: (s) => `${who(s)} in ${s.object?.namespace} ${cannot(s)} start`,
  meaning:
    "The operator reports an installer pod that has been pending for five minutes, and the rollout waits for it.",
  signatures: [
    "installerpodnetworkingdegraded",
    "installerpodcontainerwaitingdegraded",
    "installerpodpendingdegraded",
  ].map((words) => ({
    words,
    in: ["status"],
    pattern: /Pod "(?<pod>[^"]{1,253})" on node "(?<node>[^"]{1,253})"/,
    derive: sandboxErrorOf,
  })),
  refine(signal, cluster) {
    const pod = cluster.resource(signal.object);
    signal.start = pod?.created ?? (signal.start === null ? null : signal.start - 5 * MINUTE);
    const { evidence } = signal;
    if (pod) signal.evidence = () => [evidenceAt(pod.origin, ["status", "phase"]), ...evidence()];
  },
  replaces: ["pod-not-starting"],
  causes: [{ cause: ["image-pull-failing", "volume-stuck"], via: "same-object", timing: "while", confidence: "high" }],
  evidenceEnds: unknown("nothing shows what holds the pod back", journal("kubelet"), journal("crio")),
  advice: ["Read the pod's events, and check whether other new pods start on that node."],
  commands: (s) => [podsOnNode(s), nodeJournal(s, "crio")],
};
