import { MINUTE } from "../../../model/time";
import { nodeJournal, podsOnNode } from "../../diagnosis/signals/commands";
import { unlessBrief, whileNodeNotReady } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";
import { journal, networkPod, networkPodLog, unknown } from "../wanted";

export const noCniConfiguration: SignalRule = {
  id: "no-cni-configuration",
  name: "No CNI configuration",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `the network plugin${on(s)} ${tense(s, "has", "had")} not come up`,
  meaning:
    "Until the plugin has written its CNI configuration, the kubelet reports the node NotReady and starts no pod that needs the pod network. A few minutes of this are normal after a reboot.",
  signatures: [
    { words: "no cni configuration file" },
    { words: "cni config uninitialized" },
    { words: "missing cni default network" },
  ],
  refine(signal, cluster) {
    whileNodeNotReady(signal, cluster);
    unlessBrief({ lasting: 10 * MINUTE })(signal, cluster);
  },
  causes: [
    {
      cause: ["node-rebooted"],
      via: "same-node",
      timing: "onset",
      lead: MINUTE,
      confidence: "medium",
      when: (_, effect) => !effect.ongoing,
    },
    { cause: ["cni-binary-broken"], via: "same-node", timing: "while", confidence: "medium" },
  ],
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      because: "the kubelet is not Ready without a network plugin",
      when: (cause, effect) => cause.ongoing === effect.ongoing && effect.details.silent === undefined,
    },
  ],
  // Every node runs the same plugin.
  sameCause: () => "",
  evidenceEnds: unknown(
    "nothing shows why the network plugin did not start on this node",
    networkPodLog,
    journal("kubelet"),
    journal("crio"),
  ),
  advice: (_, cluster) => [`Find the node's ${networkPod(cluster)}, and read why it is not running.`],
  commands: (s) => [podsOnNode(s), nodeJournal(s, "kubelet")],
};
