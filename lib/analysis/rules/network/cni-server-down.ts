import { podsOnNode } from "../../diagnosis/signals/commands";
import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, tense } from "../../diagnosis/signals/wording";
import { logsOf, networkPodLog, unknown } from "../wanted";

export const cniServerDown: SignalRule = {
  id: "cni-server-down",
  name: "Network plugin does not answer",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `the network plugin${on(s)} ${tense(s, "does", "did")} not answer CNI requests`,
  meaning: "The CNI binary hands each request to a network pod on its node, and nothing listens on that pod's socket.",
  signatures: [
    {
      words: "failed to send cni request",
      pattern: /dial unix \S{1,200}: connect: (?:connection refused|no such file)/,
      unless: /failed to destroy network|\(delete\)|KillPodSandbox/,
    },
    // From 4.16 the shim first waits for Multus's daemon to listen.
    { words: "cmdadd (shim): timed out" },
  ],
  refine: whileNamedPodsTroubled,
  evidenceEnds: unknown(
    "nothing shows why the network pod is not listening",
    networkPodLog,
    logsOf("the log of its multus pod", /^(?:kube-)?multus(?:-\w{5})?$/),
  ),
  advice: ["Find the node's network pod that owns the socket in the message, and read why it is not running."],
  commands: (s) => [podsOnNode(s)],
};
