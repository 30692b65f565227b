import { MINUTE } from "../../../model/time";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { lengthOf } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { is, on } from "../../diagnosis/signals/wording";
import { journal, unknown } from "../wanted";

const ABSENT = /(?:(?:on node:|for node) \\{0,3}"(?<host>[\w.-]{1,253})\\{0,3}" )?didn't show up/;

export const staticPodMissing: SignalRule = {
  id: "static-pod-missing",
  name: "Static pod missing",
  layer: "pod",
  impact: "fault",
  describe: (s) => `a static pod${s.object ? ` of ${s.object.name}` : ""}${on(s)} ${is(s)} missing`,
  meaning:
    "The manifest is not running on the node, or the secrets and config maps that it needs do not exist yet. This is common during an install.",
  signatures: [
    { reason: "MissingStaticPod", pattern: ABSENT },
    { words: "didn't show up, waited", in: ["status"], pattern: ABSENT },
    { words: "missing operand on node", in: ["status"], pattern: /on node (?<host>[\w.-]{1,253})/ },
    { reason: "RequiredInstallerResourcesMissing" },
  ],
  distinctBy: ["host"],
  refine(signal, cluster) {
    signal.node = cluster.nodeName(signal.details.host);
    if (!signal.ongoing || lengthOf(signal, cluster) < 5 * MINUTE) signal.impact = "notice";
  },
  causes: [
    {
      cause: ["node-failure", "runtime-stuck"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      when: (cause, effect) => cause.ongoing === effect.ongoing,
    },
  ],
  sameCause: ({ node }) => node,
  evidenceEnds: unknown("nothing shows why the pod is absent", journal("kubelet")),
  advice: ["Check that the manifest is in /etc/kubernetes/manifests on the node, and what the kubelet says about it."],
  commands: (s) => [nodeJournal(s, "kubelet")],
};
