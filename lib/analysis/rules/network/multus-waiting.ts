import { podsOnNode } from "../../diagnosis/signals/commands";
import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";

export const multusWaiting: SignalRule = {
  id: "multus-waiting",
  name: "Multus waits for the network",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `Multus${on(s)} ${tense(s, "is waiting", "waited")} for the default network`,
  meaning: "Multus gives a pod no network until OVN or the SDN on that node says that it is ready.",
  signatures: [{ words: "waiting for readinessindicatorfile", unless: /\(on del\)/ }],
  refine: whileNamedPodsTroubled,
  evidenceEnds:
    "nothing shows why the default network is not ready on this node. Collect the logs of its ovnkube-node or sdn pod.",
  advice: ["Find the node's ovnkube-node or sdn pod, and read why it is not ready."],
  commands: (s) => [podsOnNode(s)],
};
