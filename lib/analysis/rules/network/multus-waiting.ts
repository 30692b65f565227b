import { podsOnNode } from "../../diagnosis/signals/commands";
import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";
import { networkPod, networkPodLog, unknown } from "../wanted";

export const multusWaiting: SignalRule = {
  id: "multus-waiting",
  name: "Multus waits for the network",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `Multus${on(s)} ${tense(s, "is waiting", "waited")} for the default network`,
  meaning: "Multus gives a pod no network until the main plugin on that node says that it is ready.",
  signatures: [{ words: "waiting for readinessindicatorfile", unless: /\(on del\)/ }],
  refine: whileNamedPodsTroubled,
  evidenceEnds: unknown("nothing shows why the default network is not ready on this node", networkPodLog),
  advice: (_, cluster) => [`Find the node's ${networkPod(cluster)}, and read why it is not ready.`],
  commands: (s) => [podsOnNode(s)],
};
