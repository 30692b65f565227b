import { MINUTE } from "../../../model/time";
import { nodeJournal } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { is, on } from "../../diagnosis/signals/wording";

export const runtimeStuck: SignalRule = {
  id: "runtime-stuck",
  name: "Container runtime stuck",
  layer: "host",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `the container runtime${on(s)} ${is(s)} not keeping up`,
  meaning: "CRI-O answers more slowly than the kubelet retries. After three minutes of that the node turns NotReady.",
  signatures: [
    { words: "pleg is not healthy", pattern: /pleg was last seen active/, details: { pleg: "true" } },
    { words: "timing out in cri-o due to system load" },
    { words: "name is reserved", pattern: /error reserving (?:ctr|pod) name/ },
  ],
  refine(signal, cluster) {
    if (!signal.details.pleg) whileNamedPodsTroubled(signal, cluster);
  },
  effects: [
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "onset",
      lead: MINUTE,
      lag: 5 * MINUTE,
      confidence: "high",
      when: ({ details }) => details.pleg !== undefined,
    },
    {
      effect: ["node-down", "probe-failing"],
      via: "same-node",
      timing: "onset",
      confidence: "medium",
      when: accountsFor,
    },
  ],
  evidenceEnds: "nothing shows what slows the runtime. Collect a sosreport of the node while it lasts.",
  advice: [
    "Check the node's disk load, and look for volumes with very many files, which are relabelled at each container start.",
  ],
  commands: (s) => [nodeJournal(s, "crio")],
};
