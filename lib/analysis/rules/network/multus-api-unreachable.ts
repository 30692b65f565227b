import { whileNamedPodsTroubled } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { cannot, on } from "../../diagnosis/signals/wording";

export const multusApiUnreachable: SignalRule = {
  id: "multus-api-unreachable",
  name: "Multus cannot reach the API",
  layer: "service",
  impact: "fault",
  traits: ["sandbox-failure"],
  about: "node",
  describe: (s) => `Multus${on(s)} ${cannot(s)} read pods from the API`,
  meaning:
    "Multus reads each pod from the API before it gives it a network, so trouble on the way to the API delays every new pod.",
  signatures: [
    {
      words: "error getting pod",
      pattern: /connection refused|i\/o timeout|Unauthorized/,
      when: ({ text }) => /multus/i.test(text),
    },
  ],
  refine: whileNamedPodsTroubled,
  causes: [
    {
      cause: ["api-shutdown-mishandled", "api-unavailable"],
      via: "cluster",
      timing: "onset",
      confidence: "medium",
      because: "the API was disrupted",
    },
  ],
  evidenceEnds: "nothing shows why the API did not answer. Collect the internal load balancer's log for that time.",
  advice: ["Check the internal API load balancer and its /readyz health checks."],
};
